// Helpers that every view uses. Text only ever enters the page as text.
"use strict";

const NEUTRAL = "#c9d1d9";
const DIM = "#93a1b5";
const FOCUS = "#ffd866";
const FONT = 'Arial, "Liberation Sans", sans-serif';

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function shape(tag, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function holding(parent, ...children) {
  parent.append(...children);
  return parent;
}

// Gives each new key the next colour, and the same one ever after.
function palette(colourAt) {
  const given = new Map();
  return (key) => {
    if (!given.has(key)) given.set(key, colourAt(given.size));
    return given.get(key);
  };
}

// Steps of the golden angle keep any number of hues apart.
const SHADES = ["0.7 0.17", "0.79 0.15", "0.88 0.1"];
const moduleColour = palette((n) => `oklch(${SHADES[n % 3]} ${(n * 137.5 + 20) % 360})`);

function clockTime(seconds, decimals) {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals);
  return `${Math.floor(rounded / 60)}:${rounded % 60 < 10 ? "0" : ""}${rest}`;
}

// A blank context that draws in CSS pixels, sharp on any screen.
function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const wanted = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== wanted[0] || canvas.height !== wanted[1])
    [canvas.width, canvas.height] = wanted;
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

function onWheel(canvas, zoom) {
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 350));
  });
}
