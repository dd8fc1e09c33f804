// See hosts.py.
import { readFileSync } from "node:fs";

const view = new DataView(new ArrayBuffer(8));
const number = (word) => (view.setBigUint64(0, BigInt(`0x${word}`)), view.getFloat64(0));
const bits = (value) => (view.setFloat64(0, value), view.getBigUint64(0).toString(16));

let exported, mind, saved;
for (const line of readFileSync("script.txt", "utf8").trim().split("\n")) {
  const [command, ...words] = line.split(" ");
  if (command === "network") {
    exported = await import(`./n${words[0]}.mjs`);
    mind = new exported.Mind();
  } else if (command === "step") {
    const names = [...exported.INPUTS, ...exported.SENSED];
    const given = names.flatMap((name, n) => (words[n] === "-" ? [] : [[name, number(words[n])]]));
    try {
      const selected = mind.step(Object.fromEntries(given));
      const runs = exported.MODULES.map((name) => Number(selected.includes(name)));
      const activation = mind.activation;
      console.log("=", runs.join(""), ...exported.MODULES.map((name) => bits(activation[name])));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      console.log("= refused");
    }
  } else if (command === "report") {
    mind.report(exported.MODULES[words[0]], words[1] === "1");
  } else if (command === "save") {
    saved = JSON.stringify(mind.snapshot());
  } else if (command === "restore") {
    mind.restore(JSON.parse(saved));
  } else {
    mind.reset();
  }
}
