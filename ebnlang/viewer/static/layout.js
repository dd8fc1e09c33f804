// Sets the panels in as many columns as the window has room for. Each can be folded or resized.
"use strict";

// The widest first. A column is its share of the width, and its panels' shares of the height.
const ARRANGEMENTS = [
  {
    from: 1100,
    columns: [
      [27, { "level-panel": 62, "events-panel": 22, "commands-panel": 16 }],
      [58, { "mind-panel": 71, why: 29 }],
      [15, { "perceives-panel": 72, "inputs-panel": 28 }],
    ],
    folded: [],
  },
  {
    from: 600,
    columns: [
      [
        34,
        {
          "level-panel": 46,
          "events-panel": 26,
          "commands-panel": 20,
          "perceives-panel": 28,
          "inputs-panel": 25,
        },
      ],
      [66, { "mind-panel": 64, why: 36 }],
    ],
    folded: ["commands-panel", "inputs-panel"],
  },
  {
    from: 0,
    columns: [
      [
        1,
        {
          "level-panel": 55,
          "mind-panel": 85,
          why: 55,
          "events-panel": 40,
          "commands-panel": 30,
          "perceives-panel": 60,
          "inputs-panel": 50,
        },
      ],
    ],
    folded: ["commands-panel", "inputs-panel"],
  },
];
const SMALLEST_PANEL = 60;
const KEY_STRIDE = 24; // pixels that an arrow key moves a gap

class Layout {
  #main = document.querySelector("main");
  #panels = new Map([...this.#main.children].map((panel) => [panel.id, panel]));
  #arrangement = null;

  // `choices` has what the reader has changed: `folded` by panel, and `shares` by part.
  constructor(choices, onChange) {
    this.choices = choices ?? { folded: {}, shares: {} };
    this.onChange = onChange;
    for (const panel of this.#panels.values()) {
      const title = panel.querySelector("h2");
      const button = element("button", title.textContent, { className: "plain" });
      button.addEventListener("click", () => this.#fold(panel.id, !panel.matches(".folded")));
      title.replaceChildren(button);
    }
    addEventListener("resize", () => this.arrange());
    this.arrange();
  }

  // Call it too when a panel has been hidden or shown.
  arrange() {
    const arrangement = ARRANGEMENTS.find(({ from }) => innerWidth >= from);
    if (arrangement !== this.#arrangement) this.#build(arrangement);
    for (const [id, panel] of this.#panels) {
      const isFolded = this.choices.folded[id] ?? arrangement.folded.includes(id);
      panel.classList.toggle("folded", isFolded);
      panel.querySelector("h2 button").ariaExpanded = !isFolded;
    }
    for (const column of partsOf(this.#main)) {
      const shown = partsOf(column).filter(({ hidden }) => !hidden);
      column.hidden = !shown.length;
      column.classList.toggle("folded", !shown.some(isOpen));
      this.#fit(column);
    }
    this.#fit(this.#main);
  }

  #build(arrangement) {
    this.#arrangement = arrangement;
    const sized = (part, name, share) =>
      Object.assign(part, { shareName: `${arrangement.from} ${name}`, firstShare: share });
    const columns = arrangement.columns.map(([share, panels], place) => {
      const parts = Object.entries(panels)
        .filter(([id]) => this.#panels.has(id))
        .map(([id, height]) => sized(this.#panels.get(id), id, height));
      const column = sized(element("div", "", { className: "column" }), place, share);
      return holding(column, ...this.#withGaps(parts, "y"));
    });
    this.#main.replaceChildren(...this.#withGaps(columns, "x"));
  }

  #withGaps(parts, axis) {
    return parts.flatMap((part, place) => (place ? [this.#gap(axis), part] : [part]));
  }

  #shareOf(part) {
    return this.choices.shares[part.shareName] ?? part.firstShare;
  }

  // A gap shows before each part but the first, and moves if it has an open part on each side.
  #fit(parent) {
    let isFirst = true;
    for (const part of partsOf(parent)) {
      part.style.setProperty("--share", this.#shareOf(part));
      const gap = part.previousElementSibling;
      if (gap) gap.hidden = part.hidden || isFirst;
      if (gap && this.#arrangement.from && neighboursOf(gap).every(Boolean)) gap.tabIndex = 0;
      else gap?.removeAttribute("tabindex");
      isFirst &&= part.hidden;
    }
  }

  #gap(axis) {
    const gap = element("div", "", {
      className: "gap",
      role: "separator",
      ariaLabel: "Resize the panels",
      ariaOrientation: axis === "x" ? "vertical" : "horizontal",
    });
    const keys = axis === "x" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    gap.addEventListener("pointerdown", (event) => {
      event.preventDefault(); // or the drag would select text
      if (gap.tabIndex === 0) gap.setPointerCapture(event.pointerId);
    });
    gap.addEventListener("pointermove", (event) => {
      if (!gap.hasPointerCapture(event.pointerId)) return;
      this.#move(gap, axis, event[axis] - gap.getBoundingClientRect()[axis] - 3);
    });
    gap.addEventListener("keydown", (event) => {
      if (!keys.includes(event.key)) return;
      event.stopPropagation();
      this.#move(gap, axis, event.key === keys[0] ? -KEY_STRIDE : KEY_STRIDE);
    });
    gap.addEventListener("dblclick", () => {
      for (const part of partsOf(gap.parentElement)) delete this.choices.shares[part.shareName];
      this.#changed();
    });
    return gap;
  }

  #move(gap, axis, pixels) {
    const [before, after] = neighboursOf(gap);
    const [first, second] = [before, after].map((part) =>
      axis === "x" ? part.offsetWidth : part.offsetHeight,
    );
    const least = Math.min(SMALLEST_PANEL, first, second);
    const fraction = clamp(first + pixels, least, first + second - least) / (first + second);
    const both = this.#shareOf(before) + this.#shareOf(after);
    this.choices.shares[before.shareName] = both * fraction;
    this.choices.shares[after.shareName] = both * (1 - fraction);
    this.#changed();
  }

  #fold(id, isFolded) {
    this.choices.folded[id] = isFolded;
    this.#changed();
  }

  #changed() {
    this.arrange();
    this.onChange();
  }
}

const partsOf = (parent) => [...parent.children].filter((child) => !child.matches(".gap"));
const isOpen = (part) => !part.matches(".gap, .folded, [hidden]");

function neighboursOf(gap) {
  const all = [...gap.parentElement.children];
  const place = all.indexOf(gap);
  return [all.slice(0, place).findLast(isOpen), all.slice(place).find(isOpen)];
}
