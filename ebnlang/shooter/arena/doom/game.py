"""A deathmatch in the Doom engine, for one Gamebots player against the engine's own bots."""

from ebnlang.shooter.arena.doom.client_adapter import ClientAdapter
from ebnlang.shooter.arena.doom.frames import LEVEL, TICS_PER_SECOND
from ebnlang.shooter.arena.doom.process import EngineProcess
from ebnlang.shooter.arena.doom.world import World
from ebnlang.shooter.arena.game import GameFullError, MapNode
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import Floor, Scene, Score
from ebnlang.shooter.gamebots.commands import Command, Init
from ebnlang.shooter.gamebots.messages import GameInfo, Message
from ebnlang.source.errors import UserError

MOST_BOTS = 10  # the level has eleven places to start from


class DoomGame:
    """The engine stands still while nobody plays, though `time` goes on."""

    capacity = 1
    is_over = False

    def __init__(self, seed: int = 0, bots: int = 4) -> None:
        if not 0 <= bots <= MOST_BOTS:
            raise UserError(f"the Doom level has room for 0 to {MOST_BOTS} bots, not {bots}")
        self._batches = 0
        self._adapters: dict[str, ClientAdapter] = {}
        self._engine = EngineProcess(seed)
        try:
            self._world = World(self._engine, bots)
        except BaseException:
            self.close()
            raise

    @property
    def time(self) -> float:
        return self._batches / BATCHES_PER_SECOND

    def info(self) -> GameInfo:
        return GameInfo(level=LEVEL, frag_limit=0)

    def map_nodes(self) -> list[MapNode]:
        return list(self._world.paths.nodes)

    def join(self, init: Init) -> str:
        if self._adapters:
            raise GameFullError("the game is full: the Doom engine has room for one player")
        player = self._world.add_client(init.name)
        self._adapters[player] = ClientAdapter(self._world)
        return player

    def leave(self, player: str) -> None:
        self._adapters.pop(player, None)

    def obey(self, player: str, command: Command) -> None:
        self._adapters[player].obey(command)

    def tick(self) -> None:
        tics = _tics_in(self._batches + 1) - _tics_in(self._batches)
        self._batches += 1
        for adapter in self._adapters.values():
            for _ in range(tics):
                adapter.play_tic()
            self._world.items.guess_taken_by_bots(self._world.frame, self._world.time)

    def take_messages(self, player: str) -> list[Message]:
        return self._adapters[player].take_messages(self.time)

    def scores(self) -> dict[str, Score]:
        """The Gamebots player comes first, then the engine's bots."""
        return self._world.scores()

    def scene(self) -> Scene:
        return self._world.scene()

    def floors(self) -> list[Floor]:
        return self._world.terrain.floors()

    def close(self) -> None:
        self._engine.close()


def _tics_in(batches: int) -> int:
    return batches * TICS_PER_SECOND // BATCHES_PER_SECOND
