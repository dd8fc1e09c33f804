// Prints the nanoseconds of a step, in the best round.
import { readFileSync } from "node:fs";

import { Mind } from "./guard.mjs";

const [rows, mind] = [JSON.parse(readFileSync("inputs.json", "utf8")), new Mind()];
let best = Infinity;
for (const began = performance.now(); performance.now() - began < 1000; ) {
  const start = performance.now();
  for (const inputs of rows) mind.step(inputs);
  best = Math.min(best, ((performance.now() - start) * 1e6) / rows.length);
}
console.log(best);
