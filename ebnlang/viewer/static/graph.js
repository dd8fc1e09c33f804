// The whole network: goals on the left, and chains to the right. It pans, and zooms while legible.
"use strict";

const SMALLEST_SCALE = 11.05 / 12; // the nodes' text is of 12 pixels
const [LARGEST_FIT, LARGEST_SCALE] = [1.25, 3];
const [LEAST_ROW_GAP, MOST_ROW_GAP] = [2, 14]; // pixels
const LEAST_FLOW = 0.005;
const MOST_LINKS_ACROSS = 12; // more than this that cut across the outline would only be a tangle
const LEAST_DRAG = 4;
const VIEW_MARGIN = 20;
const ARROW = "-6,-3 0,0 -6,3";

class GraphView {
  #sheet = element("div", "", { className: "sheet" });
  #strays = element("div", "", { className: "strays" });
  root = holding(element("div", "", { className: "graph" }), this.#sheet, this.#strays);
  #corner = [0, 0]; // of the sheet, in the panel
  #scale = 1;
  #isZoomed = false;
  #isPanned = false;
  #hovered = null;
  #chosen = null;

  constructor(playback) {
    this.playback = playback;
    onWheel(
      this.root,
      (factor, event) => this.zoom(factor, this.#inPanel(event)),
      (pixels) => this.#pan(-pixels, 0),
    );
    this.#bindDrag();
    const hover = (node) => {
      if (node !== this.#hovered) playback.redraw();
      this.#hovered = node;
    };
    this.root.addEventListener("pointerover", ({ target }) => hover(target.closest(".node")?.node));
    this.root.addEventListener("pointerleave", () => hover(undefined));
    this.#sheet.addEventListener("focusin", ({ target }) => {
      if (!target.matches(":focus-visible")) return;
      this.#reveal(target.node);
      this.#pan(0, 0);
    });
  }

  build(cycle) {
    const { goals, modules, links } = cycle.drawing;
    const placed = [...goals.map((goal, at) => [~at, goal]), ...modules.entries()];
    placed.sort(
      ([, { place: one }], [, { place: other }]) => one[0] - other[0] || one[1] - other[1],
    );
    this.svg = shape("svg");
    this.#sheet.replaceChildren(this.svg);
    this.buttons = new Map();
    for (const [node, { place }] of placed) {
      const button = nodeButton(cycle, node, this.playback);
      button.style.gridArea = `${place[0] + 1} / ${place[1] + 1}`;
      if (node < 0) button.lastChild.style.width = widthOfGoalFigures(goals[~node]);
      else button.lastChild.style.width = "2.3em";
      this.buttons.set(node, button);
      this.#sheet.append(button);
    }
    this.rows = placed.at(-1)[1].place[0] + 1;
    this.links = links.map(([source, target, kind, literal]) => ({
      source,
      target,
      kind,
      literal,
    }));
    this.rowGap = null;
    this.#setRowGap(LEAST_ROW_GAP);
    this.leastSize = this.size;
  }

  partShownIn({ clientWidth, clientHeight }) {
    const [across, down] = [clientWidth, clientHeight].map((room, axis) =>
      Math.min(1, room / (this.leastSize[axis] * SMALLEST_SCALE)),
    );
    return across * down;
  }

  draw(cycle, chosen) {
    this.#layOut();
    for (const button of this.buttons.values()) lightNode(button, cycle, chosen);
    this.#drawLinks(cycle, chosen);
    const running = cycle.running.map(({ node }) => node);
    if (!this.#isPanned) for (const node of running) this.#reveal(node);
    if (chosen !== null && (chosen !== this.#chosen || !this.#isPanned)) this.#reveal(chosen);
    this.#chosen = chosen;
    this.#place();
    this.#drawStrays(cycle, running);
  }

  fit() {
    this.#isZoomed = this.#isPanned = false;
    this.playback.redraw();
  }

  zoom(factor, around = this.#room.map((side) => side / 2)) {
    const scale = clamp(this.#scale * factor, SMALLEST_SCALE, LARGEST_SCALE);
    this.#corner = around.map((at, axis) => at - ((at - this.#corner[axis]) * scale) / this.#scale);
    [this.#scale, this.#isZoomed] = [scale, true];
    this.#pan(0, 0);
  }

  get #room() {
    return [this.root.clientWidth, this.root.clientHeight];
  }

  #inPanel({ clientX, clientY }) {
    const { x, y } = this.root.getBoundingClientRect();
    return [clientX - x, clientY - y];
  }

  #pan(across, down) {
    this.#corner = [this.#corner[0] + across, this.#corner[1] + down];
    this.#isPanned = true;
    this.playback.redraw();
  }

  // The pointer is captured only once it has moved, or no click would reach a node.
  #bindDrag() {
    const { root } = this;
    let from = null;
    root.addEventListener("pointerdown", ({ x, y }) => (from = [x, y]));
    root.addEventListener("pointermove", ({ x, y, buttons, pointerId }) => {
      if (!(buttons & 1)) from = null;
      if (!from) return;
      const moved = [x - from[0], y - from[1]];
      if (!root.hasPointerCapture(pointerId) && Math.hypot(...moved) < LEAST_DRAG) return;
      root.setPointerCapture(pointerId);
      root.classList.add("dragged");
      from = [x, y];
      this.#pan(...moved);
    });
    root.addEventListener("lostpointercapture", () => root.classList.remove("dragged"));
  }

  // Spare height goes between the rows.
  #layOut() {
    const room = this.#room;
    const fitting = Math.min(...room.map((side, axis) => side / this.leastSize[axis]));
    const fit = clamp(fitting, SMALLEST_SCALE, LARGEST_FIT);
    const spare = Math.floor((room[1] / fit - this.leastSize[1]) / this.rows);
    this.#setRowGap(clamp(LEAST_ROW_GAP + spare, LEAST_ROW_GAP, MOST_ROW_GAP));
    if (!this.#isZoomed) this.#scale = fit;
  }

  #setRowGap(pixels) {
    if (pixels === this.rowGap) return;
    this.rowGap = pixels;
    this.#sheet.style.setProperty("--row-gap", `${pixels}px`);
    this.size = [this.#sheet.offsetWidth, this.#sheet.offsetHeight];
    this.boxes = new Map();
    for (const [node, { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight }] of this.buttons)
      this.boxes.set(node, [
        [x, x + offsetWidth],
        [y, y + offsetHeight],
      ]);
    this.svg.replaceChildren();
  }

  // How far the sheet must move, on each axis, for a node to be in view.
  #shortfall(node, margin) {
    const room = this.#room;
    return this.boxes.get(node).map((ends, axis) => {
      const [near, far] = ends.map((end) => this.#corner[axis] + end * this.#scale);
      return Math.max(margin - near, Math.min(0, room[axis] - margin - far));
    });
  }

  #reveal(node) {
    if (!this.#shortfall(node, 0).some(Boolean)) return;
    const shortfall = this.#shortfall(node, VIEW_MARGIN);
    this.#corner = this.#corner.map((at, axis) => at + shortfall[axis]);
  }

  #place() {
    const spare = this.#room.map((side, axis) => side - this.size[axis] * this.#scale);
    const [x, y] = (this.#corner = spare.map((room, axis) =>
      Math.round(room > 0 ? room / 2 : clamp(this.#corner[axis], room, 0)),
    ));
    this.#sheet.style.transform = `translate(${x}px, ${y}px) scale(${this.#scale})`;
    const beyond = { left: -x, top: -y, right: x - spare[0], bottom: y - spare[1] };
    for (const [side, pixels] of Object.entries(beyond))
      this.root.style.setProperty(`--${side}`, Number(pixels > VIEW_MARGIN / 2));
    byId("smaller").ariaDisabled = this.#scale === SMALLEST_SCALE;
    byId("fit").ariaDisabled = !this.#isZoomed && !this.#isPanned;
  }

  // What is running beyond the panel's edge is named in its corner, with the way to it.
  #drawStrays(cycle, running) {
    const strays = running.flatMap((node) => {
      const [across, down] = this.#shortfall(node, -1).map(Math.sign);
      return across || down ? [[node, cycle.nameOf(node), "↘↓↙→·←↗↑↖"[3 * down + across + 4]]] : [];
    });
    showItems(this.#strays, strays, ([node, name, arrow]) => {
      const button = element("button", `${name} ${arrow}`, { title: "Running, and out of view" });
      button.style.setProperty("--colour", moduleColour(name));
      button.addEventListener("click", () => {
        this.#reveal(node);
        this.#pan(0, 0);
      });
      return button;
    });
  }

  // Those of the outline, those that carried activation, and all of a node that is pointed at.
  #drawLinks(cycle, chosen) {
    const { modules, isPlanned } = cycle.drawing;
    const near = this.#hovered ?? chosen;
    const leading = new Set(leadingShares(cycle, chosen).flatMap((share) => cycle.chainTo(share)));
    const shown = new Map();
    const entry = ({ source, target, kind, literal }) => {
      const key = [source, target, kind].join();
      const isAcross = kind === "conflict" || (source >= 0 && modules[target].parent !== source);
      const isNear = source === near || target === near;
      if (!shown.has(key))
        shown.set(key, { ends: [source, target, kind, literal], isAcross, isNear, flow: 0 });
      return shown.get(key);
    };
    for (const share of cycle.modules.flatMap(({ shares }) => shares)) {
      const { source, node, term, literal } = share;
      if (source === null || (Math.abs(term) < LEAST_FLOW && !isPlanned)) continue;
      const link = entry({
        source,
        target: node,
        kind: term < 0 ? "conflict" : "predecessor",
        literal,
      });
      link.flow += Math.abs(term);
      link.isLeading ||= leading.has(share);
    }
    this.links.forEach(entry);
    const isMinor = ({ isAcross, isNear, isLeading }) => isAcross && !isNear && !isLeading;
    const minor = [...shown.values()].filter((link) => isMinor(link) && link.flow);
    const links = [...shown.values()].filter((link) => !isMinor(link));
    if (minor.length <= MOST_LINKS_ACROSS) links.unshift(...minor);
    const shapes = showItems(
      this.svg,
      links.map(({ ends }) => ends),
      (ends) => this.#linkShape(cycle, ends),
    );
    links.forEach(({ flow, isAcross, isNear, isLeading = false }, place) => {
      const classes = { carrying: flow > 0, across: isAcross, near: isNear, leading: isLeading };
      for (const each of Object.entries(classes)) shapes[place].classList.toggle(...each);
      shapes[place].style.setProperty("--flow", Math.min(1, flow).toFixed(1));
    });
  }

  // It leaves by the side that faces its target. Within a column it bows out to the right.
  #linkShape(cycle, [source, target, kind, literal]) {
    const [[[left, right], sourceY], [[near, far], targetY]] = [source, target].map((node) =>
      this.boxes.get(node),
    );
    const [y0, y1] = [sourceY, targetY].map(([top, bottom]) => (top + bottom) / 2);
    const [x0, leaving] = far < left ? [left, -1] : [right, 1];
    const [x1, arriving] = near > right ? [near, 1] : [far, -1];
    const bend = leaving === arriving ? Math.max(14, Math.abs(x1 - x0) / 2) : 16;
    const end = x1 - 5 * arriving;
    const about = `${cycle.nameOf(source)} needs ${literal}: a ${kind} link to ${cycle.nameOf(target)}`;
    return holding(
      shape("g", { class: `link ${kind}` }),
      shape("path", {
        d: `M${x0} ${y0}C${x0 + bend * leaving} ${y0} ${end - bend * arriving} ${y1} ${end} ${y1}`,
      }),
      shape("polygon", { points: ARROW, transform: `translate(${x1} ${y1}) scale(${arriving} 1)` }),
      shape("title", {}, about),
    );
  }
}

// Room for "0.25/0.5" is kept, so that no box changes its size during play.
function widthOfGoalFigures({ strength, moods }) {
  const longest = typeof strength === "string" || moods.length ? 4 : shortFigure(strength).length;
  return `${{ 1: 2.8, 2: 3.4, 3: 3.65, 4: 4.2 }[longest]}em`;
}

// Those whose chains stand out: of the chosen goal or module, or else of what is running.
function leadingShares(cycle, chosen) {
  if (chosen !== null && chosen >= 0) {
    const module = cycle.modules[chosen];
    const harms = module.shares.filter(({ term, source }) => term < 0 && source < 0);
    return [cycle.mainShareOf(module) ?? [], harms].flat();
  }
  const shares =
    chosen === null ? cycle.running.map(cycle.mainShareOf) : [cycle.bestShareOf(~chosen)];
  return shares.filter(Boolean);
}
