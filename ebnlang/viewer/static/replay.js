// The match: an outline of every step, and whole frames unpacked a chunk at a time.
"use strict";

const PACKS_KEPT = 48;

class Replay {
  times = [];
  outlines = []; // by step, then bot: {drawing, selected, marks, lastCycle}
  marks = new Set(); // the kinds that occur
  received = { drawings: [], chunks: [] };
  #unpacked = new Map();

  get last() {
    return this.times.length - 1;
  }

  add({ drawings = [], chunks = [] }) {
    for (const drawing of drawings) {
      for (const { name } of drawing.modules) moduleColour(name); // in the order of the file
      this.received.drawings.push(drawing);
    }
    for (const chunk of chunks) {
      const { first, times, outlines } = chunk;
      while (this.received.chunks.at(-1)?.first >= first) this.received.chunks.pop();
      this.received.chunks.push(chunk);
      times.forEach((time, offset) => {
        const step = first + offset;
        this.times[step] = time;
        this.outlines[step] = outlines[offset].map(([drawing, selected, marks], bot) => {
          for (const [kind] of marks) this.marks.add(kind);
          const lastCycle = selected ? step : this.outlines[step - 1]?.[bot].lastCycle;
          return { drawing: this.received.drawings[drawing], selected, marks, lastCycle };
        });
      });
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

  // The next two give the nearest such step after this one, or before it if `way` is -1.
  runOf(name, bot, step, way) {
    const runs = (at) => {
      const outline = this.outlines[at]?.[bot];
      return outline?.selected?.some((place) => outline.drawing.modules[place].name === name);
    };
    return this.#find(step, way, (at) => runs(at) && !runs(at - 1));
  }

  markOf(kinds, bot, step, way) {
    const isWanted = ([kind]) => kinds.includes(kind);
    return this.#find(step, way, (at) => this.outlines[at][bot].marks.some(isWanted));
  }

  #find(step, way, isWanted) {
    for (let at = step + way; at >= 0 && at <= this.last; at += way) if (isWanted(at)) return at;
    return null;
  }

  // The game's part of a step. Its keys may refer to its chunk's table.
  async scene(step) {
    const [frame, table] = await this.#frame(step, ({ scenes }) => scenes);
    return { ...frame, table, time: this.times[step] };
  }

  // The bot's last cycle at or before a step, so that a death shows what led to it.
  async cycle(step, bot) {
    const { lastCycle, drawing } = this.outlines[step][bot];
    if (lastCycle === undefined) return new Cycle(drawing);
    const [frame, table] = await this.#frame(lastCycle, ({ minds }) => minds[bot]);
    return new Cycle(this.outlines[lastCycle][bot].drawing, lastCycle, frame, table);
  }

  async #frame(step, partOf) {
    const chunk = this.received.chunks.findLast(({ first }) => first <= step);
    const pack = partOf(chunk);
    const content = this.#unpacked.get(pack) ?? (await unpack(pack));
    this.#unpacked.delete(pack);
    this.#unpacked.set(pack, content);
    if (this.#unpacked.size > PACKS_KEPT) this.#unpacked.delete(this.#unpacked.keys().next().value);
    return [content.frames[step - chunk.first], content.table];
  }
}

function unpack(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}
