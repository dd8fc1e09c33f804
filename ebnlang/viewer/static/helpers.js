// Helpers that every view uses. Text only ever enters the page as text.
"use strict";

const NEUTRAL = "#c9d1d9";
const DIM = "#9eabbe";
const YELLOW = "#ffd866";
const FONT = 'Arial, "Liberation Sans", sans-serif';

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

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

// The next two leave alone what has not changed, so that it can be selected or clicked during play.
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Gives `parent` a child for each item, made by `make` unless an equal item has one. Returns them.
function showItems(parent, items, make) {
  const old = Map.groupBy([...parent.children], (child) => child.itemKey);
  const children = items.map((item) => {
    const itemKey = JSON.stringify(item);
    return old.get(itemKey)?.shift() ?? Object.assign(make(item), { itemKey });
  });
  for (const unused of [...old.values()].flat()) unused.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  return children;
}

const isTiny = (value) => Math.abs(value) < 0.005;
// Two decimals, but never so that something looks like nothing.
const figure = (value) => (value && isTiny(value) ? "~0" : value.toFixed(2));
const shortFigure = (value) => figure(value).replace(/\.00$|(?<=\.\d)0$/, "");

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

// A turn of the wheel or a pinch zooms. `slide` takes a sideways swipe, in pixels.
function onWheel(target, zoom, slide) {
  const turned = (event) => {
    event.preventDefault();
    const [across, down] = event.shiftKey
      ? [event.deltaX || event.deltaY, 0]
      : [event.deltaX, event.deltaY];
    if (slide && Math.abs(across) > Math.abs(down)) slide(across);
    else zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 350), event);
  };
  target.addEventListener("wheel", turned, { passive: false });
}

// Above the pointer. No text hides it.
function showTip(text, { clientX, clientY } = {}) {
  const tip = byId("tip");
  setText(tip, text);
  tip.hidden = !text;
  if (!text) return;
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${clamp(clientX - offsetWidth / 2, 4, innerWidth - offsetWidth - 4)}px`;
  tip.style.top = `${Math.max(4, clientY - offsetHeight - 14)}px`;
}
