// The match: an outline of every step, and whole frames unpacked a reel at a time.
"use strict";

const REELS_KEPT = 24;

class Film {
  times = [];
  outlines = []; // by step, then bot: {chart, selected, marks}
  charts = [];
  marks = new Set(); // the kinds that occur
  corners = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ]; // of everything seen so far
  #reels = [];
  #unpacked = new Map();

  get last() {
    return this.times.length - 1;
  }

  add({ charts = [], reels = [] }) {
    for (const chart of charts) {
      for (const module of chart.modules) module.colour = moduleColour(module.name);
      this.charts.push(chart);
    }
    for (const { first, times, outlines, corners, content } of reels) {
      while (this.#reels.at(-1)?.first >= first) this.#reels.pop();
      this.#reels.push({ first, content });
      times.forEach((time, offset) => {
        this.times[first + offset] = time;
        this.outlines[first + offset] = outlines[offset].map(([chart, selected, marks]) => ({
          chart: this.charts[chart],
          selected,
          marks,
        }));
      });
      for (const mark of outlines.flat().flatMap(([, , marks]) => marks)) this.marks.add(mark);
      for (const [x, y] of corners.filter((corner) => corner.length)) {
        this.corners = widened(this.corners, x, y);
      }
    }
  }

  // The last step at or before a time.
  stepAt(time) {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.times[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  // The nearest step after this one (or before, if `way` is -1) in which a module starts to run.
  runOf(name, bot, step, way) {
    const runs = (at) => {
      const outline = this.outlines[at]?.[bot];
      return outline?.selected?.some((place) => outline.chart.modules[place].name === name);
    };
    for (let at = step + way; at >= 0 && at <= this.last; at += way) {
      if (runs(at) && !runs(at - 1)) return at;
    }
    return null;
  }

  async frame(step) {
    const reel = this.#reels.findLast(({ first }) => first <= step);
    const content = this.#unpacked.get(reel) ?? (await unpack(reel.content));
    this.#unpacked.delete(reel);
    this.#unpacked.set(reel, content);
    if (this.#unpacked.size > REELS_KEPT) this.#unpacked.delete(this.#unpacked.keys().next().value);
    return wholeFrame(content.frames[step - reel.first], content.table, this.times[step]);
  }
}

function widened([[left, bottom], [right, top]], x, y) {
  return [
    [Math.min(left, x), Math.min(bottom, y)],
    [Math.max(right, x), Math.max(top, y)],
  ];
}

function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}

function wholeFrame({ players, things, scores, shots, bots }, table, time) {
  return {
    time,
    shots,
    scores: Object.entries(scores),
    players: players.map(([id, name, team, at, yaw, health, armor, weapon, frags]) => ({
      id,
      name,
      team,
      at,
      yaw,
      health,
      armor,
      weapon,
      frags,
    })),
    things: things.map((entry) => {
      const [id, className, at, present, team] = table[entry];
      return { id, className, at, present, team };
    }),
    bots: bots.map((bot) => ({ ...bot, words: bot.words.map((entry) => table[entry]) })),
  };
}
