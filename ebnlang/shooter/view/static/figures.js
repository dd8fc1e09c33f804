// What stands on the level. Each figure is drawn about the origin, in pixels.
"use strict";

const PICKUP_FIGURES = {
  health: ["#56d364", new Path2D("M-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5z")],
  armor: ["#79c0ff", new Path2D("M-4.5-4.5h9v4q0 4-4.5 6q-4.5-2-4.5-6z")],
  weapon: ["#f0a35e", new Path2D("M-6-3.5h12v3h-6.5l-1 4.5h-3.5l1-4.5h-2z")],
  ammo: ["#c9b37e", new Path2D("M-2 3.5v-5l2-2.5l2 2.5v5z")],
  other: [NEUTRAL, new Path2D("M0-4l4 4l-4 4l-4-4z")],
};
const FLAG = new Path2D("M-1 2v-22l15 5.5l-13 5.5v11z");
const CROSS = new Path2D("M-4-4l8 8m0-8l-8 8");
const NOSE = new Path2D("M11 0l-7-4.5v9z");
const OUTLINE = "#0d1117";
const FULL_HEALTH = 100;
const LONGEST_LABEL = 24;

const headingOf = ({ yaw }, fullTurn) => (-2 * Math.PI * yaw) / fullTurn;

// Runs `draw` with the origin at a pixel.
function drawAt(context, pixel, draw) {
  context.save();
  context.translate(...pixel);
  draw();
  context.restore();
}

function disc(radius) {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, 2 * Math.PI);
  return path;
}

function paint(context, path, fill, stroke, lineWidth = 1) {
  Object.assign(context, { lineWidth, lineJoin: "round" });
  if (stroke) Object.assign(context, { strokeStyle: stroke }).stroke(path);
  if (fill) Object.assign(context, { fillStyle: fill }).fill(path, "evenodd");
}

function drawThing(context, thing, kind) {
  const colour = teamColour(thing.team);
  if (thing.className === "Node") {
    paint(context, disc(2.5), "#4b5a70");
  } else if (thing.className === "Flag") {
    paint(context, FLAG, colour, OUTLINE, 3);
  } else if (thing.className === "Point") {
    paint(context, disc(12), `${colour}44`, colour, 2);
    paint(context, disc(4), colour);
  } else {
    const [fill, path] = PICKUP_FIGURES[kind ?? "other"];
    context.globalAlpha = thing.present ? 1 : 0.2;
    paint(context, path, fill, OUTLINE, 2);
  }
}

function drawSeen(context) {
  paint(context, disc(9.5), null, `${YELLOW}aa`);
}

function drawCone(context, heading, spread, reach, colour) {
  const fade = context.createRadialGradient(0, 0, 0, 0, 0, reach);
  fade.addColorStop(0, `${colour}66`);
  fade.addColorStop(1, `${colour}00`);
  const cone = new Path2D("M0 0");
  cone.arc(0, 0, reach, heading - spread / 2, heading + spread / 2);
  paint(context, cone, fade);
}

function drawName(context, name, colour, isAbove) {
  const label = [[...name].slice(0, LONGEST_LABEL).join(""), 0, isAbove ? -14 : 26];
  Object.assign(context, {
    font: `11px ${FONT}`,
    textAlign: "center",
    lineWidth: 3,
    lineJoin: "round",
  });
  Object.assign(context, { strokeStyle: OUTLINE }).strokeText(...label);
  Object.assign(context, { fillStyle: colour }).fillText(...label);
}

function drawPlayer(context, player, heading, colour, isChosen) {
  if (player.health === 0) return paint(context, CROSS, null, colour, 2.5);
  if (player.health > 0) {
    const share = Math.min(1, player.health / FULL_HEALTH);
    Object.assign(context, { fillStyle: OUTLINE }).fillRect(-12, 11, 24, 4);
    context.fillStyle = share > 0.35 ? "#56d364" : "#ff6b6b";
    context.fillRect(-11, 12, 22 * share, 2);
  }
  context.rotate(heading);
  paint(context, NOSE, colour, OUTLINE, 2);
  paint(context, disc(5.5), colour, isChosen ? "white" : OUTLINE, 3);
}
