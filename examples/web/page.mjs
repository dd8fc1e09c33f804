// Draws the village and its panel.
import * as village from "./village.mjs";
import { MODULES } from "./villager.mjs";

const { villagers, WIDTH, HEIGHT, TICK, LOADS_IN_A_HOUSE } = village;
const COLORS = {
  Chop: "#e8a54b", Build: "#6cb8ff", Pick: "#c792f2", Eat: "#7fe0a0", Chat: "#fff0b8", Flee: "#ff5f5f",
};
// The inputs that the panel shows, each with the value that fills its bar.
const FULL = { Diligence: 1, Sociability: 1, Caution: 1, Belly: 100, Company: 100, Wood: 3, Berries: 2 };

const element = (id) => document.getElementById(id);
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
pen.scale(canvas.width / WIDTH, canvas.height / HEIGHT);
let [watched, isPaused, clock] = [villagers[0], false, 0];

function disc({ x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function shape({ x, y }, corners, color) {
  pen.fillStyle = color;
  pen.beginPath();
  for (const [across, down] of corners) pen.lineTo(x + across, y + down);
  pen.fill();
}

function draw() {
  pen.fillStyle = "#1b2a24";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  disc(village.fire, 190, "#232e26");
  for (const radius of [64, 42, 22]) disc(village.fire, radius, "#ff9a3c14");
  shape(village.fire, [[0, -13], [8, 2], [4, 8], [-4, 8], [-8, 2]], "#ff8a3c");
  for (const tree of village.trees) shape(tree, [[0, -16], [10, 9], [-10, 9]], "#2f5c41");
  for (const bush of village.bushes) {
    disc(bush, 9, "#35513f");
    for (const [x, y] of [[-3, -2], [4, -1], [0, 4]]) disc({ x: bush.x + x, y: bush.y + y }, 1.5, "#96588a");
  }
  for (const site of village.sites) {
    const house = [[0, -16], [15, -3], [11, -3], [11, 11], [-11, 11], [-11, -3], [-15, -3]];
    shape(site, house, "#39423c");
    // The house fills from the ground up.
    const top = 11 - (27 * (site.loads % LOADS_IN_A_HOUSE)) / LOADS_IN_A_HOUSE;
    pen.save();
    pen.clip();
    shape(site, [[-15, top], [15, top], [15, 11], [-15, 11]], "#a3855f");
    pen.restore();
  }
  for (const wolf of village.wolves) {
    disc(wolf, 55, "#ff5f5f12");
    shape(wolf, [[-9, -11], [-3, -5], [3, -5], [9, -11], [9, 1], [0, 11], [-9, 1]], "#b9c0c7");
    for (const x of [-4, 4]) disc({ x: wolf.x + x, y: wolf.y }, 1.4, "#a01818");
  }
  disc(watched, 11, "#ffffff50");
  for (const villager of villagers) disc(villager, 3.2, COLORS[villager.action] ?? "#888");
}

// Makes a bar for each name, and gives the function that sets one.
function bars(id, names) {
  const rows = new Map();
  for (const name of names) {
    const row = element(id).appendChild(document.createElement("div"));
    row.className = "row";
    row.innerHTML = `<b>${name}</b><i></i><span></span>`;
    row.style.setProperty("--color", COLORS[name] ?? "#7d8c88");
    rows.set(name, row);
  }
  return (name, share, text) => {
    rows.get(name).style.setProperty("--share", `${100 * Math.max(share, 0)}%`);
    rows.get(name).lastChild.textContent = text;
  };
}

const setCount = bars("legend", MODULES);
const setActivation = bars("activations", MODULES);
const setInput = bars("inputs", Object.keys(FULL));

function describe() {
  const activation = watched.mind.activation;
  for (const name of MODULES) {
    const count = villagers.filter((each) => each.action === name).length;
    setCount(name, count / villagers.length, count);
    setActivation(name, activation[name], activation[name].toFixed(2));
  }
  for (const [name, full] of Object.entries(FULL)) {
    const value = watched.inputs[name];
    setInput(name, value / full, value.toFixed(full === 1 ? 2 : 0));
  }
  element("town").textContent = `Who does what (houses built: ${village.town.houses})`;
  const number = villagers.indexOf(watched) + 1;
  element("who").textContent = `Activations of villager ${number}: ${watched.action ?? "idle"}`;
}

function frame(milliseconds) {
  // A hidden tab gets no frames, and must not catch up afterwards.
  const now = milliseconds / 1000;
  clock = isPaused ? now : Math.max(clock, now - 3 * TICK);
  for (; clock + TICK <= now; clock += TICK) village.tick();
  draw();
  describe();
  requestAnimationFrame(frame);
}

canvas.onclick = ({ offsetX, offsetY }) => {
  const scale = WIDTH / canvas.clientWidth;
  watched = village.nearest({ x: offsetX * scale, y: offsetY * scale }, villagers);
};
element("next").onclick = () => {
  watched = villagers[(villagers.indexOf(watched) + 1) % villagers.length];
};
element("pause").onclick = () => {
  isPaused = !isPaused;
  element("pause").textContent = isPaused ? "Resume" : "Pause";
};
element("serve").remove();
village.tick();
requestAnimationFrame(frame);
