// The match: an outline of every step, and whole frames unpacked a chunk at a time.
"use strict";

const CHUNKS_KEPT = 24;

class Replay {
  times = [];
  outlines = []; // by step, then bot: {drawing, selected, marks}
  drawings = [];
  marks = new Set(); // the kinds that occur
  #chunks = [];
  #unpacked = new Map();

  get last() {
    return this.times.length - 1;
  }

  add({ drawings = [], chunks = [] }) {
    for (const drawing of drawings) {
      for (const module of drawing.modules) module.colour = moduleColour(module.name);
      this.drawings.push(drawing);
    }
    for (const { first, times, outlines, content } of chunks) {
      while (this.#chunks.at(-1)?.first >= first) this.#chunks.pop();
      this.#chunks.push({ first, content });
      times.forEach((time, offset) => {
        this.times[first + offset] = time;
        this.outlines[first + offset] = outlines[offset].map(([drawing, selected, marks]) => ({
          drawing: this.drawings[drawing],
          selected,
          marks,
        }));
      });
      for (const mark of outlines.flat().flatMap(([, , marks]) => marks)) this.marks.add(mark);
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
      return outline?.selected?.some((place) => outline.drawing.modules[place].name === name);
    };
    for (let at = step + way; at >= 0 && at <= this.last; at += way) {
      if (runs(at) && !runs(at - 1)) return at;
    }
    return null;
  }

  async frame(step) {
    const chunk = this.#chunks.findLast(({ first }) => first <= step);
    const content = this.#unpacked.get(chunk) ?? (await unpack(chunk.content));
    this.#unpacked.delete(chunk);
    this.#unpacked.set(chunk, content);
    if (this.#unpacked.size > CHUNKS_KEPT) this.#unpacked.delete(this.#unpacked.keys().next().value);
    return wholeFrame(content.frames[step - chunk.first], content.table, this.times[step]);
  }
}

function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}

// The game's keys of a frame may also refer to its chunk's table.
function wholeFrame(frame, table, time) {
  const bots = frame.bots.map((bot) => ({ ...bot, words: bot.words.map((at) => table[at]) }));
  return { ...frame, bots, table, time };
}
