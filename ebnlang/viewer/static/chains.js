// The network as chains: the way from each goal that matters to what is, or could be, done for it.
"use strict";

class ChainsView {
  root = element("div", "", { className: "chains" });
  #inView = {};

  constructor(playback) {
    this.playback = playback;
  }

  clear() {
    this.root.replaceChildren();
  }

  draw(cycle, chosen) {
    const groups = groupsOf(cycle).filter(([, rows]) => rows.length);
    const holders = showItems(
      this.root,
      groups.map(([title]) => title),
      (title) => holding(element("div"), element("h3", title), element("div")),
    );
    groups.forEach(([, rows], group) => {
      const keys = rows.map(({ kind, key }) => [kind, key]);
      const made = showItems(holders[group].lastChild, keys, ([kind]) =>
        element("div", "", { className: `row ${kind}` }),
      );
      rows.forEach(({ parts }, row) =>
        showItems(made[row], parts, (part) => this.#part(cycle, part)),
      );
    });
    for (const button of this.root.querySelectorAll(".node")) lightNode(button, cycle, chosen);
    this.#scroll(cycle, chosen);
  }

  #part(cycle, { node, arrow, remark }) {
    if (remark) return element("span", remark, { className: "remark" });
    const button = nodeButton(cycle, node, this.playback);
    if (arrow === undefined) return button;
    const label = element("span", arrow, { className: "arrow" });
    return holding(element("span", "", { className: "hop" }), label, button);
  }

  // To a node that has just been chosen; or with none, to what has just begun to run.
  #scroll(cycle, chosen) {
    const wanted = String(
      chosen ?? [cycle.running.map(({ node }) => node), this.root.clientHeight],
    );
    if (wanted === this.#inView.wanted && this.#inView.first === this.root.firstChild) return;
    this.#inView = { wanted, first: this.root.firstChild };
    if (chosen === null) this.root.scrollTop = 0;
    const nodes = [
      ...this.root.querySelectorAll(chosen === null ? ".followed .selected" : ".chosen"),
    ];
    const { top, bottom } = this.root.getBoundingClientRect();
    const shortfalls = nodes.map((node) => {
      const box = node.getBoundingClientRect();
      return Math.min(box.top - top, Math.max(0, box.bottom + VIEW_MARGIN - bottom));
    });
    if (chosen === null) this.root.scrollTop += shortfalls.at(-1) ?? 0;
    else if (shortfalls.every(Boolean)) this.root.scrollTop += shortfalls[0] ?? 0;
  }
}

// Each group is a title and its rows. Every goal and module is in at least one.
function groupsOf(cycle) {
  const followed = cycle.running.map((module) => {
    const share = cycle.mainShareOf(module);
    const parts = share
      ? chainParts(cycle, share, true)
      : [{ node: module.node }, { remark: "for no goal" }];
    return { kind: "followed", key: module.node, parts };
  });
  const shown = new Set(followed.flatMap(({ parts }) => parts.map(({ node }) => node)));
  const goals = [...cycle.drawing.goals.keys()].filter((goal) => !shown.has(~goal));
  const wanted = goals
    .filter((goal) => cycle.importance[goal] > 0)
    .sort((one, other) => cycle.importance[other] - cycle.importance[one])
    .map((goal) => {
      const share = cycle.bestShareOf(goal);
      const parts = share
        ? chainParts(cycle, share)
        : [{ node: ~goal }, { remark: "no module is wanted for it" }];
      for (const { node } of parts) shown.add(node);
      return { kind: "", key: goal, parts };
    });
  const rest = (nodes) => {
    const parts = nodes.filter((node) => !shown.has(node)).map((node) => ({ node }));
    return parts.length ? [{ kind: "loose", parts }] : [];
  };
  return [
    ["Being done", followed],
    [followed.length ? "Also wanted" : "Wanted", wanted],
    ["Other modules", rest([...cycle.modules.keys()])],
    [cycle.step === null ? "Goals" : "Not wanted now", rest(goals.map((goal) => ~goal))],
  ];
}

// With `isLabelled`, each arrow says what the step before it needs.
function chainParts(cycle, share, isLabelled = false) {
  const hops = cycle.chainTo(share).map(({ node, source, literal }, place) => {
    if (place === 0) return { node, arrow: source === ~share.goal ? "" : "earlier" };
    return { node, arrow: isLabelled ? `needs ${literal}` : "" };
  });
  const remark =
    share.cost &&
    (share.cost === "inf"
      ? "cannot start"
      : `costs ${Math.round(share.cost * 10) / 10 || share.cost}`);
  return [{ node: ~share.goal }, ...hops, ...(remark ? [{ remark }] : [])];
}
