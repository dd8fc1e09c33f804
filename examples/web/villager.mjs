// The mind `villager`, written by `ebn export`. Change the network, and export it again.
//
//     import { Mind } from "./villager.mjs";
//     const mind = new Mind();
//
// In each frame:
//
//     const selected = mind.step({ "Belly": 1 });
//     if (selected.includes("Chop")) { ... }
//
// When a run ends, for learning and cooldowns:
//
//     mind.report("Chop", worked);

export const INPUTS = Object.freeze([
  "Belly", "Company", "WolfDistance", "TownGrows", "Diligence", "Sociability", "Caution",
  "TreeDistance", "Wood", "SiteDistance", "BushDistance", "Berries", "FireDistance",
]);
// These may be given too, and then outrank their sensors.
export const SENSED = Object.freeze([
  "Hungry", "Lonely", "InDanger",
]);
export const MODULES = Object.freeze([
  "Chop", "Build", "Pick", "Eat", "Chat", "Flee",
]);

export class Mind {
  #state = new Float64Array(47);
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

const [FORMAT, VERSION, LAYOUT] = ["ebnlang-export", 1, 1612043068];

// The parts of the state: where each ends, what it holds at first, and what it may hold.
const ENDS = [1, 7, 9, 15, 21, 27, 33, 37, 41, 47];
const FRESH = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, Infinity, 0.0, 0.0];
const LOWS = [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -Infinity];
const HIGHS = [2147483647, 1.0, 1.0, 1.0, 2147483647, Infinity, 2147483647, Infinity, 1.0, Infinity];

const LEAST = new Float64Array([
  -Infinity, -Infinity, -Infinity, 0.0, -Infinity, -Infinity, -Infinity, -Infinity,
  -Infinity, -Infinity, -Infinity, -Infinity, -Infinity, 0.0, 0.0, 0.0,
]);
const GREATEST = new Float64Array([
  Infinity, Infinity, Infinity, 1.0, Infinity, Infinity, Infinity, Infinity, Infinity,
  Infinity, Infinity, Infinity, Infinity, 1.0, 1.0, 1.0,
]);

// Names match in any letter case, and a term with or without its spaces.
const key = (name) => String(name).normalize("NFC").toLowerCase().replaceAll(" ", "");
const numbered = (names) =>
  new Map([...names.map((name, n) => [key(name), n]), ...names.map((name, n) => [name, n])]);
const [SLOTS, NUMBERS] = [numbered([...INPUTS, ...SENSED]), numbered(MODULES)];

// Scratch space, which all minds share, since no step can interrupt another.
const given = new Float64Array(16);
const chosen = new Uint8Array(MODULES.length);
const MODULES_FIRST_GOAL_LINK = new Int32Array([
  0, 0, 1, 1, 2, 3,
]);
const MODULES_END_GOAL_LINK = new Int32Array([
  0, 1, 1, 2, 3, 4,
]);
const GOAL_LINKS_GOAL = new Int32Array([
  0, 3, 1, 2,
]);
const AIMS_WATCHED = new Int32Array([
  0, 1, 1, 1,
]);

const bits = new DataView(new ArrayBuffer(8));

// The number whose exponent is the lowest bits of x.
function as_exponent(x) {
  bits.setFloat64(0, x);
  bits.setInt32(0, bits.getInt32(4) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

function exponent_of(x) {
  bits.setFloat64(0, x);
  return (bits.getUint32(0) >>> 20) - 1023;
}

function chance_at(x) {
  const near_1 = x < 600.0 ? x : 600.0;
  const y_1 = 0.0 - near_1;
  const rounded_1 = y_1 * 1.4426950408889634 + 6755399441056767.0;
  const rest_1 = (rounded_1 - 6755399441056767.0) * (-0.6931471805599453) + y_1;
  const square_1 = rest_1 * rest_1;
  const even_1 = (square_1 * 30.0 + 3360.0) * square_1 + 30240.0;
  const odd_1 = ((square_1 + 420.0) * square_1 + 15120.0) * rest_1;
  const beyond_1 = 1.0 + ((x < 1e+30 ? x : 1e+30) - near_1);
  const t_1 = (even_1 - odd_1) * beyond_1;
  const t_2 = as_exponent(rounded_1) * (even_1 + odd_1) / t_1;
  const t_3 = (Infinity > x) ? t_2 : 0.0;
  return t_3;
}

function distance_of(x) {
  const k_1 = exponent_of(x * 1.4142135623730951);
  const rest_1 = x * as_exponent(6755399441056767.0 - k_1);
  const t_1 = rest_1 + 1.0;
  const s_1 = (rest_1 - 1.0) / t_1;
  const square_1 = s_1 * s_1;
  const series_1 = (0.10526315789473684 * square_1 + 0.11764705882352941) * square_1 + 0.13333333333333333;
  const series_2 = (series_1 * square_1 + 0.15384615384615385) * square_1 + 0.18181818181818182;
  const series_3 = (series_2 * square_1 + 0.2222222222222222) * square_1 + 0.2857142857142857;
  const series_4 = (series_3 * square_1 + 0.4) * square_1 + 0.6666666666666666;
  const t_2 = s_1 * (series_4 * square_1 + 2.0);
  const t_3 = 0.0 - (k_1 * 0.6931471805599453 + t_2);
  const t_4 = (x > 1e-300) ? (t_3 > 0.0 ? t_3 : 0.0) : Infinity;
  return t_4;
}

function cycle(state, inputs, selected) {
  let trying_1 = 0.0;
  let trying_2 = 0.0;
  let trying_3 = 0.0;
  let trying_4 = 0.0;
  let weariness_1 = 0.0;
  let effort_1 = 0.0;
  let weariness_2 = 0.0;
  let weariness_3 = 0.0;
  let weariness_4 = 0.0;
  let weariness_5 = 0.0;
  let weariness_6 = 0.0;
  let rest_Chop_1 = 0.0;
  let rest_Build_1 = 0.0;
  let rest_Chat_1 = 0.0;
  let rest_Flee_1 = 0.0;
  let rest_Pick_1 = 0.0;
  let rest_Eat_1 = 0.0;
  let most_gain_1 = 0.0;
  let goal_1 = 0.0;
  let all_gain_1 = 0.0;
  let pull_1 = 0.0;
  let most_gain_2 = 0.0;
  let goal_2 = 0.0;
  let all_gain_2 = 0.0;
  let pull_2 = 0.0;
  let most_gain_3 = 0.0;
  let goal_3 = 0.0;
  let all_gain_3 = 0.0;
  let pull_3 = 0.0;
  let most_gain_4 = 0.0;
  let goal_4 = 0.0;
  let all_gain_4 = 0.0;
  let pull_4 = 0.0;
  let most_gain_5 = 0.0;
  let goal_5 = 0.0;
  let all_gain_5 = 0.0;
  let pull_5 = 0.0;
  let most_gain_6 = 0.0;
  let goal_6 = 0.0;
  let all_gain_6 = 0.0;
  let pull_6 = 0.0;
  let delay_1 = 0.0;
  let left_1 = 0.0;
  let winner_1 = 0.0;
  let bid_1 = 0.0;
  let bid_2 = 0.0;
  let bid_3 = 0.0;
  let bid_4 = 0.0;
  let bid_5 = 0.0;
  let bid_6 = 0.0;
  let weariness_7 = 0.0;
  const given_1 = inputs[0];
  const given_2 = inputs[1];
  const given_3 = inputs[2];
  const given_4 = inputs[3];
  const given_5 = inputs[4];
  const given_6 = inputs[5];
  const given_7 = inputs[6];
  const given_8 = inputs[7];
  const given_9 = inputs[8];
  const given_10 = inputs[9];
  const given_11 = inputs[10];
  const given_12 = inputs[11];
  const given_13 = inputs[12];
  const given_14 = inputs[13];
  const given_15 = inputs[14];
  const given_16 = inputs[15];

  // Truths, moods, and the importance of each goal.
  const ramp_1 = (given_3 - 110.0) / (-85.0);
  const t_1 = ramp_1 > 0.0 ? ramp_1 : 0.0;
  const truth_InDanger_1 = (given_16 >= 0.0) ? given_16 : (t_1 < 1.0 ? t_1 : 1.0);
  const truth_Not_InDanger_1 = 1.0 - truth_InDanger_1;
  const truth_TownGrows_1 = (given_4 >= 0.0) ? given_4 : 0.0;
  const holds_1 = (given_9 > 3.0) ? 1.0 : 0.0;
  const truth_Wood_at_least_3_1 = (given_9 === 3.0) ? 1.0 : holds_1;
  const holds_2 = (given_12 > 2.0) ? 1.0 : 0.0;
  const truth_Berries_at_least_2_1 = (given_12 === 2.0) ? 1.0 : holds_2;
  const value_1 = (-1.0) * given_1;
  const truth_1 = (-90.0 >= value_1) ? 0.0 : state[7];
  const truth_2 = (value_1 >= -20.0) ? 1.0 : truth_1;
  state[7] = truth_2;
  const truth_Hungry_1 = (given_14 >= 0.0) ? given_14 : truth_2;
  const truth_Not_Hungry_1 = 1.0 - truth_Hungry_1;
  const value_2 = (-1.0) * given_2;
  const truth_3 = (-90.0 >= value_2) ? 0.0 : state[8];
  const truth_4 = (value_2 >= -10.0) ? 1.0 : truth_3;
  state[8] = truth_4;
  const truth_Lonely_1 = (given_15 >= 0.0) ? given_15 : truth_4;
  const truth_Not_Lonely_1 = 1.0 - truth_Lonely_1;
  const t_2 = given_5 > 0.0 ? given_5 : 0.0;
  const importance_TownGrows_1 = t_2 < 1.0 ? t_2 : 1.0;
  const t_3 = given_6 > 0.0 ? given_6 : 0.0;
  const t_4 = given_7 > 0.0 ? given_7 : 0.0;
  const importance_Not_Lonely_1 = (t_3 < 1.0 ? t_3 : 1.0) * truth_Lonely_1;
  const importance_Not_InDanger_1 = (t_4 < 1.0 ? t_4 : 1.0) * truth_InDanger_1;
  const importance_Not_Hungry_1 = 0.8 * truth_Hungry_1;

  // Supplies and thresholds.
  left_1 = 1.0;
  const t_5 = state[0] + 1.0;
  state[0] = t_5 < 2147483647.0 ? t_5 : 2147483647.0;
  const trust_1 = state[9];
  const trust_2 = state[10];
  const trust_3 = state[11];
  const trust_4 = state[12];
  const trust_5 = state[13];
  const trust_6 = state[14];

  // What wasted runs add to each cost.
  trying_1 = 0.0;
  trying_2 = 0.0;
  trying_3 = 0.0;
  trying_4 = 0.0;
  const held_Chop_1 = state[1];
  const weariness_8 = state[21];
  weariness_1 = weariness_8;
  if ((held_Chop_1 > 0.0)) {
    const fresh_1 = (weariness_8 > 0.0) ? 0.0 : held_Chop_1 * state[27];
    trying_1 = (fresh_1 === 1.0) ? 2.0 : 0.0;
    trying_2 = (fresh_1 === 2.0) ? 2.0 : 0.0;
    trying_3 = (fresh_1 === 3.0) ? 2.0 : 0.0;
    trying_4 = (fresh_1 === 4.0) ? 2.0 : 0.0;
  }
  const held_Build_1 = state[2];
  const weariness_9 = state[22];
  weariness_2 = weariness_9;
  if ((held_Build_1 > 0.0)) {
    const fresh_2 = (weariness_9 > 0.0) ? 0.0 : held_Build_1 * state[28];
    trying_1 = (fresh_2 === 1.0) ? 2.0 : trying_1;
    trying_2 = (fresh_2 === 2.0) ? 2.0 : trying_2;
    trying_3 = (fresh_2 === 3.0) ? 2.0 : trying_3;
    trying_4 = (fresh_2 === 4.0) ? 2.0 : trying_4;
  }
  const held_Chat_1 = state[5];
  const weariness_10 = state[25];
  weariness_3 = weariness_10;
  if ((held_Chat_1 > 0.0)) {
    const fresh_3 = (weariness_10 > 0.0) ? 0.0 : held_Chat_1 * state[31];
    trying_1 = (fresh_3 === 1.0) ? 2.0 : trying_1;
    trying_2 = (fresh_3 === 2.0) ? 2.0 : trying_2;
    trying_3 = (fresh_3 === 3.0) ? 2.0 : trying_3;
    trying_4 = (fresh_3 === 4.0) ? 2.0 : trying_4;
  }
  const held_Flee_1 = state[6];
  const weariness_11 = state[26];
  weariness_4 = weariness_11;
  if ((held_Flee_1 > 0.0)) {
    const fresh_4 = (weariness_11 > 0.0) ? 0.0 : held_Flee_1 * state[32];
    trying_1 = (fresh_4 === 1.0) ? 2.0 : trying_1;
    trying_2 = (fresh_4 === 2.0) ? 2.0 : trying_2;
    trying_3 = (fresh_4 === 3.0) ? 2.0 : trying_3;
    trying_4 = (fresh_4 === 4.0) ? 2.0 : trying_4;
  }
  const held_Pick_1 = state[3];
  const weariness_12 = state[23];
  weariness_5 = weariness_12;
  if ((held_Pick_1 > 0.0)) {
    const fresh_5 = (weariness_12 > 0.0) ? 0.0 : held_Pick_1 * state[29];
    trying_1 = (fresh_5 === 1.0) ? 2.0 : trying_1;
    trying_2 = (fresh_5 === 2.0) ? 2.0 : trying_2;
    trying_3 = (fresh_5 === 3.0) ? 2.0 : trying_3;
    trying_4 = (fresh_5 === 4.0) ? 2.0 : trying_4;
  }
  const held_Eat_1 = state[4];
  const weariness_13 = state[24];
  weariness_6 = weariness_13;
  if ((held_Eat_1 > 0.0)) {
    const fresh_6 = (weariness_13 > 0.0) ? 0.0 : held_Eat_1 * state[30];
    trying_1 = (fresh_6 === 1.0) ? 2.0 : trying_1;
    trying_2 = (fresh_6 === 2.0) ? 2.0 : trying_2;
    trying_3 = (fresh_6 === 3.0) ? 2.0 : trying_3;
    trying_4 = (fresh_6 === 4.0) ? 2.0 : trying_4;
  }
  if ((weariness_8 > 0.0)) {
    const pursued_1 = state[27];
    const t_6 = weariness_8 - 6.0;
    const deep_1 = t_6 > 0.0 ? t_6 : 0.0;
    const t_7 = (pursued_1 === 1.0) ? deep_1 * trying_1 : 0.0;
    const t_8 = (pursued_1 === 2.0) ? deep_1 * trying_2 : 0.0;
    const t_9 = (pursued_1 === 3.0) ? deep_1 * trying_3 : 0.0;
    const t_10 = (pursued_1 === 4.0) ? deep_1 * trying_4 : 0.0;
    const weariness_14 = weariness_8 + t_7 + t_8 + t_9 + t_10;
    weariness_1 = (truth_Wood_at_least_3_1 > 0.5) ? 0.0 : weariness_14;
  }
  if ((weariness_9 > 0.0)) {
    const pursued_2 = state[28];
    const t_11 = weariness_9 - 6.0;
    const deep_2 = t_11 > 0.0 ? t_11 : 0.0;
    const t_12 = (pursued_2 === 1.0) ? deep_2 * trying_1 : 0.0;
    const t_13 = (pursued_2 === 2.0) ? deep_2 * trying_2 : 0.0;
    const t_14 = (pursued_2 === 3.0) ? deep_2 * trying_3 : 0.0;
    const t_15 = (pursued_2 === 4.0) ? deep_2 * trying_4 : 0.0;
    const weariness_15 = weariness_9 + t_12 + t_13 + t_14 + t_15;
    weariness_2 = ((truth_TownGrows_1 < 1.0 ? truth_TownGrows_1 : 1.0) > 0.5) ? 0.0 : weariness_15;
  }
  if ((weariness_10 > 0.0)) {
    const pursued_3 = state[31];
    const t_16 = weariness_10 - 6.0;
    const deep_3 = t_16 > 0.0 ? t_16 : 0.0;
    const t_17 = (pursued_3 === 1.0) ? deep_3 * trying_1 : 0.0;
    const t_18 = (pursued_3 === 2.0) ? deep_3 * trying_2 : 0.0;
    const t_19 = (pursued_3 === 3.0) ? deep_3 * trying_3 : 0.0;
    const t_20 = (pursued_3 === 4.0) ? deep_3 * trying_4 : 0.0;
    const weariness_16 = weariness_10 + t_17 + t_18 + t_19 + t_20;
    weariness_3 = ((truth_Not_Lonely_1 < 1.0 ? truth_Not_Lonely_1 : 1.0) > 0.5) ? 0.0 : weariness_16;
  }
  if ((weariness_11 > 0.0)) {
    const pursued_4 = state[32];
    const t_21 = weariness_11 - 6.0;
    const deep_4 = t_21 > 0.0 ? t_21 : 0.0;
    const t_22 = (pursued_4 === 1.0) ? deep_4 * trying_1 : 0.0;
    const t_23 = (pursued_4 === 2.0) ? deep_4 * trying_2 : 0.0;
    const t_24 = (pursued_4 === 3.0) ? deep_4 * trying_3 : 0.0;
    const t_25 = (pursued_4 === 4.0) ? deep_4 * trying_4 : 0.0;
    const weariness_17 = weariness_11 + t_22 + t_23 + t_24 + t_25;
    weariness_4 = ((truth_Not_InDanger_1 < 1.0 ? truth_Not_InDanger_1 : 1.0) > 0.5) ? 0.0 : weariness_17;
  }
  if ((weariness_12 > 0.0)) {
    const pursued_5 = state[29];
    const t_26 = weariness_12 - 6.0;
    const deep_5 = t_26 > 0.0 ? t_26 : 0.0;
    const t_27 = (pursued_5 === 1.0) ? deep_5 * trying_1 : 0.0;
    const t_28 = (pursued_5 === 2.0) ? deep_5 * trying_2 : 0.0;
    const t_29 = (pursued_5 === 3.0) ? deep_5 * trying_3 : 0.0;
    const t_30 = (pursued_5 === 4.0) ? deep_5 * trying_4 : 0.0;
    const weariness_18 = weariness_12 + t_27 + t_28 + t_29 + t_30;
    weariness_5 = (truth_Berries_at_least_2_1 > 0.5) ? 0.0 : weariness_18;
  }
  if ((weariness_13 > 0.0)) {
    const pursued_6 = state[30];
    const t_31 = weariness_13 - 6.0;
    const deep_6 = t_31 > 0.0 ? t_31 : 0.0;
    const t_32 = (pursued_6 === 1.0) ? deep_6 * trying_1 : 0.0;
    const t_33 = (pursued_6 === 2.0) ? deep_6 * trying_2 : 0.0;
    const t_34 = (pursued_6 === 3.0) ? deep_6 * trying_3 : 0.0;
    const t_35 = (pursued_6 === 4.0) ? deep_6 * trying_4 : 0.0;
    const weariness_19 = weariness_13 + t_32 + t_33 + t_34 + t_35;
    weariness_6 = ((truth_Not_Hungry_1 < 1.0 ? truth_Not_Hungry_1 : 1.0) > 0.5) ? 0.0 : weariness_19;
  }

  // What each literal and each step costs by itself.
  const t_36 = 2.0 - 2.0 * truth_Wood_at_least_3_1;
  const short_1 = t_36 * t_36;
  const t_37 = truth_Wood_at_least_3_1 > 0.5;
  const t_38 = 1.0 - 0.5 * short_1 * short_1;
  const choice_1 = t_37 ? t_38 : truth_Wood_at_least_3_1;
  const gap_Wood_at_least_3_1 = (choice_1 > 1e-09) ? distance_of(choice_1) : Infinity;
  const square_1 = truth_Wood_at_least_3_1 * truth_Wood_at_least_3_1;
  const t_39 = square_1 * square_1;
  const eighth_1 = t_39 * t_39;
  const t_40 = 1.0 - eighth_1;
  const fade_1 = (0.999999999 > truth_Wood_at_least_3_1) ? eighth_1 / t_40 : Infinity;
  const t_41 = 2.0 - 2.0 * truth_Berries_at_least_2_1;
  const short_2 = t_41 * t_41;
  const t_42 = truth_Berries_at_least_2_1 > 0.5;
  const t_43 = 1.0 - 0.5 * short_2 * short_2;
  const choice_2 = t_42 ? t_43 : truth_Berries_at_least_2_1;
  const gap_Berries_at_least_2_1 = (choice_2 > 1e-09) ? distance_of(choice_2) : Infinity;
  const square_2 = truth_Berries_at_least_2_1 * truth_Berries_at_least_2_1;
  const t_44 = square_2 * square_2;
  const eighth_2 = t_44 * t_44;
  const t_45 = 1.0 - eighth_2;
  const fade_2 = (0.999999999 > truth_Berries_at_least_2_1) ? eighth_2 / t_45 : Infinity;
  const cost_1 = (given_8 >= -Infinity) ? (given_8 > 0.0 ? given_8 : 0.0) : 1.0;
  const effort_2 = (cost_1 + weariness_1) * 0.020202707317519466;
  effort_1 = effort_2;
  const t_46 = (1.0 > trust_1);
  if (t_46) {
    effort_1 = effort_2 + distance_of(trust_1);
  }
  const effort_3 = effort_1;
  const cost_2 = (given_10 >= -Infinity) ? (given_10 > 0.0 ? given_10 : 0.0) : 1.0;
  const effort_4 = (cost_2 + weariness_2) * 0.020202707317519466;
  effort_1 = effort_4;
  const t_47 = (1.0 > trust_2);
  if (t_47) {
    effort_1 = effort_4 + distance_of(trust_2);
  }
  const rest_Build_2 = effort_1;
  const cost_3 = (given_13 >= -Infinity) ? (given_13 > 0.0 ? given_13 : 0.0) : 1.0;
  const effort_5 = (cost_3 + weariness_3) * 0.020202707317519466;
  effort_1 = effort_5;
  const t_48 = (1.0 > trust_5);
  if (t_48) {
    effort_1 = effort_5 + distance_of(trust_5);
  }
  const effort_6 = effort_1;
  const effort_7 = (1.0 + weariness_4) * 0.020202707317519466;
  effort_1 = effort_7;
  const t_49 = (1.0 > trust_6);
  if (t_49) {
    effort_1 = effort_7 + distance_of(trust_6);
  }
  const effort_8 = effort_1;
  const cost_4 = (given_11 >= -Infinity) ? (given_11 > 0.0 ? given_11 : 0.0) : 1.0;
  const effort_9 = (cost_4 + weariness_5) * 0.020202707317519466;
  effort_1 = effort_9;
  const t_50 = (1.0 > trust_3);
  if (t_50) {
    effort_1 = effort_9 + distance_of(trust_3);
  }
  const effort_10 = effort_1;
  const effort_11 = (1.0 + weariness_6) * 0.020202707317519466;
  effort_1 = effort_11;
  const t_51 = (1.0 > trust_4);
  if (t_51) {
    effort_1 = effort_11 + distance_of(trust_4);
  }
  const effort_12 = effort_1;
  const runs_1 = Math.floor(3.0 - given_9 + (-1e-09)) + 1.0;
  const t_52 = runs_1 > 1.0 ? runs_1 : 1.0;
  const runs_2 = t_52 < 1000000000000.0 ? t_52 : 1000000000000.0;
  const further_1 = (runs_2 - 1.0) * effort_3;
  const miss_1 = (runs_2 > 1.0) ? further_1 : 0.0;
  const t_53 = (-3.0 - (-1.0) * given_9) / 3.0 + 1e-09;
  const runs_3 = Math.floor(t_53) + 1.0;
  const t_54 = runs_3 > 1.0 ? runs_3 : 1.0;
  const t_55 = Math.floor((90.0 - given_2) / 40.0 + (-1e-09));
  const runs_4 = t_55 + 1.0;
  const t_56 = runs_4 > 1.0 ? runs_4 : 1.0;
  const runs_5 = t_56 < 1000000000000.0 ? t_56 : 1000000000000.0;
  const further_2 = (runs_5 - 1.0) * effort_6;
  const miss_2 = (runs_5 > 1.0) ? further_2 : 0.0;
  const t_57 = Math.floor((110.0 - given_3) / 100.0 + (-1e-09));
  const runs_6 = t_57 + 1.0;
  const t_58 = runs_6 > 1.0 ? runs_6 : 1.0;
  const runs_7 = t_58 < 1000000000000.0 ? t_58 : 1000000000000.0;
  const further_3 = (runs_7 - 1.0) * effort_8;
  const miss_3 = (runs_7 > 1.0) ? further_3 : 0.0;
  const runs_8 = Math.floor(2.0 - given_12 + (-1e-09)) + 1.0;
  const t_59 = runs_8 > 1.0 ? runs_8 : 1.0;
  const runs_9 = t_59 < 1000000000000.0 ? t_59 : 1000000000000.0;
  const further_4 = (runs_9 - 1.0) * effort_10;
  const miss_4 = (runs_9 > 1.0) ? further_4 : 0.0;
  const t_60 = Math.floor((90.0 - given_1) / 45.0 + (-1e-09));
  const runs_10 = t_60 + 1.0;
  const t_61 = runs_10 > 1.0 ? runs_10 : 1.0;
  const runs_11 = t_61 < 1000000000000.0 ? t_61 : 1000000000000.0;
  const further_5 = (runs_11 - 1.0) * effort_1;
  const miss_5 = (runs_11 > 1.0) ? further_5 : 0.0;
  const t_62 = (-2.0 - (-1.0) * given_12) / 2.0 + 1e-09;
  const runs_12 = Math.floor(t_62) + 1.0;
  const t_63 = runs_12 > 1.0 ? runs_12 : 1.0;

  // The best way from what is true to each literal.
  const made_1 = effort_3 + miss_1;
  const gap_Wood_at_least_3_2 = made_1 < gap_Wood_at_least_3_1 ? made_1 : gap_Wood_at_least_3_1;
  const through_1 = rest_Build_2 + gap_Wood_at_least_3_2;
  const made_2 = effort_6 + miss_2;
  const made_3 = effort_8 + miss_3;
  const made_4 = effort_10 + miss_4;
  const gap_Berries_at_least_2_2 = made_4 < gap_Berries_at_least_2_1 ? made_4 : gap_Berries_at_least_2_1;
  const made_5 = effort_1 + gap_Berries_at_least_2_2 + miss_5;
  most_gain_1 = 0.0;
  all_gain_1 = 0.0;
  goal_1 = 0.0;
  pull_1 = Infinity;
  most_gain_2 = 0.0;
  all_gain_2 = 0.0;
  goal_2 = 0.0;
  pull_2 = Infinity;
  most_gain_3 = 0.0;
  all_gain_3 = 0.0;
  goal_3 = 0.0;
  pull_3 = Infinity;
  most_gain_4 = 0.0;
  all_gain_4 = 0.0;
  goal_4 = 0.0;
  pull_4 = Infinity;
  most_gain_5 = 0.0;
  all_gain_5 = 0.0;
  goal_5 = 0.0;
  pull_5 = Infinity;
  most_gain_6 = 0.0;
  all_gain_6 = 0.0;
  goal_6 = 0.0;
  pull_6 = Infinity;
  const t_64 = importance_TownGrows_1 > 0.0;
  const t_65 = t_64;
  if (t_65) {
    // The best way from each module to one goal.
    const t_66 = Infinity + miss_5;
    const rest_Eat_2 = effort_12 + (t_66 < Infinity ? t_66 : Infinity);
    rest_Eat_1 = rest_Eat_2;
    const offer_1 = rest_Eat_2 + fade_2;
    const want_Berries_at_least_2_1 = offer_1 < Infinity ? offer_1 : Infinity;
    const t_67 = want_Berries_at_least_2_1 + miss_4;
    const rest_Pick_2 = effort_10 + (t_67 < Infinity ? t_67 : Infinity);
    rest_Pick_1 = rest_Pick_2;
    const t_68 = Infinity + miss_3;
    const rest_Flee_2 = effort_8 + (t_68 < Infinity ? t_68 : Infinity);
    rest_Flee_1 = rest_Flee_2;
    const t_69 = Infinity + miss_2;
    const rest_Chat_2 = effort_6 + (t_69 < Infinity ? t_69 : Infinity);
    rest_Chat_1 = rest_Chat_2;
    rest_Build_1 = rest_Build_2;
    const offer_2 = rest_Build_2 + fade_1;
    const want_Wood_at_least_3_1 = offer_2 < Infinity ? offer_2 : Infinity;
    const t_70 = want_Wood_at_least_3_1 + miss_1;
    const rest_Chop_2 = effort_3 + (t_70 < Infinity ? t_70 : Infinity);
    rest_Chop_1 = rest_Chop_2;
  }
  const rest_Chop_3 = rest_Chop_1;
  const Chop_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Chop_1);
  const rest_Build_3 = rest_Build_1;
  const Build_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Build_1);
  const rest_Chat_3 = rest_Chat_1;
  const Chat_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Chat_1);
  const rest_Flee_3 = rest_Flee_1;
  const Flee_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Flee_1);
  const rest_Pick_3 = rest_Pick_1;
  const Pick_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Pick_1);
  const rest_Eat_3 = rest_Eat_1;
  const Eat_for_TownGrows_1 = importance_TownGrows_1 * chance_at(rest_Eat_1);
  if (t_65) {
    const start_1 = distance_of(importance_TownGrows_1);
    most_gain_1 = (Chop_for_TownGrows_1 > 0.0) ? Chop_for_TownGrows_1 : 0.0;
    goal_1 = 0.0;
    all_gain_1 = Chop_for_TownGrows_1;
    const t_71 = start_1 + rest_Chop_3;
    pull_1 = t_71 < Infinity ? t_71 : Infinity;
    most_gain_2 = (Build_for_TownGrows_1 > 0.0) ? Build_for_TownGrows_1 : 0.0;
    goal_2 = 0.0;
    all_gain_2 = Build_for_TownGrows_1;
    const t_72 = start_1 + rest_Build_3;
    pull_2 = t_72 < Infinity ? t_72 : Infinity;
    most_gain_3 = (Chat_for_TownGrows_1 > 0.0) ? Chat_for_TownGrows_1 : 0.0;
    goal_3 = 0.0;
    all_gain_3 = Chat_for_TownGrows_1;
    const t_73 = start_1 + rest_Chat_3;
    pull_3 = t_73 < Infinity ? t_73 : Infinity;
    most_gain_4 = (Flee_for_TownGrows_1 > 0.0) ? Flee_for_TownGrows_1 : 0.0;
    goal_4 = 0.0;
    all_gain_4 = Flee_for_TownGrows_1;
    const t_74 = start_1 + rest_Flee_3;
    pull_4 = t_74 < Infinity ? t_74 : Infinity;
    most_gain_5 = (Pick_for_TownGrows_1 > 0.0) ? Pick_for_TownGrows_1 : 0.0;
    goal_5 = 0.0;
    all_gain_5 = Pick_for_TownGrows_1;
    const t_75 = start_1 + rest_Pick_3;
    pull_5 = t_75 < Infinity ? t_75 : Infinity;
    most_gain_6 = (Eat_for_TownGrows_1 > 0.0) ? Eat_for_TownGrows_1 : 0.0;
    goal_6 = 0.0;
    all_gain_6 = Eat_for_TownGrows_1;
    const t_76 = start_1 + rest_Eat_3;
    pull_6 = t_76 < Infinity ? t_76 : Infinity;
  }
  const t_77 = importance_Not_Lonely_1 > 0.0;
  const t_78 = t_77;
  if (t_78) {
    // The best way from each module to one goal.
    const t_79 = Infinity + miss_5;
    const rest_Eat_4 = effort_12 + (t_79 < Infinity ? t_79 : Infinity);
    rest_Eat_1 = rest_Eat_4;
    const offer_3 = rest_Eat_4 + fade_2;
    const want_Berries_at_least_2_2 = offer_3 < Infinity ? offer_3 : Infinity;
    const t_80 = want_Berries_at_least_2_2 + miss_4;
    const rest_Pick_4 = effort_10 + (t_80 < Infinity ? t_80 : Infinity);
    rest_Pick_1 = rest_Pick_4;
    const t_81 = Infinity + miss_3;
    const rest_Flee_4 = effort_8 + (t_81 < Infinity ? t_81 : Infinity);
    rest_Flee_1 = rest_Flee_4;
    const rest_Chat_4 = effort_6 + (miss_2 < Infinity ? miss_2 : Infinity);
    rest_Chat_1 = rest_Chat_4;
    const rest_Build_4 = rest_Build_2 + Infinity;
    rest_Build_1 = rest_Build_4;
    const offer_4 = rest_Build_4 + fade_1;
    const want_Wood_at_least_3_2 = offer_4 < Infinity ? offer_4 : Infinity;
    const t_82 = want_Wood_at_least_3_2 + miss_1;
    const rest_Chop_4 = effort_3 + (t_82 < Infinity ? t_82 : Infinity);
    rest_Chop_1 = rest_Chop_4;
  }
  const rest_Chop_5 = rest_Chop_1;
  const Chop_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Chop_1);
  const rest_Build_5 = rest_Build_1;
  const Build_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Build_1);
  const rest_Chat_5 = rest_Chat_1;
  const Chat_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Chat_1);
  const rest_Flee_5 = rest_Flee_1;
  const Flee_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Flee_1);
  const rest_Pick_5 = rest_Pick_1;
  const Pick_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Pick_1);
  const rest_Eat_5 = rest_Eat_1;
  const Eat_for_Not_Lonely_1 = importance_Not_Lonely_1 * chance_at(rest_Eat_1);
  if (t_78) {
    const start_2 = distance_of(importance_Not_Lonely_1);
    const gain_1 = Chop_for_Not_Lonely_1 > 0.0 ? Chop_for_Not_Lonely_1 : 0.0;
    const best_1 = gain_1 > most_gain_1 * 1.000000001;
    most_gain_1 = best_1 ? gain_1 : most_gain_1;
    goal_1 = best_1 ? 1.0 : goal_1;
    all_gain_1 = all_gain_1 + gain_1;
    const t_83 = start_2 + rest_Chop_5;
    pull_1 = t_83 < pull_1 ? t_83 : pull_1;
    const gain_2 = Build_for_Not_Lonely_1 > 0.0 ? Build_for_Not_Lonely_1 : 0.0;
    const best_2 = gain_2 > most_gain_2 * 1.000000001;
    most_gain_2 = best_2 ? gain_2 : most_gain_2;
    goal_2 = best_2 ? 1.0 : goal_2;
    all_gain_2 = all_gain_2 + gain_2;
    const t_84 = start_2 + rest_Build_5;
    pull_2 = t_84 < pull_2 ? t_84 : pull_2;
    const gain_3 = Chat_for_Not_Lonely_1 > 0.0 ? Chat_for_Not_Lonely_1 : 0.0;
    const best_3 = gain_3 > most_gain_3 * 1.000000001;
    most_gain_3 = best_3 ? gain_3 : most_gain_3;
    goal_3 = best_3 ? 1.0 : goal_3;
    all_gain_3 = all_gain_3 + gain_3;
    const t_85 = start_2 + rest_Chat_5;
    pull_3 = t_85 < pull_3 ? t_85 : pull_3;
    const gain_4 = Flee_for_Not_Lonely_1 > 0.0 ? Flee_for_Not_Lonely_1 : 0.0;
    const best_4 = gain_4 > most_gain_4 * 1.000000001;
    most_gain_4 = best_4 ? gain_4 : most_gain_4;
    goal_4 = best_4 ? 1.0 : goal_4;
    all_gain_4 = all_gain_4 + gain_4;
    const t_86 = start_2 + rest_Flee_5;
    pull_4 = t_86 < pull_4 ? t_86 : pull_4;
    const gain_5 = Pick_for_Not_Lonely_1 > 0.0 ? Pick_for_Not_Lonely_1 : 0.0;
    const best_5 = gain_5 > most_gain_5 * 1.000000001;
    most_gain_5 = best_5 ? gain_5 : most_gain_5;
    goal_5 = best_5 ? 1.0 : goal_5;
    all_gain_5 = all_gain_5 + gain_5;
    const t_87 = start_2 + rest_Pick_5;
    pull_5 = t_87 < pull_5 ? t_87 : pull_5;
    const gain_6 = Eat_for_Not_Lonely_1 > 0.0 ? Eat_for_Not_Lonely_1 : 0.0;
    const best_6 = gain_6 > most_gain_6 * 1.000000001;
    most_gain_6 = best_6 ? gain_6 : most_gain_6;
    goal_6 = best_6 ? 1.0 : goal_6;
    all_gain_6 = all_gain_6 + gain_6;
    const t_88 = start_2 + rest_Eat_5;
    pull_6 = t_88 < pull_6 ? t_88 : pull_6;
  }
  const t_89 = importance_Not_InDanger_1 > 0.0;
  const t_90 = t_89;
  if (t_90) {
    // The best way from each module to one goal.
    const t_91 = Infinity + miss_5;
    const rest_Eat_6 = effort_12 + (t_91 < Infinity ? t_91 : Infinity);
    rest_Eat_1 = rest_Eat_6;
    const offer_5 = rest_Eat_6 + fade_2;
    const want_Berries_at_least_2_3 = offer_5 < Infinity ? offer_5 : Infinity;
    const t_92 = want_Berries_at_least_2_3 + miss_4;
    const rest_Pick_6 = effort_10 + (t_92 < Infinity ? t_92 : Infinity);
    rest_Pick_1 = rest_Pick_6;
    const rest_Flee_6 = effort_8 + (miss_3 < Infinity ? miss_3 : Infinity);
    rest_Flee_1 = rest_Flee_6;
    const t_93 = Infinity + miss_2;
    const rest_Chat_6 = effort_6 + (t_93 < Infinity ? t_93 : Infinity);
    rest_Chat_1 = rest_Chat_6;
    const rest_Build_6 = rest_Build_2 + Infinity;
    rest_Build_1 = rest_Build_6;
    const offer_6 = rest_Build_6 + fade_1;
    const want_Wood_at_least_3_3 = offer_6 < Infinity ? offer_6 : Infinity;
    const t_94 = want_Wood_at_least_3_3 + miss_1;
    const rest_Chop_6 = effort_3 + (t_94 < Infinity ? t_94 : Infinity);
    rest_Chop_1 = rest_Chop_6;
  }
  const rest_Chop_7 = rest_Chop_1;
  const Chop_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Chop_1);
  const rest_Build_7 = rest_Build_1;
  const Build_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Build_1);
  const rest_Chat_7 = rest_Chat_1;
  const Chat_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Chat_1);
  const rest_Flee_7 = rest_Flee_1;
  const Flee_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Flee_1);
  const rest_Pick_7 = rest_Pick_1;
  const Pick_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Pick_1);
  const rest_Eat_7 = rest_Eat_1;
  const Eat_for_Not_InDanger_1 = importance_Not_InDanger_1 * chance_at(rest_Eat_1);
  if (t_90) {
    const start_3 = distance_of(importance_Not_InDanger_1);
    const gain_7 = Chop_for_Not_InDanger_1 > 0.0 ? Chop_for_Not_InDanger_1 : 0.0;
    const best_7 = gain_7 > most_gain_1 * 1.000000001;
    most_gain_1 = best_7 ? gain_7 : most_gain_1;
    goal_1 = best_7 ? 2.0 : goal_1;
    all_gain_1 = all_gain_1 + gain_7;
    const t_95 = start_3 + rest_Chop_7;
    pull_1 = t_95 < pull_1 ? t_95 : pull_1;
    const gain_8 = Build_for_Not_InDanger_1 > 0.0 ? Build_for_Not_InDanger_1 : 0.0;
    const best_8 = gain_8 > most_gain_2 * 1.000000001;
    most_gain_2 = best_8 ? gain_8 : most_gain_2;
    goal_2 = best_8 ? 2.0 : goal_2;
    all_gain_2 = all_gain_2 + gain_8;
    const t_96 = start_3 + rest_Build_7;
    pull_2 = t_96 < pull_2 ? t_96 : pull_2;
    const gain_9 = Chat_for_Not_InDanger_1 > 0.0 ? Chat_for_Not_InDanger_1 : 0.0;
    const best_9 = gain_9 > most_gain_3 * 1.000000001;
    most_gain_3 = best_9 ? gain_9 : most_gain_3;
    goal_3 = best_9 ? 2.0 : goal_3;
    all_gain_3 = all_gain_3 + gain_9;
    const t_97 = start_3 + rest_Chat_7;
    pull_3 = t_97 < pull_3 ? t_97 : pull_3;
    const gain_10 = Flee_for_Not_InDanger_1 > 0.0 ? Flee_for_Not_InDanger_1 : 0.0;
    const best_10 = gain_10 > most_gain_4 * 1.000000001;
    most_gain_4 = best_10 ? gain_10 : most_gain_4;
    goal_4 = best_10 ? 2.0 : goal_4;
    all_gain_4 = all_gain_4 + gain_10;
    const t_98 = start_3 + rest_Flee_7;
    pull_4 = t_98 < pull_4 ? t_98 : pull_4;
    const gain_11 = Pick_for_Not_InDanger_1 > 0.0 ? Pick_for_Not_InDanger_1 : 0.0;
    const best_11 = gain_11 > most_gain_5 * 1.000000001;
    most_gain_5 = best_11 ? gain_11 : most_gain_5;
    goal_5 = best_11 ? 2.0 : goal_5;
    all_gain_5 = all_gain_5 + gain_11;
    const t_99 = start_3 + rest_Pick_7;
    pull_5 = t_99 < pull_5 ? t_99 : pull_5;
    const gain_12 = Eat_for_Not_InDanger_1 > 0.0 ? Eat_for_Not_InDanger_1 : 0.0;
    const best_12 = gain_12 > most_gain_6 * 1.000000001;
    most_gain_6 = best_12 ? gain_12 : most_gain_6;
    goal_6 = best_12 ? 2.0 : goal_6;
    all_gain_6 = all_gain_6 + gain_12;
    const t_100 = start_3 + rest_Eat_7;
    pull_6 = t_100 < pull_6 ? t_100 : pull_6;
  }
  const t_101 = importance_Not_Hungry_1 > 0.0;
  const t_102 = t_101;
  if (t_102) {
    // The best way from each module to one goal.
    const rest_Eat_8 = effort_12 + (miss_5 < Infinity ? miss_5 : Infinity);
    rest_Eat_1 = rest_Eat_8;
    const offer_7 = rest_Eat_8 + fade_2;
    const want_Berries_at_least_2_4 = offer_7 < Infinity ? offer_7 : Infinity;
    const t_103 = want_Berries_at_least_2_4 + miss_4;
    const rest_Pick_8 = effort_10 + (t_103 < Infinity ? t_103 : Infinity);
    rest_Pick_1 = rest_Pick_8;
    const t_104 = Infinity + miss_3;
    const rest_Flee_8 = effort_8 + (t_104 < Infinity ? t_104 : Infinity);
    rest_Flee_1 = rest_Flee_8;
    const t_105 = Infinity + miss_2;
    const rest_Chat_8 = effort_6 + (t_105 < Infinity ? t_105 : Infinity);
    rest_Chat_1 = rest_Chat_8;
    const rest_Build_8 = rest_Build_2 + Infinity;
    rest_Build_1 = rest_Build_8;
    const offer_8 = rest_Build_8 + fade_1;
    const want_Wood_at_least_3_4 = offer_8 < Infinity ? offer_8 : Infinity;
    const t_106 = want_Wood_at_least_3_4 + miss_1;
    const rest_Chop_8 = effort_3 + (t_106 < Infinity ? t_106 : Infinity);
    rest_Chop_1 = rest_Chop_8;
  }
  const rest_Chop_9 = rest_Chop_1;
  const Chop_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Chop_1);
  const rest_Build_9 = rest_Build_1;
  const Build_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Build_1);
  const rest_Chat_9 = rest_Chat_1;
  const Chat_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Chat_1);
  const rest_Flee_9 = rest_Flee_1;
  const Flee_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Flee_1);
  const rest_Pick_9 = rest_Pick_1;
  const Pick_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Pick_1);
  const rest_Eat_9 = rest_Eat_1;
  const Eat_for_Not_Hungry_1 = importance_Not_Hungry_1 * chance_at(rest_Eat_1);
  if (t_102) {
    const start_4 = distance_of(importance_Not_Hungry_1);
    const gain_13 = Chop_for_Not_Hungry_1 > 0.0 ? Chop_for_Not_Hungry_1 : 0.0;
    const best_13 = gain_13 > most_gain_1 * 1.000000001;
    most_gain_1 = best_13 ? gain_13 : most_gain_1;
    goal_1 = best_13 ? 3.0 : goal_1;
    all_gain_1 = all_gain_1 + gain_13;
    const t_107 = start_4 + rest_Chop_9;
    pull_1 = t_107 < pull_1 ? t_107 : pull_1;
    const gain_14 = Build_for_Not_Hungry_1 > 0.0 ? Build_for_Not_Hungry_1 : 0.0;
    const best_14 = gain_14 > most_gain_2 * 1.000000001;
    most_gain_2 = best_14 ? gain_14 : most_gain_2;
    goal_2 = best_14 ? 3.0 : goal_2;
    all_gain_2 = all_gain_2 + gain_14;
    const t_108 = start_4 + rest_Build_9;
    pull_2 = t_108 < pull_2 ? t_108 : pull_2;
    const gain_15 = Chat_for_Not_Hungry_1 > 0.0 ? Chat_for_Not_Hungry_1 : 0.0;
    const best_15 = gain_15 > most_gain_3 * 1.000000001;
    most_gain_3 = best_15 ? gain_15 : most_gain_3;
    goal_3 = best_15 ? 3.0 : goal_3;
    all_gain_3 = all_gain_3 + gain_15;
    const t_109 = start_4 + rest_Chat_9;
    pull_3 = t_109 < pull_3 ? t_109 : pull_3;
    const gain_16 = Flee_for_Not_Hungry_1 > 0.0 ? Flee_for_Not_Hungry_1 : 0.0;
    const best_16 = gain_16 > most_gain_4 * 1.000000001;
    most_gain_4 = best_16 ? gain_16 : most_gain_4;
    goal_4 = best_16 ? 3.0 : goal_4;
    all_gain_4 = all_gain_4 + gain_16;
    const t_110 = start_4 + rest_Flee_9;
    pull_4 = t_110 < pull_4 ? t_110 : pull_4;
    const gain_17 = Pick_for_Not_Hungry_1 > 0.0 ? Pick_for_Not_Hungry_1 : 0.0;
    const best_17 = gain_17 > most_gain_5 * 1.000000001;
    most_gain_5 = best_17 ? gain_17 : most_gain_5;
    goal_5 = best_17 ? 3.0 : goal_5;
    all_gain_5 = all_gain_5 + gain_17;
    const t_111 = start_4 + rest_Pick_9;
    pull_5 = t_111 < pull_5 ? t_111 : pull_5;
    const gain_18 = Eat_for_Not_Hungry_1 > 0.0 ? Eat_for_Not_Hungry_1 : 0.0;
    const best_18 = gain_18 > most_gain_6 * 1.000000001;
    most_gain_6 = best_18 ? gain_18 : most_gain_6;
    goal_6 = best_18 ? 3.0 : goal_6;
    all_gain_6 = all_gain_6 + gain_18;
    const t_112 = start_4 + rest_Eat_9;
    pull_6 = t_112 < pull_6 ? t_112 : pull_6;
  }

  // Activation: the strongest goal in full, and a little of the others.
  const t_113 = 0.01 * most_gain_1 / all_gain_1;
  const total_Chop_1 = most_gain_1 + (t_113 > 0.0 ? t_113 : 0.0) * (all_gain_1 - most_gain_1);
  const t_114 = 0.01 * most_gain_2 / all_gain_2;
  const total_Build_1 = most_gain_2 + (t_114 > 0.0 ? t_114 : 0.0) * (all_gain_2 - most_gain_2);
  const t_115 = 0.01 * most_gain_3 / all_gain_3;
  const total_Chat_1 = most_gain_3 + (t_115 > 0.0 ? t_115 : 0.0) * (all_gain_3 - most_gain_3);
  const t_116 = 0.01 * most_gain_4 / all_gain_4;
  const total_Flee_1 = most_gain_4 + (t_116 > 0.0 ? t_116 : 0.0) * (all_gain_4 - most_gain_4);
  const t_117 = 0.01 * most_gain_5 / all_gain_5;
  const total_Pick_1 = most_gain_5 + (t_117 > 0.0 ? t_117 : 0.0) * (all_gain_5 - most_gain_5);
  const t_118 = 0.01 * most_gain_6 / all_gain_6;
  const total_Eat_1 = most_gain_6 + (t_118 > 0.0 ? t_118 : 0.0) * (all_gain_6 - most_gain_6);
  const goal_7 = goal_1;
  const goal_8 = goal_2;
  const goal_9 = goal_3;
  const goal_10 = goal_4;
  const goal_11 = goal_5;
  const goal_12 = goal_6;

  // Which step of a way goes first.
  const length_1 = pull_2 + gap_Wood_at_least_3_2;
  const t_119 = 0.08081082927007786 + gap_Wood_at_least_3_2;
  const own_1 = 0.1 * (0.0004081493829573546 / t_119) - length_1;
  const top_1 = own_1 > -Infinity ? own_1 : -Infinity;
  const length_2 = pull_6 + gap_Berries_at_least_2_2;
  const t_120 = 0.08081082927007786 + gap_Berries_at_least_2_2;
  const own_2 = 0.1 * (0.0004081493829573546 / t_120) - length_2;
  const top_2 = own_2 > -Infinity ? own_2 : -Infinity;
  const t_121 = ((own_1 >= top_1) ? -Infinity : top_1) + length_1;
  const delay_2 = t_121 > 0.0 ? t_121 : 0.0;
  const t_122 = (Infinity > (made_1 < Infinity ? made_1 : Infinity)) ? 0.0 : 0.20202707317519467;
  const t_123 = 0.0050506768293798665 + t_122;
  const likelihood_1 = ((t_54 < 1000000000000.0 ? t_54 : 1000000000000.0) > 1.0) ? 0.0 : truth_Wood_at_least_3_1;
  const effort_13 = rest_Build_2 * 1.0001 + (delay_2 < t_123 ? delay_2 : t_123) * likelihood_1;
  const t_124 = ((own_2 >= top_2) ? -Infinity : top_2) + length_2;
  const delay_3 = t_124 > 0.0 ? t_124 : 0.0;
  const t_125 = (Infinity > (made_4 < Infinity ? made_4 : Infinity)) ? 0.0 : 0.20202707317519467;
  const t_126 = 0.0050506768293798665 + t_125;
  const likelihood_2 = ((t_63 < 1000000000000.0 ? t_63 : 1000000000000.0) > 1.0) ? 0.0 : truth_Berries_at_least_2_1;
  const effort_14 = effort_1 * 1.0001 + (delay_3 < t_126 ? delay_3 : t_126) * likelihood_2;
  const t_127 = distance_of(importance_Not_Hungry_1) + miss_5;
  const rest_1 = effort_14 + (t_127 < Infinity ? t_127 : Infinity);
  const offer_9 = rest_1 + fade_2;
  const t_128 = (offer_9 < Infinity ? offer_9 : Infinity) + miss_4;
  const t_129 = distance_of(importance_Not_InDanger_1) + miss_3;
  const t_130 = distance_of(importance_Not_Lonely_1) + miss_2;
  const rest_2 = effort_13 + distance_of(importance_TownGrows_1);
  const offer_10 = rest_2 + fade_1;
  const t_131 = (offer_10 < Infinity ? offer_10 : Infinity) + miss_1;

  // Who passes its threshold, and what it bids.
  const delay_4 = effort_3 * 1.0001 + (t_131 < Infinity ? t_131 : Infinity) - pull_1;
  const delay_5 = (delay_4 > 0.0 ? delay_4 : 0.0) + 0.0010101353658759733 * weariness_1;
  delay_1 = delay_5;
  if (t_46) {
    delay_1 = delay_5 + 0.005 * distance_of(trust_1);
  }
  const t_132 = 1.0 + 0.15 * held_Chop_1;
  const bid_7 = total_Chop_1 * chance_at(delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) * t_132;
  bid_1 = (total_Chop_1 > 0.0) ? (bid_7 > 1e-300 ? bid_7 : 1e-300) : -1.0;
  state[1] = 0.0;
  const delay_6 = rest_2 - pull_2;
  const delay_7 = (delay_6 > 0.0 ? delay_6 : 0.0) + 0.0010101353658759733 * weariness_2;
  delay_1 = delay_7;
  if (t_47) {
    delay_1 = delay_7 + 0.005 * distance_of(trust_2);
  }
  const value_3 = (truth_Wood_at_least_3_1 > 1e-09) ? total_Build_1 * truth_Wood_at_least_3_1 : 0.0;
  const t_133 = chance_at((delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) + (t_37 ? gap_Wood_at_least_3_2 : gap_Wood_at_least_3_1));
  const bid_8 = total_Build_1 * t_133 * (1.0 + 0.15 * held_Build_1);
  bid_2 = (value_3 > 0.0) ? (bid_8 > 1e-300 ? bid_8 : 1e-300) : -1.0;
  state[2] = 0.0;
  const delay_8 = effort_6 * 1.0001 + (t_130 < Infinity ? t_130 : Infinity) - pull_3;
  const delay_9 = (delay_8 > 0.0 ? delay_8 : 0.0) + 0.0010101353658759733 * weariness_3;
  delay_1 = delay_9;
  if (t_48) {
    delay_1 = delay_9 + 0.005 * distance_of(trust_5);
  }
  const t_134 = 1.0 + 0.15 * held_Chat_1;
  const bid_9 = total_Chat_1 * chance_at(delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) * t_134;
  bid_5 = (total_Chat_1 > 0.0) ? (bid_9 > 1e-300 ? bid_9 : 1e-300) : -1.0;
  state[5] = 0.0;
  const delay_10 = effort_8 * 1.0001 + (t_129 < Infinity ? t_129 : Infinity) - pull_4;
  const delay_11 = (delay_10 > 0.0 ? delay_10 : 0.0) + 0.0010101353658759733 * weariness_4;
  delay_1 = delay_11;
  if (t_49) {
    delay_1 = delay_11 + 0.005 * distance_of(trust_6);
  }
  const t_135 = 1.0 + 0.15 * held_Flee_1;
  const bid_10 = total_Flee_1 * chance_at(delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) * t_135;
  bid_6 = (total_Flee_1 > 0.0) ? (bid_10 > 1e-300 ? bid_10 : 1e-300) : -1.0;
  state[6] = 0.0;
  const delay_12 = effort_10 * 1.0001 + (t_128 < Infinity ? t_128 : Infinity) - pull_5;
  const delay_13 = (delay_12 > 0.0 ? delay_12 : 0.0) + 0.0010101353658759733 * weariness_5;
  delay_1 = delay_13;
  if (t_50) {
    delay_1 = delay_13 + 0.005 * distance_of(trust_3);
  }
  const t_136 = 1.0 + 0.15 * held_Pick_1;
  const bid_11 = total_Pick_1 * chance_at(delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) * t_136;
  bid_3 = (total_Pick_1 > 0.0) ? (bid_11 > 1e-300 ? bid_11 : 1e-300) : -1.0;
  state[3] = 0.0;
  const delay_14 = rest_1 - pull_6;
  const delay_15 = (delay_14 > 0.0 ? delay_14 : 0.0) + 0.0010101353658759733 * weariness_6;
  delay_1 = delay_15;
  if (t_51) {
    delay_1 = delay_15 + 0.005 * distance_of(trust_4);
  }
  const value_4 = (truth_Berries_at_least_2_1 > 1e-09) ? total_Eat_1 * truth_Berries_at_least_2_1 : 0.0;
  const t_137 = chance_at((delay_1 < 2.0202707317519466 ? delay_1 : 2.0202707317519466) + (t_42 ? gap_Berries_at_least_2_2 : gap_Berries_at_least_2_1));
  const bid_12 = total_Eat_1 * t_137 * (1.0 + 0.15 * held_Eat_1);
  bid_4 = (value_4 > 0.0) ? (bid_12 > 1e-300 ? bid_12 : 1e-300) : -1.0;
  state[4] = 0.0;

  // Whether each goal has come nearer.
  const peak_1 = state[37];
  const pressure_1 = importance_TownGrows_1 * (1.0 - 0.75 * truth_TownGrows_1);
  const relieved_1 = 0.5 * peak_1 > pressure_1;
  state[37] = relieved_1 ? pressure_1 : (pressure_1 > peak_1 ? pressure_1 : peak_1);
  const distance_1 = t_64 ? (through_1 < Infinity ? through_1 : Infinity) : Infinity;
  const nearest_1 = state[33];
  const t_138 = (nearest_1 > distance_1 + 0.0050506768293798665) ? 1.0 : 0.0;
  const t_139 = (relieved_1 ? 1.0 : t_138) > 0.0;
  state[33] = t_139 ? distance_1 : nearest_1;
  if (t_139) {
    const forgiven_1 = t_139 ? 1.0 : -1.0;
    const pursued_7 = state[27];
    const t_140 = pursued_7 === forgiven_1;
    state[21] = t_140 ? 0.0 : weariness_8;
    state[27] = t_140 ? 0.0 : pursued_7;
    const pursued_8 = state[28];
    const t_141 = pursued_8 === forgiven_1;
    state[22] = t_141 ? 0.0 : weariness_9;
    state[28] = t_141 ? 0.0 : pursued_8;
    const pursued_9 = state[29];
    const t_142 = pursued_9 === forgiven_1;
    state[23] = t_142 ? 0.0 : weariness_12;
    state[29] = t_142 ? 0.0 : pursued_9;
    const pursued_10 = state[30];
    const t_143 = pursued_10 === forgiven_1;
    state[24] = t_143 ? 0.0 : weariness_13;
    state[30] = t_143 ? 0.0 : pursued_10;
    const pursued_11 = state[31];
    const t_144 = pursued_11 === forgiven_1;
    state[25] = t_144 ? 0.0 : weariness_10;
    state[31] = t_144 ? 0.0 : pursued_11;
    const pursued_12 = state[32];
    const t_145 = pursued_12 === forgiven_1;
    state[26] = t_145 ? 0.0 : weariness_11;
    state[32] = t_145 ? 0.0 : pursued_12;
  }
  const peak_2 = state[38];
  const pressure_2 = importance_Not_Lonely_1 * (1.0 - 0.75 * truth_Not_Lonely_1);
  const relieved_2 = 0.5 * peak_2 > pressure_2;
  state[38] = relieved_2 ? pressure_2 : (pressure_2 > peak_2 ? pressure_2 : peak_2);
  const distance_2 = t_77 ? (made_2 < Infinity ? made_2 : Infinity) : Infinity;
  const nearest_2 = state[34];
  const t_146 = (nearest_2 > distance_2 + 0.0050506768293798665) ? 1.0 : 0.0;
  const t_147 = (relieved_2 ? 1.0 : t_146) > 0.0;
  state[34] = t_147 ? distance_2 : nearest_2;
  if (t_147) {
    const forgiven_2 = t_147 ? 2.0 : -1.0;
    const pursued_13 = state[27];
    const t_148 = pursued_13 === forgiven_2;
    state[21] = t_148 ? 0.0 : state[21];
    state[27] = t_148 ? 0.0 : pursued_13;
    const pursued_14 = state[28];
    const t_149 = pursued_14 === forgiven_2;
    state[22] = t_149 ? 0.0 : state[22];
    state[28] = t_149 ? 0.0 : pursued_14;
    const pursued_15 = state[29];
    const t_150 = pursued_15 === forgiven_2;
    state[23] = t_150 ? 0.0 : state[23];
    state[29] = t_150 ? 0.0 : pursued_15;
    const pursued_16 = state[30];
    const t_151 = pursued_16 === forgiven_2;
    state[24] = t_151 ? 0.0 : state[24];
    state[30] = t_151 ? 0.0 : pursued_16;
    const pursued_17 = state[31];
    const t_152 = pursued_17 === forgiven_2;
    state[25] = t_152 ? 0.0 : state[25];
    state[31] = t_152 ? 0.0 : pursued_17;
    const pursued_18 = state[32];
    const t_153 = pursued_18 === forgiven_2;
    state[26] = t_153 ? 0.0 : state[26];
    state[32] = t_153 ? 0.0 : pursued_18;
  }
  const peak_3 = state[39];
  const pressure_3 = importance_Not_InDanger_1 * (1.0 - 0.75 * truth_Not_InDanger_1);
  const relieved_3 = 0.5 * peak_3 > pressure_3;
  state[39] = relieved_3 ? pressure_3 : (pressure_3 > peak_3 ? pressure_3 : peak_3);
  const distance_3 = t_89 ? (made_3 < Infinity ? made_3 : Infinity) : Infinity;
  const nearest_3 = state[35];
  const t_154 = (nearest_3 > distance_3 + 0.0050506768293798665) ? 1.0 : 0.0;
  const t_155 = (relieved_3 ? 1.0 : t_154) > 0.0;
  state[35] = t_155 ? distance_3 : nearest_3;
  if (t_155) {
    const forgiven_3 = t_155 ? 3.0 : -1.0;
    const pursued_19 = state[27];
    const t_156 = pursued_19 === forgiven_3;
    state[21] = t_156 ? 0.0 : state[21];
    state[27] = t_156 ? 0.0 : pursued_19;
    const pursued_20 = state[28];
    const t_157 = pursued_20 === forgiven_3;
    state[22] = t_157 ? 0.0 : state[22];
    state[28] = t_157 ? 0.0 : pursued_20;
    const pursued_21 = state[29];
    const t_158 = pursued_21 === forgiven_3;
    state[23] = t_158 ? 0.0 : state[23];
    state[29] = t_158 ? 0.0 : pursued_21;
    const pursued_22 = state[30];
    const t_159 = pursued_22 === forgiven_3;
    state[24] = t_159 ? 0.0 : state[24];
    state[30] = t_159 ? 0.0 : pursued_22;
    const pursued_23 = state[31];
    const t_160 = pursued_23 === forgiven_3;
    state[25] = t_160 ? 0.0 : state[25];
    state[31] = t_160 ? 0.0 : pursued_23;
    const pursued_24 = state[32];
    const t_161 = pursued_24 === forgiven_3;
    state[26] = t_161 ? 0.0 : state[26];
    state[32] = t_161 ? 0.0 : pursued_24;
  }
  const peak_4 = state[40];
  const pressure_4 = importance_Not_Hungry_1 * (1.0 - 0.75 * truth_Not_Hungry_1);
  const relieved_4 = 0.5 * peak_4 > pressure_4;
  state[40] = relieved_4 ? pressure_4 : (pressure_4 > peak_4 ? pressure_4 : peak_4);
  const distance_4 = t_101 ? (made_5 < Infinity ? made_5 : Infinity) : Infinity;
  const nearest_4 = state[36];
  const t_162 = (nearest_4 > distance_4 + 0.0050506768293798665) ? 1.0 : 0.0;
  const t_163 = (relieved_4 ? 1.0 : t_162) > 0.0;
  state[36] = t_163 ? distance_4 : nearest_4;
  if (t_163) {
    const forgiven_4 = t_163 ? 4.0 : -1.0;
    const pursued_25 = state[27];
    const t_164 = pursued_25 === forgiven_4;
    state[21] = t_164 ? 0.0 : state[21];
    state[27] = t_164 ? 0.0 : pursued_25;
    const pursued_26 = state[28];
    const t_165 = pursued_26 === forgiven_4;
    state[22] = t_165 ? 0.0 : state[22];
    state[28] = t_165 ? 0.0 : pursued_26;
    const pursued_27 = state[29];
    const t_166 = pursued_27 === forgiven_4;
    state[23] = t_166 ? 0.0 : state[23];
    state[29] = t_166 ? 0.0 : pursued_27;
    const pursued_28 = state[30];
    const t_167 = pursued_28 === forgiven_4;
    state[24] = t_167 ? 0.0 : state[24];
    state[30] = t_167 ? 0.0 : pursued_28;
    const pursued_29 = state[31];
    const t_168 = pursued_29 === forgiven_4;
    state[25] = t_168 ? 0.0 : state[25];
    state[31] = t_168 ? 0.0 : pursued_29;
    const pursued_30 = state[32];
    const t_169 = pursued_30 === forgiven_4;
    state[26] = t_169 ? 0.0 : state[26];
    state[32] = t_169 ? 0.0 : pursued_30;
  }

  // The highest bid takes its resources, and then the next.
  winner_1 = -1.0;
  for (let rounds_1 = 0; rounds_1 < 7; rounds_1++) {
    const ceiling_1 = (left_1 >= 0.999999999) ? Infinity : -1.0;
    const bid_13 = (winner_1 === 0.0) ? -2.0 : (bid_1 < ceiling_1 ? bid_1 : ceiling_1);
    bid_1 = bid_13;
    const best_19 = -1.0 > bid_13 ? -1.0 : bid_13;
    const bid_14 = (winner_1 === 1.0) ? -2.0 : (bid_2 < ceiling_1 ? bid_2 : ceiling_1);
    bid_2 = bid_14;
    const best_20 = best_19 > bid_14 ? best_19 : bid_14;
    const bid_15 = (winner_1 === 2.0) ? -2.0 : (bid_3 < ceiling_1 ? bid_3 : ceiling_1);
    bid_3 = bid_15;
    const best_21 = best_20 > bid_15 ? best_20 : bid_15;
    const bid_16 = (winner_1 === 3.0) ? -2.0 : (bid_4 < ceiling_1 ? bid_4 : ceiling_1);
    bid_4 = bid_16;
    const best_22 = best_21 > bid_16 ? best_21 : bid_16;
    const bid_17 = (winner_1 === 4.0) ? -2.0 : (bid_5 < ceiling_1 ? bid_5 : ceiling_1);
    bid_5 = bid_17;
    const best_23 = best_22 > bid_17 ? best_22 : bid_17;
    const bid_18 = (winner_1 === 5.0) ? -2.0 : (bid_6 < ceiling_1 ? bid_6 : ceiling_1);
    bid_6 = bid_18;
    const best_24 = best_23 > bid_18 ? best_23 : bid_18;
    if ((rounds_1 === 6) || (!(best_24 > 0.0))) {
      break;
    }
    const choice_3 = best_24 * 0.999999999;
    const tying_1 = choice_3 > 0.0 ? choice_3 : 0.0;
    const ties_1 = bid_18 >= tying_1;
    const ties_2 = bid_17 >= tying_1;
    const winner_2 = ties_2 ? 4.0 : (ties_1 ? 5.0 : -1.0);
    const claim_1 = ties_2 ? 0.0 : (ties_1 ? 0.0 : -1.0);
    const ties_3 = bid_16 >= tying_1;
    const ties_4 = bid_15 >= tying_1;
    const winner_3 = ties_4 ? 2.0 : (ties_3 ? 3.0 : winner_2);
    const claim_2 = ties_4 ? 0.0 : (ties_3 ? 0.0 : claim_1);
    const ties_5 = bid_14 >= tying_1;
    const ties_6 = bid_13 >= tying_1;
    winner_1 = ties_6 ? 0.0 : (ties_5 ? 1.0 : winner_3);
    const won_1 = (ties_6 ? 0.0 : (ties_5 ? 0.0 : claim_2)) === 0.0;
    left_1 = left_1 - (won_1 ? 1.0 : 0.0);
    state[0] = won_1 ? 0.0 : state[0];
  }
  const held_Chop_2 = (bid_1 === -2.0) ? 1.0 : 0.0;
  state[1] = held_Chop_2;
  const held_Build_2 = (bid_2 === -2.0) ? 1.0 : 0.0;
  state[2] = held_Build_2;
  const held_Pick_2 = (bid_3 === -2.0) ? 1.0 : 0.0;
  state[3] = held_Pick_2;
  const held_Eat_2 = (bid_4 === -2.0) ? 1.0 : 0.0;
  state[4] = held_Eat_2;
  const held_Chat_2 = (bid_5 === -2.0) ? 1.0 : 0.0;
  state[5] = held_Chat_2;
  const held_Flee_2 = (bid_6 === -2.0) ? 1.0 : 0.0;
  state[6] = held_Flee_2;

  // The runs that have begun and ended.
  const change_1 = held_Chop_2 - held_Chop_1;
  const pursued_31 = state[27];
  const weariness_20 = state[21] * 0.999;
  const weariness_21 = (weariness_20 > 0.001) ? weariness_20 : 0.0;
  weariness_7 = weariness_21;
  if ((Math.abs(change_1) > 0.0)) {
    const charge_1 = t_37 ? ((pursued_31 > 0.0) ? 2.0 : 0.0) : 0.0;
    weariness_7 = weariness_21 + ((0.0 > change_1) ? charge_1 : 0.0);
    state[27] = (change_1 > 0.0) ? goal_7 + 1.0 : pursued_31;
  }
  state[21] = weariness_7;
  const change_2 = held_Build_2 - held_Build_1;
  const pursued_32 = state[28];
  const weariness_22 = state[22] * 0.999;
  const weariness_23 = (weariness_22 > 0.001) ? weariness_22 : 0.0;
  weariness_7 = weariness_23;
  if ((Math.abs(change_2) > 0.0)) {
    const t_170 = (pursued_32 > 0.0) ? 2.0 : 0.0;
    const charge_2 = ((truth_TownGrows_1 < 1.0 ? truth_TownGrows_1 : 1.0) > 0.5) ? t_170 : 0.0;
    weariness_7 = weariness_23 + ((0.0 > change_2) ? charge_2 : 0.0);
    state[28] = (change_2 > 0.0) ? goal_8 + 1.0 : pursued_32;
  }
  state[22] = weariness_7;
  const change_3 = held_Chat_2 - held_Chat_1;
  const pursued_33 = state[31];
  const weariness_24 = state[25] * 0.999;
  const weariness_25 = (weariness_24 > 0.001) ? weariness_24 : 0.0;
  weariness_7 = weariness_25;
  if ((Math.abs(change_3) > 0.0)) {
    const t_171 = (pursued_33 > 0.0) ? 2.0 : 0.0;
    const charge_3 = ((truth_Not_Lonely_1 < 1.0 ? truth_Not_Lonely_1 : 1.0) > 0.5) ? t_171 : 0.0;
    weariness_7 = weariness_25 + ((0.0 > change_3) ? charge_3 : 0.0);
    state[31] = (change_3 > 0.0) ? goal_9 + 1.0 : pursued_33;
  }
  state[25] = weariness_7;
  const change_4 = held_Flee_2 - held_Flee_1;
  const pursued_34 = state[32];
  const weariness_26 = state[26] * 0.999;
  const weariness_27 = (weariness_26 > 0.001) ? weariness_26 : 0.0;
  weariness_7 = weariness_27;
  if ((Math.abs(change_4) > 0.0)) {
    const t_172 = (pursued_34 > 0.0) ? 2.5 : 0.0;
    const charge_4 = ((truth_Not_InDanger_1 < 1.0 ? truth_Not_InDanger_1 : 1.0) > 0.5) ? t_172 : 0.0;
    weariness_7 = weariness_27 + ((0.0 > change_4) ? charge_4 : 0.0);
    state[32] = (change_4 > 0.0) ? goal_10 + 1.0 : pursued_34;
  }
  state[26] = weariness_7;
  const change_5 = held_Pick_2 - held_Pick_1;
  const pursued_35 = state[29];
  const weariness_28 = state[23] * 0.999;
  const weariness_29 = (weariness_28 > 0.001) ? weariness_28 : 0.0;
  weariness_7 = weariness_29;
  if ((Math.abs(change_5) > 0.0)) {
    const charge_5 = t_42 ? ((pursued_35 > 0.0) ? 2.0 : 0.0) : 0.0;
    weariness_7 = weariness_29 + ((0.0 > change_5) ? charge_5 : 0.0);
    state[29] = (change_5 > 0.0) ? goal_11 + 1.0 : pursued_35;
  }
  state[23] = weariness_7;
  const change_6 = held_Eat_2 - held_Eat_1;
  const pursued_36 = state[30];
  const weariness_30 = state[24] * 0.999;
  const weariness_31 = (weariness_30 > 0.001) ? weariness_30 : 0.0;
  weariness_7 = weariness_31;
  if ((Math.abs(change_6) > 0.0)) {
    const t_173 = (pursued_36 > 0.0) ? 2.5 : 0.0;
    const charge_6 = ((truth_Not_Hungry_1 < 1.0 ? truth_Not_Hungry_1 : 1.0) > 0.5) ? t_173 : 0.0;
    weariness_7 = weariness_31 + ((0.0 > change_6) ? charge_6 : 0.0);
    state[30] = (change_6 > 0.0) ? goal_12 + 1.0 : pursued_36;
  }
  state[24] = weariness_7;

  // Trust comes back.
  const failing_1 = state[15];
  const t_174 = failing_1 > 0.0;
  if (t_46 || t_174) {
    const t_175 = 600.0 + failing_1;
    const risen_1 = trust_1 + (1.0 - trust_1) * 4.0 / t_175;
    const trust_7 = (held_Chop_2 > 0.0) ? trust_1 : risen_1;
    const t_176 = failing_1 + 1.0;
    const t_177 = trust_7 > 0.999;
    state[9] = t_177 ? 1.0 : trust_7;
    const failing_2 = t_177 ? 0.0 : (t_174 ? (t_176 < 2147483647.0 ? t_176 : 2147483647.0) : 0.0);
    state[15] = failing_2;
  }
  const failing_3 = state[16];
  const t_178 = failing_3 > 0.0;
  if (t_47 || t_178) {
    const t_179 = 600.0 + failing_3;
    const risen_2 = trust_2 + (1.0 - trust_2) * 4.0 / t_179;
    const trust_8 = (held_Build_2 > 0.0) ? trust_2 : risen_2;
    const t_180 = failing_3 + 1.0;
    const t_181 = trust_8 > 0.999;
    state[10] = t_181 ? 1.0 : trust_8;
    const failing_4 = t_181 ? 0.0 : (t_178 ? (t_180 < 2147483647.0 ? t_180 : 2147483647.0) : 0.0);
    state[16] = failing_4;
  }
  const failing_5 = state[17];
  const t_182 = failing_5 > 0.0;
  if (t_50 || t_182) {
    const t_183 = 600.0 + failing_5;
    const risen_3 = trust_3 + (1.0 - trust_3) * 4.0 / t_183;
    const trust_9 = (held_Pick_2 > 0.0) ? trust_3 : risen_3;
    const t_184 = failing_5 + 1.0;
    const t_185 = trust_9 > 0.999;
    state[11] = t_185 ? 1.0 : trust_9;
    const failing_6 = t_185 ? 0.0 : (t_182 ? (t_184 < 2147483647.0 ? t_184 : 2147483647.0) : 0.0);
    state[17] = failing_6;
  }
  const failing_7 = state[18];
  const t_186 = failing_7 > 0.0;
  if (t_51 || t_186) {
    const t_187 = 600.0 + failing_7;
    const risen_4 = trust_4 + (1.0 - trust_4) * 4.0 / t_187;
    const trust_10 = (held_Eat_2 > 0.0) ? trust_4 : risen_4;
    const t_188 = failing_7 + 1.0;
    const t_189 = trust_10 > 0.999;
    state[12] = t_189 ? 1.0 : trust_10;
    const failing_8 = t_189 ? 0.0 : (t_186 ? (t_188 < 2147483647.0 ? t_188 : 2147483647.0) : 0.0);
    state[18] = failing_8;
  }
  const failing_9 = state[19];
  const t_190 = failing_9 > 0.0;
  if (t_48 || t_190) {
    const t_191 = 600.0 + failing_9;
    const risen_5 = trust_5 + (1.0 - trust_5) * 4.0 / t_191;
    const trust_11 = (held_Chat_2 > 0.0) ? trust_5 : risen_5;
    const t_192 = failing_9 + 1.0;
    const t_193 = trust_11 > 0.999;
    state[13] = t_193 ? 1.0 : trust_11;
    const failing_10 = t_193 ? 0.0 : (t_190 ? (t_192 < 2147483647.0 ? t_192 : 2147483647.0) : 0.0);
    state[19] = failing_10;
  }
  const failing_11 = state[20];
  const t_194 = failing_11 > 0.0;
  if (t_49 || t_194) {
    const t_195 = 600.0 + failing_11;
    const risen_6 = trust_6 + (1.0 - trust_6) * 4.0 / t_195;
    const trust_12 = (held_Flee_2 > 0.0) ? trust_6 : risen_6;
    const t_196 = failing_11 + 1.0;
    const t_197 = trust_12 > 0.999;
    state[14] = t_197 ? 1.0 : trust_12;
    const failing_12 = t_197 ? 0.0 : (t_194 ? (t_196 < 2147483647.0 ? t_196 : 2147483647.0) : 0.0);
    state[20] = failing_12;
  }
  selected[0] = held_Chop_2 > 0.0;
  state[41] = total_Chop_1;
  selected[1] = held_Build_2 > 0.0;
  state[42] = total_Build_1;
  selected[2] = held_Pick_2 > 0.0;
  state[43] = total_Pick_1;
  selected[3] = held_Eat_2 > 0.0;
  state[44] = total_Eat_1;
  selected[4] = held_Chat_2 > 0.0;
  state[45] = total_Chat_1;
  selected[5] = held_Flee_2 > 0.0;
  state[46] = total_Flee_1;
}

function report(state, module, worked) {
  let choice_1 = 0.0;
  const t_1 = 9 + module;
  const trust_1 = state[t_1];
  const t_2 = 0.3 * ((worked ? 1.0 : 0.0) - trust_1);
  const trust_2 = trust_1 + t_2;
  if (trust_2 > 1e-12) {
    choice_1 = trust_2;
  } else {
    choice_1 = 1e-12;
  }
  state[t_1] = choice_1;
  if (worked) {
    state[15 + module] = 0.0;
  } else {
    const t_3 = 15 + module;
    const t_4 = (state[t_3] === 0.0) ? 1.0 : 0.0;
    state[t_3] = state[t_3] + t_4;
    state[1 + module] = 0.0;
  }
  if (worked) {
    const t_5 = MODULES_FIRST_GOAL_LINK[module];
    const t_6 = MODULES_END_GOAL_LINK[module];
    for (let number_1 = t_5; number_1 < t_6; number_1++) {
      const t_7 = GOAL_LINKS_GOAL[number_1];
      if (!(AIMS_WATCHED[t_7] !== 0)) {
        state[33 + t_7] = Infinity;
      }
    }
  }
}

function activation(state, module) {
  const t_1 = state[41 + module];
  return t_1;
}
