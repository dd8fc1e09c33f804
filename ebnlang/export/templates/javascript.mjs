// The mind `@name@`, written by `ebn export`. Change the network, and export it again.
//
//     import { Mind } from "./@name@.mjs";
//     const mind = new Mind();
//
// In each frame:
//
//     const selected = mind.step({ @first_input@: 1 });
//     if (selected.includes(@first_module@)) { ... }
//
// When a run ends, for learning and cooldowns:
//
//     mind.report(@first_module@, worked);

export const INPUTS = Object.freeze([
  @input_names@
]);
// These may be given too, and then outrank their sensors.
export const SENSED = Object.freeze([
  @sensed_names@
]);
export const MODULES = Object.freeze([
  @module_names@
]);

export class Mind {
  #state = new Float64Array(@state_size@);
  #ignoresUnknown;

  // With { unknown: "ignore" }, a name that is no input is skipped, and is no error.
  constructor({ unknown = "error" } = {}) {
    if (unknown !== "error" && unknown !== "ignore") {
      throw new RangeError('unknown must be "error" or "ignore"');
    }
    this.#ignoresUnknown = unknown === "ignore";
    this.reset();
  }

  // Forgets everything.
  reset() {
    ENDS.forEach((end, part) => this.#state.fill(FRESH[part], ENDS[part - 1] ?? 0, end));
  }

  // One cycle: gives the names of the selected modules. An input that is left out makes nothing
  // true. An unknown name, a NaN, or a truth outside 0 to 1 throws and changes nothing.
  step(inputs = {}) {
    if (typeof inputs !== "object" || inputs === null) {
      throw new TypeError("the inputs must be an object or a Map");
    }
    const pairs = inputs instanceof Map ? inputs : Object.entries(inputs);
    given.fill(NaN);
    for (const [name, value] of pairs) {
      const slot = SLOTS.get(name) ?? SLOTS.get(key(name));
      if (slot === undefined) {
        if (this.#ignoresUnknown) continue;
        throw new RangeError(`the network has no input named ${String(name)}`);
      }
      if (typeof value !== "number" && typeof value !== "boolean") {
        throw new TypeError(`${name} must be a number, or be left out`);
      }
      if (!(value >= LEAST[slot] && value <= GREATEST[slot])) {
        const why = Number.isNaN(value) ? "" : ": a truth is from 0 to 1";
        throw new RangeError(`${name} cannot be ${value}${why}`);
      }
      if (!Number.isNaN(given[slot])) throw new RangeError(`${name} is given twice`);
      given[slot] = value;
    }
    cycle(this.#state, given, chosen);
    const selected = [];
    for (let module = 0; module < chosen.length; module++) {
      if (chosen[module]) selected.push(MODULES[module]);
    }
    return selected;
  }

  // The outcome of a run, for learning and cooldowns.
  report(module, worked) {
    const number = NUMBERS.get(module) ?? NUMBERS.get(key(module));
    if (number === undefined) throw new RangeError(`the network has no module named ${module}`);
    if (typeof worked !== "boolean") throw new TypeError("worked must be true or false");
    report(this.#state, number, worked);
  }

  // By module, as the last step left it.
  get activation() {
    return Object.fromEntries(MODULES.map((name, module) => [name, activation(this.#state, module)]));
  }

  // The whole state, as data that JSON can hold. It has null for infinity.
  snapshot() {
    const state = Array.from(this.#state, (value) => (value === Infinity ? null : value));
    return { format: FORMAT, version: VERSION, layout: LAYOUT, state };
  }

  // Returns to a snapshot. One that does not fit throws and changes nothing.
  restore(snapshot) {
    const { format, version, layout, state } = snapshot ?? {};
    if (format === FORMAT && version > VERSION) {
      throw new RangeError("this snapshot is from a later release: upgrade ebnlang, and export again");
    }
    if (format !== FORMAT || version !== VERSION || layout !== LAYOUT) {
      throw new RangeError("this is not a snapshot of a mind of this network");
    }
    const values = Array.isArray(state) ? Array.from(state, (x) => (x === null ? Infinity : x)) : [];
    const fits = (value, place) => {
      const part = ENDS.findIndex((end) => place < end);
      return typeof value === "number" && value >= LOWS[part] && value <= HIGHS[part];
    };
    if (values.length !== this.#state.length || !values.every(fits)) {
      throw new RangeError("this snapshot is damaged");
    }
    this.#state.set(values);
  }
}

// -------------------------------------------------------------------------------------------------

const [FORMAT, VERSION, LAYOUT] = ["ebnlang-export", @version@, @layout@];

// The parts of the state: where each ends, what it holds at first, and what it may hold.
const ENDS = [@ends@];
const FRESH = [@fresh@];
const LOWS = [@lows@];
const HIGHS = [@highs@];

const LEAST = new Float64Array([
  @least@
]);
const GREATEST = new Float64Array([
  @greatest@
]);

// Names match in any letter case, and a term with or without its spaces.
const key = (name) => String(name).normalize("NFC").toLowerCase().replaceAll(" ", "");
const numbered = (names) =>
  new Map([...names.map((name, n) => [key(name), n]), ...names.map((name, n) => [name, n])]);
const [SLOTS, NUMBERS] = [numbered([...INPUTS, ...SENSED]), numbered(MODULES)];

// Scratch space, which all minds share, since no step can interrupt another.
const given = new Float64Array(@input_count@);
const chosen = new Uint8Array(MODULES.length);
@tables@
@work@

@if as_exponent@
const bits = new DataView(new ArrayBuffer(8));

// The number whose exponent is the lowest bits of x.
function as_exponent(x) {
  bits.setFloat64(0, x);
  bits.setInt32(0, bits.getInt32(4) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

@end as_exponent@
@if exponent_of@
function exponent_of(x) {
  bits.setFloat64(0, x);
  return (bits.getUint32(0) >>> 20) - 1023;
}

@end exponent_of@
@helpers@
function cycle(state, inputs, selected) {
  @cycle@
}

function report(state, module, worked) {
  @report@
}

function activation(state, module) {
  @activation@
}
