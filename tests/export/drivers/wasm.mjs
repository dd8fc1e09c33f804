// Runs a driver that was compiled with start_wasm.inc. See hosts.py.
import { readFileSync } from "node:fs";

const words = readFileSync(0, "utf8").trim().split(/\s+/).values();
const view = new DataView(new ArrayBuffer(8));
let word, printed = "";

const next = () => (word = words.next().value) !== undefined;
const text = (place) => {
  const bytes = new Uint8Array(instance.exports.memory.buffer, place);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
};
const env = {
  next,
  is: (command) => word === text(command),
  whole: () => (next(), Number(word)),
  number: () => (next(), view.setBigUint64(0, BigInt(`0x${word}`)), view.getFloat64(0)),
  show: (value) => (view.setFloat64(0, value), (printed += ` ${view.getBigUint64(0).toString(16)}`)),
  put: (format, value) => (printed += text(format).replace("%d", value)),
  require: (holds, what) => {
    if (!holds) throw new Error(text(what));
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env });
instance.exports.drive();
console.log(printed);
