// The shooter's part of the replay page: the players, the level, and what a bot saw and did.
"use strict";

const TEAMS = [
  ["Red", "#ff6b6b"],
  ["Blue", "#5aa9ff"],
  ["Green", "#56d364"],
  ["Gold", "#ffd866"],
];
const SOLO_COLOURS = ["#5ad1e6", "#ff9f5a", "#d79bff", "#9be26b", "#ff8fc0", "#e9dc72", "#9fb3ff"];

const teamName = (team) => TEAMS[team]?.[0] ?? `Team ${team}`;
const teamColour = (team) => TEAMS[team]?.[1] ?? NEUTRAL;
const soloColour = palette((n) => SOLO_COLOURS[n % SOLO_COLOURS.length]);

function playerColour(player, frame) {
  return frame.scores.length ? teamColour(player.team) : soloColour(player.id);
}

class GameView {
  static marks = new Map([
    ["hit", { sign: "▴", colour: "#56d364", meaning: "hit", isMinor: true }],
    ["damaged", { sign: "▾", colour: "#ff7b5c", meaning: "hurt", isMinor: true }],
    ["kill", { sign: "★", colour: YELLOW, meaning: "kill", key: "k" }],
    ["died", { sign: "✕", colour: "#ff6b6b", meaning: "death", key: "d" }],
    RELOAD_MARK,
    ...TEAMS.map(([name, colour], team) => [
      `team ${team}`,
      { sign: "⚑", colour, meaning: `${name} captures`, key: "c" },
    ]),
  ]);

  static words = {
    title: ({ bots, level }) => `${bots[0]} on ${level}`,
    heading: ({ level }) => level,
    over: "the match is over",
    noCycle: "The bot is not yet in play, so its mind has made no cycle.",
  };

  constructor(match, { chooseBot, redraw }) {
    for (const part of document.querySelectorAll("[data-any-game]")) part.remove();
    const choosePlayer = (id) => {
      const bot = this.frame?.bots.findIndex(({ player }) => player === id);
      if (bot >= 0) chooseBot(bot);
    };
    this.level = new LevelView(byId("map"), match, { choosePlayer, redraw });
    this.roster = new Roster(match, { chooseBot });
  }

  add(chunks) {
    this.level.add(chunks);
  }

  draw(packed, bot) {
    const frame = (this.frame = withScene(packed));
    const { sees, events, commands } = frame.bots[bot];
    this.roster.draw(frame, bot);
    drawSights(frame, sees);
    drawLog(byId("events"), events, frame.time, 1);
    drawLog(byId("commands"), commands, frame.time, 1);
    this.level.draw(frame, bot);
  }
}

// Names the fields of a frame's players, bots and things, which are stored as arrays.
function withScene(frame) {
  return {
    ...frame,
    scores: Object.entries(frame.scores),
    players: frame.players.map((player) => {
      const [id, name, team, at, yaw, health, armor, weapon, frags] = player;
      return { id, name, team, at, yaw, health, armor, weapon, frags };
    }),
    bots: frame.bots.map((parts) => {
      const [player, route, sees, events, commands] = parts.map((index) => frame.table[index]);
      return { player, route, sees, events, commands };
    }),
    things: frame.table[frame.things].map((index) => {
      const [id, className, at, present, team] = frame.table[index];
      return { id, className, at, present, team };
    }),
  };
}

// The buttons last from frame to frame, or a click during play would never land.
class Roster {
  #buttons = new Map();

  constructor(match, { chooseBot }) {
    Object.assign(this, { match, chooseBot });
  }

  draw(frame, chosen) {
    const ids = frame.bots.map(({ player }) => player);
    const others = frame.players.filter(({ id }) => !ids.includes(id));
    const keys = [...ids.keys(), ...others.map(({ id }) => id)];
    for (const [key, button] of this.#buttons) button.hidden = !keys.includes(key);
    for (const key of keys) {
      const isBot = typeof key === "number";
      const player = frame.players.find(({ id }) => id === (isBot ? ids[key] : key));
      const button = this.#buttons.get(key) ?? this.#add(key, isBot);
      const [name, standing] = button.children;
      setText(name, player?.name ?? this.match.bots[key]);
      name.style.color = player ? playerColour(player, frame) : "";
      setText(standing, player ? standingOf(player) : "");
      button.title = player ? describe(player) : "";
      button.setAttribute("aria-pressed", key === chosen);
    }
    showItems(byId("teams"), frame.scores, ([team, score]) =>
      element("span", `${teamName(team)} ${score}`, { style: `color: ${teamColour(team)}` }),
    );
  }

  #add(key, isBot) {
    const button = holding(
      element("button", "", { disabled: !isBot }),
      element("b"),
      element("span"),
    );
    button.addEventListener("click", () => this.chooseBot(key));
    this.#buttons.set(key, button);
    byId("players").append(button);
    return button;
  }
}

function standingOf({ frags, health }) {
  const score = `${frags} ${Math.abs(frags) === 1 ? "frag" : "frags"}`;
  return health < 0 ? score : `${score} · ♥ ${String(health).padStart(3, "\u2007")}`;
}

function drawSights(frame, sees) {
  const counts = new Map();
  for (const { id, name, className } of [...frame.players, ...frame.things]) {
    if (sees.includes(id)) counts.set(name ?? className, (counts.get(name ?? className) ?? 0) + 1);
  }
  const sights = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  setText(byId("sees"), sights.join(", ") || "nothing");
}
