// The level from above, with Y upwards. Zoomed in, it keeps the chosen bot in view.
"use strict";

const LEVEL_MARGIN = 22;
const SMALLEST_LEVEL = 1000; // units across, until a bot on a server has seen more
const CLOSEST_ZOOM = 12;
const PICKING_DISTANCE = 14;

class LevelView {
  #zoom = 1;
  #ground = document.createElement("canvas");
  #groundShows = "";
  #targets = []; // what the mouse can point at
  #seen = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ]; // the corners of all players and things so far

  constructor(canvas, match, { choosePlayer, redraw }) {
    Object.assign(this, { canvas, match, kinds: new Map(match.pickups) });
    this.floors = floorShapes(match.floors);
    const edges = match.floors.flatMap(([, rings]) => rings.flat());
    this.corners = edges.length && edges.reduce((box, at) => widened(box, ...at), this.#seen);
    onWheel(canvas, (factor) => {
      this.#zoom = clamp(this.#zoom * factor, 1, CLOSEST_ZOOM);
      redraw();
    });
    canvas.addEventListener("click", (event) => choosePlayer(this.#under(event)?.id));
    canvas.addEventListener(
      "pointermove",
      (event) => (canvas.title = this.#under(event)?.about ?? ""),
    );
  }

  add(chunks) {
    for (const corner of chunks.flatMap(({ corners }) => corners)) {
      if (corner.length) this.#seen = widened(this.#seen, ...corner);
    }
  }

  draw(frame, bot) {
    const context = freshContext(this.canvas);
    const { player: id, route, sees } = frame.bots[bot];
    const chosen = frame.players.find((player) => player.id === id);
    const place = this.#aim(chosen?.at);
    const at = (point, draw) => drawAt(context, place(point), draw);
    const line = (points) => new Path2D(`M${points.map(place).join("L")}`);
    const heading = (player) => headingOf(player, this.match.fullTurn);
    const spread = (this.match.viewCone * Math.PI) / 180;
    const flags = frame.things.filter((thing) => thing.className === "Flag");

    context.drawImage(this.#ground, 0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    if (this.floors.length) context.globalCompositeOperation = "source-atop"; // walls stay dark
    for (const player of frame.players.filter(({ health }) => health !== 0)) {
      const [reach, colour] = [player === chosen ? 130 : 60, playerColour(player, frame)];
      at(player.at, () => drawCone(context, heading(player), spread, reach, colour));
    }
    context.globalCompositeOperation = "source-over";
    if (chosen && route.length) {
      context.setLineDash([4, 4]);
      paint(context, line([chosen.at, ...route]), null, playerColour(chosen, frame), 1.5);
      context.setLineDash([]);
    }
    for (const thing of frame.things.filter((each) => !flags.includes(each))) {
      at(thing.at, () => drawThing(context, thing, this.kinds.get(thing.className)));
    }
    for (const seen of [...frame.things, ...frame.players].filter((each) =>
      sees.includes(each.id),
    )) {
      at(seen.at, () => drawSeen(context));
    }
    frame.shots.forEach((shots, age) => {
      const colour = `rgb(255 240 170 / ${1 - age / frame.shots.length})`;
      for (const shot of shots)
        paint(context, line([shot.slice(0, 2), shot.slice(2)]), null, colour, 1.5);
    });
    for (const player of frame.players) {
      const colour = playerColour(player, frame);
      const isAbove = frame.players.some((other) => isJustBelow(place(other.at), place(player.at)));
      at(player.at, () => drawName(context, player.name, colour, isAbove));
      at(player.at, () => drawPlayer(context, player, heading(player), colour, player === chosen));
    }
    for (const flag of flags) at(flag.at, () => drawThing(context, flag)); // over its carrier

    this.#targets = [...frame.players, ...frame.things].map((each) => ({
      id: each.id,
      at: place(each.at),
      about: describe(each),
    }));
  }

  // Paints the ground if the view has moved, and returns what turns a place into pixels.
  #aim(focus) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [low, high] = this.corners || this.#seen;
    const room = [width, height].map((side) => Math.max(1, side - 2 * LEVEL_MARGIN));
    const fits = room.map((side, axis) => side / Math.max(SMALLEST_LEVEL, high[axis] - low[axis]));
    const scale = this.#zoom * Math.min(...fits);
    const [x, y] = room.map((side, axis) => {
      const middle = (low[axis] + high[axis]) / 2;
      const slack = Math.max(0, (high[axis] - low[axis] - side / scale) / 2);
      return clamp(focus?.[axis] ?? middle, middle - slack, middle + slack);
    });
    const view = [scale, 0, 0, -scale, width / 2 - x * scale, height / 2 + y * scale];
    if (String([view, devicePixelRatio]) !== this.#groundShows) {
      this.#groundShows = String([view, devicePixelRatio]);
      const context = freshContext(this.#ground, width, height);
      context.transform(...view);
      for (const { path, fill } of this.floors)
        paint(context, path, fill, "#0d111799", 1.5 / scale);
    }
    return (point) => [view[4] + point[0] * scale, view[5] - point[1] * scale];
  }

  #under({ offsetX, offsetY }) {
    return this.#targets.find(
      ({ at }) => Math.hypot(at[0] - offsetX, at[1] - offsetY) < PICKING_DISTANCE,
    );
  }
}

function widened([[left, bottom], [right, top]], x, y) {
  return [
    [Math.min(left, x), Math.min(bottom, y)],
    [Math.max(right, x), Math.max(top, y)],
  ];
}

// Such a player would be hidden by the other's name.
const isJustBelow = ([x, y], [otherX, otherY]) =>
  Math.abs(x - otherX) < 60 && y > otherY && y < otherY + 45;

// The floors come lowest first, and the higher are the lighter.
function floorShapes(floors) {
  const [lowest, highest] = [floors[0]?.[0], floors.at(-1)?.[0]];
  return floors.map(([height, rings, kind]) => {
    const lightness = 24 + (20 * (height - lowest)) / Math.max(200, highest - lowest);
    const fill = { water: "#1c4e78", hazard: "#7a3020" }[kind] ?? `hsl(216 20% ${lightness}%)`;
    const path = new Path2D(rings.map((ring) => `M${ring.join("L")}Z`).join(""));
    return { height, fill, path };
  });
}

function describe({ name, health, armor, weapon, className, team, present }) {
  if (name === undefined) {
    return className + (TEAMS[team] ? `: ${teamName(team)}` : present ? "" : " (taken)");
  }
  return health < 0 ? `${name}: ${weapon}` : `${name}: ${health} health, ${armor} armor, ${weapon}`;
}
