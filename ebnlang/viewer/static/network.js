// The network, lit by activation. Graphviz has placed it, and the engine has given the numbers.
"use strict";

const DRAWING_MARGIN = 8;
const SMALLEST_SCALE = 0.55; // below this nobody could read it, so it scrolls
const LARGEST_SCALE = 1.25;
const ARROW = "0,-3.5 7.5,0 0,3.5";

class NetworkView {
  #drawing = null;
  #chosen = null;

  constructor(holder, { chooseModule }) {
    Object.assign(this, { holder, chooseModule });
  }

  draw(drawing, details, chosen) {
    if (drawing !== this.#drawing) this.#build(drawing);
    drawing.goals.forEach((_, place) => {
      const importance = details.importance?.[place][1];
      light(this.goals[place], importance ?? 0, importance);
    });
    drawing.modules.forEach(({ name }, place) => {
      const [activation, verdict] = details.modules?.[place] ?? [];
      const node = this.modules[place];
      light(node, 1 - Math.exp(-1.5 * Math.abs(activation ?? 0)), activation);
      node.group.classList.toggle("selected", verdict === "selected");
      node.group.classList.toggle("blocked", !verdict || verdict === "not executable");
      node.group.classList.toggle("inhibited", activation < 0);
      node.group.classList.toggle("chosen", name === chosen);
    });
    if (chosen !== this.#chosen) {
      this.#chosen = chosen; // a wide network scrolls, and the keys may choose what is out of view
      this.holder.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    const flows = new Map(details.flows);
    this.links.forEach((link, place) => {
      link.classList.toggle("carrying", flows.has(place));
      link.style.setProperty("--flow", Math.min(1, flows.get(place) ?? 0));
    });
  }

  #build(drawing) {
    this.#drawing = drawing;
    this.links = drawing.links.map(linkShape);
    this.goals = drawing.goals.map((box) => nodeShape(box, "goal"));
    this.modules = drawing.modules.map((box) => this.#moduleShape(box));
    const nodes = [...this.goals, ...this.modules].map(({ group }) => group);
    const svg = holding(shape("svg"), ...this.links, ...nodes);
    this.holder.replaceChildren(svg);
    const box = svg.getBBox();
    const [width, height] = [box.width, box.height].map((side) => side + 2 * DRAWING_MARGIN);
    svg.setAttribute(
      "viewBox",
      [box.x - DRAWING_MARGIN, box.y - DRAWING_MARGIN, width, height].join(" "),
    );
    Object.assign(svg.style, {
      minWidth: `${width * SMALLEST_SCALE}px`,
      minHeight: `${height * SMALLEST_SCALE}px`,
      maxWidth: `${width * LARGEST_SCALE}px`,
    });
    if (drawing.linksLeftOut) {
      this.holder.prepend(
        element("p", "There are too many links to draw.", { className: "heading key" }),
      );
    }
  }

  #moduleShape(box) {
    const node = nodeShape(box, "module");
    const strip = { x: -box.width / 2, y: -box.height / 2, width: 4, height: box.height };
    node.group.append(shape("rect", { ...strip, class: "strip" }));
    node.group.style.setProperty("--colour", box.colour);
    node.group.setAttribute("role", "button");
    node.group.setAttribute("tabindex", 0);
    node.group.addEventListener("click", () => this.chooseModule(box.name));
    node.group.addEventListener(
      "keydown",
      ({ key }) => key === "Enter" && this.chooseModule(box.name),
    );
    return node;
  }
}

function nodeShape({ name, x, y, width, height }, kind) {
  const detail = shape("text", { class: "detail", y: 14 });
  const group = holding(
    shape("g", { class: kind, "aria-label": name, transform: `translate(${x} ${y})` }),
    shape("rect", { x: -width / 2, y: -height / 2, width, height }),
    shape("text", { y: -2 }, name),
    detail,
    shape("title", {}, `${name}, and its ${kind === "goal" ? "importance" : "activation"}`),
  );
  return { group, detail };
}

function light({ group, detail }, amount, value) {
  group.style.setProperty("--lit", amount.toFixed(2));
  const isTiny = value && Math.abs(value) < 0.005;
  detail.textContent = isTiny ? value.toExponential(0) : (value?.toFixed(2) ?? "");
}

function linkShape({ kind, about, curve }) {
  const tip = curve.at(-1);
  const before = curve.findLast(([x, y]) => x !== tip[0] || y !== tip[1]) ?? tip;
  const degrees = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
  return holding(
    shape("g", { class: `link ${kind}` }),
    shape("path", { d: `M${curve[0]}C${curve.slice(1).join(" ")}` }),
    shape("polygon", { points: ARROW, transform: `translate(${tip}) rotate(${degrees})` }),
    shape("title", {}, about),
  );
}
