// Draws what a person's player sees: the level from above, with that player in the middle.
"use strict";

const UNITS_IN_VIEW = 2000; // across the shorter side
const TICK_MILLISECONDS = 50;
const LONGEST_GLIDE = 200; // units; a longer move is a teleport or a new life
const SHOT_FADE_MILLISECONDS = 300;
const HEADROOM = 30; // a floor more than this above a body's centre is overhead
const EDGE_MARGIN = 30;
const WARNING_MILLISECONDS = 1000;
const WEDGE = new Path2D("M46 0l-16-10v20z"); // points to where a projectile comes from
const FIXTURES = {
  lift: ["#2fbfb0", new Path2D("M-7-7h14v14h-14zM-3 2l3-5l3 5")],
  door: [DIM, new Path2D("M-4-7h8v14h-8z")],
  pad: ["#ff8fc0", new Path2D("M-6 1l6-6l6 6M-6 6l6-6l6 6")],
  teleporter: ["#b79bff", new Path2D("M0-8l8 8l-8 8l-8-8zM0-3l3 3l-3 3l-3-3z")],
};

class SightView {
  zoom = 1;
  #sight = null;
  #cameAt = 0;
  #from = new Map(); // where each player was drawn when this sight came, by name
  #shots = [];
  #warnings = [];

  constructor(canvas, match) {
    Object.assign(this, { canvas, match, kinds: new Map(match.pickups) });
    this.floors = floorShapes(match.floors);
  }

  take(sight) {
    const now = performance.now();
    const before = this.#sight ? [this.#sight.me, ...this.#sight.players] : [];
    this.#from = new Map(before.map((each) => [each.name, this.#glided(each, now)]));
    [this.#sight, this.#cameAt] = [sight, now];
    this.#shots = this.#shots.filter(({ at }) => now - at < SHOT_FADE_MILLISECONDS);
    this.#shots.push({ at: now, pieces: sight.shots });
    this.#warnings = this.#warnings.filter(({ at }) => now - at < WARNING_MILLISECONDS);
    this.#warnings.push(...sight.incoming.map((yaw) => ({ at: now, yaw })));
  }

  // A player moves to its new place over one tick, so that twenty sights a second look smooth.
  #glided(player, now) {
    const from = this.#from.get(player.name);
    if (!from || Math.hypot(...[0, 1].map((n) => player.at[n] - from.at[n])) > LONGEST_GLIDE)
      return player;
    const share = clamp((now - this.#cameAt) / TICK_MILLISECONDS, 0, 1);
    const { fullTurn } = this.match;
    const turn = player.yaw - from.yaw - fullTurn * Math.round((player.yaw - from.yaw) / fullTurn);
    const at = player.at.map((to, axis) => from.at[axis] + (to - from.at[axis]) * share);
    return { ...player, at, yaw: from.yaw + turn * share };
  }

  draw() {
    if (!this.#sight) return;
    const [sight, now] = [this.#sight, performance.now()];
    const me = this.#glided(sight.me, now);
    const context = freshContext(this.canvas);
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = (this.zoom * Math.min(width, height)) / UNITS_IN_VIEW;
    const view = [scale, 0, 0, -scale, width / 2 - me.at[0] * scale, height / 2 + me.at[1] * scale];
    const place = (point) => [view[4] + point[0] * scale, view[5] - point[1] * scale];
    const at = (pixel, draw) => drawAt(context, pixel, draw);

    context.save();
    context.transform(...view);
    this.#drawLevel(context, me, scale);
    for (const { at: firedAt, pieces } of this.#shots) {
      const lines = pieces.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join("");
      const colour = `rgb(255 240 170 / ${1 - (now - firedAt) / SHOT_FADE_MILLISECONDS})`;
      paint(context, new Path2D(lines), null, colour, 2 / scale);
    }
    context.restore();

    for (const [kind, point] of this.match.fixtures) {
      at(place(point), () => paint(context, FIXTURES[kind][1], null, FIXTURES[kind][0], 1.5));
    }
    for (const thing of sight.things) {
      at(place(thing.at), () => {
        context.globalAlpha = thing.present ? 1 : 0.35;
        context.scale(1.3, 1.3);
        drawThing(context, thing, this.kinds.get(thing.className));
      });
    }
    for (const player of [...sight.players.map((each) => this.#glided(each, now)), me]) {
      const colour = playerColour(player, sight);
      const heading = headingOf(player, this.match.fullTurn);
      // One that is in sight but off the screen stays at the edge, on the line to it.
      const offset = place(player.at).map((pixel, axis) => pixel - [width, height][axis] / 2);
      const over = offset.map((n, axis) => Math.abs(n) / ([width, height][axis] / 2 - EDGE_MARGIN));
      const pixel = offset.map((n, axis) => [width, height][axis] / 2 + n / Math.max(1, ...over));
      if (player !== me) at(pixel, () => drawName(context, player.name, colour, true));
      at(pixel, () => {
        context.scale(1.3, 1.3);
        drawPlayer(context, player, heading, colour, player === me);
      });
    }
    for (const warning of this.#warnings) {
      at(place(me.at), () => {
        context.globalAlpha = clamp(1 - (now - warning.at) / WARNING_MILLISECONDS, 0, 1);
        context.rotate(headingOf(warning, this.match.fullTurn));
        paint(context, WEDGE, "#ff6b6b", OUTLINE, 2);
      });
    }
  }

  // The floors that are overhead go underneath, and show through as outlines.
  #drawLevel(context, me, scale) {
    const overhead = this.floors.filter(({ height }) => height > me.at[2] + HEADROOM);
    const rest = this.floors.filter((floor) => !overhead.includes(floor));
    for (const { path, fill } of [...overhead, ...rest])
      paint(context, path, fill, `${OUTLINE}99`, 1.5 / scale);
    context.setLineDash([4 / scale, 4 / scale]);
    for (const { path } of overhead) paint(context, path, null, `${NEUTRAL}66`, 1 / scale);
    context.setLineDash([]);
    context.globalCompositeOperation = "source-atop"; // walls stay dark
    const light = [me.at.slice(0, 2), ...this.#sight.light];
    paint(context, new Path2D(`M${light.join("L")}Z`), "#fff6d830");
    context.globalCompositeOperation = "source-over";
  }
}
