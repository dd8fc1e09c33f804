"""A game that stands still, remembers what it was told, and says what a test puts in its mouth."""

from collections import defaultdict

from ebnlang.shooter.arena.game import GameFullError, MapNode
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.common.scene import Scene, Score, ThingView
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

HOME = Vector(0.0, 0.0, 39.0)
NODES = [
    MapNode("DM-Fake.PathNode0", Vector(200.0, 0.0, 39.0), ("DM-Fake.PathNode1",)),
    MapNode("DM-Fake.PathNode1", Vector(400.0, 100.0, 39.0), ("DM-Fake.PathNode0",)),
    MapNode("DM-Fake.PathNode2", Vector(-300.0, 0.0, 39.0), (), spawn_team=1),
]
KIT = ThingView("DM-Fake.MedBox0", "MedBox", Vector(210.0, 0.0, 20.0), True, 255)
WALL_AT = 300.0  # nothing beyond this X can be reached


class FakeGame:
    def __init__(self, capacity=16, things=(KIT,), info=None):
        self.capacity = capacity
        self.things = list(things)
        self.rules = info or m.GameInfo(level="DM-Fake", time_limit=20, frag_limit=30)
        self.ticks = 0
        self.location = HOME
        self.players = {}
        self.joined = []
        self.bodies = []
        self.team_scores = {}
        self.dead = set()
        self.obeyed = defaultdict(list)
        self.events = defaultdict(list)
        self.state = None
        self.sights = [m.ItemSeen(KIT.id, KIT.location, KIT.class_name, True)]

    @property
    def time(self):
        return self.ticks / BATCHES_PER_SECOND

    def info(self):
        return self.rules

    def map_nodes(self):
        return NODES

    def join(self, init):
        if len(self.players) >= self.capacity:
            raise GameFullError("full")
        player = f"DM-Fake.RemoteBot{len(self.joined)}"
        self.joined.append(init)
        self.players[player] = Score(init.name or "Bot", 255 if init.team is None else init.team)
        self.events[player].append(m.InventoryAdded("DM-Fake.enforcer0", "Enforcer"))
        return player

    def leave(self, player):
        del self.players[player]

    def obey(self, player, command):
        self.obeyed[player].append(command)
        if isinstance(command, c.CheckReach):
            reachable = command.location is None or command.location.x < WALL_AT
            self.events[player].append(m.ReachChecked(command.id, reachable, self.location))
        elif isinstance(command, c.GetPath):
            path = tuple(node[:2] for node in NODES[:2])
            self.events[player].append(m.PathFound(command.id, path))
        elif isinstance(command, c.Say):
            for other in self.players.keys() - {player}:
                self.events[other].append(m.ChatHeard(command.text, command.team_only, player))

    def tick(self):
        self.ticks += 1

    def take_messages(self, player):
        events = self.events.pop(player, [])
        if player in self.dead:
            return events
        score = self.players[player]
        me = m.SelfState(
            player,
            self.location,
            Rotation(0, 0),
            name=score.name,
            team=score.team,
            weapon="Enforcer",
            ammo=30,
        )
        frags = tuple((id, score.frags) for id, score in self.players.items())
        state = self.state or m.GameState(frags)
        return [*events, m.Begin(self.time), me, state, *self.sights, m.End(self.time)]

    def trace(self, start, end):
        if start.x < WALL_AT <= end.x:
            return start + (end - start) * ((WALL_AT - start.x) / (end.x - start.x)), Vector(
                -1, 0, 0
            )
        return None

    def scores(self):
        return self.players

    def scene(self):
        return Scene(self.bodies, self.things, [], self.team_scores)
