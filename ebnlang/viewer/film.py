"""A match as the page shows it, made step by step: from a trace, or as it is played."""

from collections import deque
from threading import Lock
from typing import Any

from ebnlang.link.network import Network
from ebnlang.shooter.common.body import NO_TEAM, VIEW_CONE_DEGREES
from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.scene import FLAG, POINT, Scene
from ebnlang.shooter.common.vector import FULL_TURN, Vector
from ebnlang.trace.lines import BLANK_SCENE
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer.drawing import Chart
from ebnlang.viewer.reels import Frame, Outline, pack
from ebnlang.viewer.thoughts import Thoughts

REEL_STEPS = 50  # few enough to unpack within one frame of the screen
SHOT_STEPS = 5  # a shot is over in one step, and fades for a few more

_MARKED_EVENTS = ("hit", "damaged", "died")


class Film:
    """One thread may add steps while others ask for them."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._charts: list[Chart] = []
        self._chart_numbers: dict[Network, int] = {}
        self._networks = list(header.networks)
        self._in_use = list(map(self._chart_for, header.networks))
        self._thoughts = list(map(Thoughts, header.networks))
        self._names: dict[str, str] = {}
        self._scene = BLANK_SCENE
        self._shots: deque[list[tuple[Vector, Vector]]] = deque(maxlen=SHOT_STEPS)
        self._lock = Lock()
        self._reels: list[dict[str, Any]] = []
        self._unpacked: list[Frame] = []

    @property
    def disagreements(self) -> int:
        return sum(thoughts.disagreements for thoughts in self._thoughts)

    def setting(self) -> dict[str, Any]:
        """What stays the same from the first step to the last."""
        level, floors, bots, _ = self._header
        return {
            "level": level,
            "bots": bots,
            "floors": [
                (round(height), [[(round(x), round(y)) for x, y in ring] for ring in rings], kind)
                for height, rings, kind in sorted(floors, key=lambda floor: floor.height)
            ],
            "pickups": [(name, pickup.kind) for name, pickup in PICKUPS.items()],
            "viewCone": VIEW_CONE_DEGREES,
            "fullTurn": FULL_TURN,
            "noTeam": NO_TEAM,
        }

    def since(self, step: int = 0, chart: int = 0) -> dict[str, Any]:
        """For a page that has this many steps and charts. A whole reel replaces its pieces."""
        with self._lock:
            reels, unpacked = self._reels[step // REEL_STEPS :], self._unpacked.copy()
            packed_steps = len(self._reels) * REEL_STEPS
        first = max(step, packed_steps)
        if rest := unpacked[first - packed_steps :]:
            reels.append(pack(first, rest))
        return {"charts": [each.data for each in self._charts[chart:]], "reels": reels}

    def add(self, step: Step) -> None:
        time, scene, turns = step
        self._names.update((player.id, player.name) for player in scene.players)
        self._shots.appendleft(scene.shots)
        gains = _gains(self._scene, scene)
        outlines = [self._outline(bot, turn, gains) for bot, turn in enumerate(turns)]
        thoughts = [
            each.follow(time, turn, self._charts[chart], self._names)
            for each, turn, chart in zip(self._thoughts, turns, self._in_use, strict=True)
        ]
        self._scene = scene
        with self._lock:
            self._unpacked.append(Frame(time, scene, list(self._shots), outlines, thoughts))
            if len(self._unpacked) == REEL_STEPS:
                self._reels.append(pack(len(self._reels) * REEL_STEPS, self._unpacked))
                self._unpacked = []

    def _outline(self, bot: int, turn: Turn, gains: list[str]) -> Outline:
        marks = [event.kind for event in turn.events if event.kind in _MARKED_EVENTS] + gains
        if any(each.kind == "killed" and each.what == turn.player for each in turn.events):
            marks.append("kill")
        if turn.network is not self._networks[bot]:
            self._networks[bot], self._in_use[bot] = turn.network, self._chart_for(turn.network)
            marks.append("reload")
        modules = enumerate(turn.network.modules)
        selected = [place for place, module in modules if module.name in turn.states]
        return Outline(self._in_use[bot], None if turn.inputs is None else selected, marks)

    def _chart_for(self, network: Network) -> int:
        if network not in self._chart_numbers:
            self._chart_numbers[network] = len(self._charts)
            self._charts.append(Chart(network, self._charts))
        return self._chart_numbers[network]


def _gains(before: Scene, now: Scene) -> list[str]:
    """A mark for each team that has just captured a flag or taken a point."""
    teams = []
    if now.team_scores != before.team_scores and any(t.class_name == FLAG for t in now.things):
        scores = now.team_scores.items()
        teams += [team for team, score in scores if score > before.team_scores.get(team, score)]
    if now.things != before.things:
        owners = {each.id: each.team for each in before.things if each.class_name == POINT}
        teams += [each.team for each in now.things if owners.get(each.id, each.team) != each.team]
    return [f"team {team}" for team in teams if team != NO_TEAM]
