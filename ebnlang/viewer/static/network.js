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
    const leading = drawing.isInLines ? leadingLinks(drawing, details, chosen) : new Set();
    this.links.forEach((link, place) => {
      link.classList.toggle("carrying", flows.has(place));
      link.classList.toggle("leading", leading.has(place));
      link.style.setProperty("--flow", Math.min(1, flows.get(place) ?? 0));
    });
  }

  #build(drawing) {
    this.#drawing = drawing;
    this.links = drawing.links.map(linkShape);
    this.goals = drawing.goals.map((box) => nodeShape(box, "goal", drawing.isInLines));
    this.modules = drawing.modules.map((box) => this.#moduleShape(box, drawing.isInLines));
    const nodes = [...this.goals, ...this.modules].map(({ group }) => group);
    const svg = drawing.isInLines
      ? holding(shape("svg", { class: "in-lines" }), ...nodes, ...this.links)
      : holding(shape("svg"), ...this.links, ...nodes);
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

  #moduleShape(box, isInLines) {
    const node = nodeShape(box, "module", isInLines);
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

// For the chosen module, or else those that run: what inhibits it, and the strongest link into it,
// then into that link's source, and so on up to a goal.
function leadingLinks(drawing, { modules = [], flows = [] }, chosen) {
  const isWanted = (place) =>
    chosen ? drawing.modules[place].name === chosen : modules[place][1] === "selected";
  const reached = new Set([...modules.keys()].filter(isWanted));
  const leading = new Set();
  const strongestFirst = flows.toSorted((a, b) => b[1] - a[1]).map(([link]) => link);
  for (const module of reached) {
    const link = strongestFirst.find((each) => {
      const { kind, ends } = drawing.links[each];
      return kind === "predecessor" && ends[1] === module;
    });
    if (link === undefined) continue;
    leading.add(link);
    const [source] = drawing.links[link].ends;
    if (source !== null) reached.add(source);
  }
  for (const [link] of flows) {
    const { kind, ends } = drawing.links[link];
    if (kind === "conflict" && isWanted(ends[1])) leading.add(link);
  }
  return leading;
}

function nodeShape({ name, x, y, width, height }, kind, isInLines) {
  const [nameAt, detailAt] = isInLines
    ? [{ x: 9 - width / 2, y: 4.5 }, { x: width / 2 - 6, y: 4.5 }]
    : [{ y: -2 }, { y: 14 }];
  const detail = shape("text", { class: "detail", ...detailAt });
  const group = holding(
    shape("g", { class: kind, "aria-label": name, transform: `translate(${x} ${y})` }),
    shape("rect", { x: -width / 2, y: -height / 2, width, height }),
    shape("text", nameAt, name),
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
