// The network's panel. It shows the whole network where that fits, and otherwise its chains.
"use strict";

const ENOUGH_SHOWN = 0.85; // of the whole, at the smallest legible size

class NetworkView {
  #drawing = null;
  #view = null;

  constructor(holder, playback) {
    Object.assign(this, { holder, playback });
    this.graph = new GraphView(playback);
    this.chains = new ChainsView(playback);
  }

  get viewName() {
    return this.#view === this.chains ? "chains" : "whole";
  }

  // `wanted` is the name of the view that the reader has asked for, if any.
  draw(cycle, chosen, wanted) {
    if (!this.holder.clientHeight) return; // folded
    if (cycle.drawing !== this.#drawing) {
      this.#drawing = cycle.drawing;
      this.#show(this.graph); // to be measured
      this.graph.build(cycle);
      this.chains.clear();
    }
    const fits = this.graph.partShownIn(this.holder) >= ENOUGH_SHOWN;
    this.#show((wanted ? wanted === "whole" : fits) ? this.graph : this.chains);
    this.#view.draw(cycle, chosen);
  }

  #show(view) {
    if (view === this.#view) return;
    this.#view = view;
    this.holder.replaceChildren(view.root);
    byId("show-graph").ariaPressed = view === this.graph;
    byId("show-chains").ariaPressed = view === this.chains;
    byId("graph-tools").hidden = view !== this.graph;
  }
}

// A goal or a module, as both views show it.
function nodeButton(cycle, node, { choose }) {
  const [kind, name] = [node < 0 ? "goal" : "module", cycle.nameOf(node)];
  const button = holding(
    element("button", "", { className: `node ${kind}`, ariaLabel: name, node }),
    element("span", name, { className: "name" }),
    element("span", "", { className: "detail" }),
  );
  button.title = `${name}: its ${node < 0 ? "importance, out of its strength" : "activation"}`;
  if (node >= 0) button.style.setProperty("--colour", moduleColour(name));
  button.addEventListener("click", () => choose({ kind, name }));
  return button;
}

function lightNode(button, cycle, chosen) {
  const { node, classList, lastChild } = button;
  const module = cycle.modules[node];
  let value = module ? module.activation : cycle.importance[~node];
  // What inertia has all but lost is nothing, but a planned way counts however little it is worth.
  if (module && isTiny(value) && !module.isRunning && !cycle.drawing.isPlanned) value = 0;
  let text = value === undefined ? "" : figure(value);
  if (text && !module) text = [value, cycle.strengths[~node]].map(shortFigure).join("/");
  setText(lastChild, text);
  const lit = module ? 1 - Math.exp(-1.5 * Math.abs(value ?? 0)) : (value ?? 0);
  button.style.setProperty("--lit", lit.toFixed(2));
  classList.toggle("idle", !value);
  classList.toggle("chosen", node === chosen);
  if (!module) return;
  classList.toggle("selected", module.isRunning);
  classList.toggle("blocked", module.isBlocked);
  classList.toggle("inhibited", value < 0);
}
