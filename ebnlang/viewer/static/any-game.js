// The game's part of the page for any game: its picture and its notes, once it has given some.
// A game with scripts of its own defines this class in them instead.
"use strict";

class GameView {
  // Each kind of mark on the timeline, in drawing order. `key` goes to the next one.
  static marks = new Map([
    ["note", { sign: "◆", colour: YELLOW, meaning: "note", key: "o", isMinor: true }],
    ["reset", { sign: "✕", colour: "#ff6b6b", meaning: "reset", key: "r" }],
    RELOAD_MARK,
  ]);

  static words = {
    title: ({ bots, level }) => [...new Set([bots[0], level])].join(" · "),
    heading: (match) => GameView.words.title(match),
    over: "play is over",
    noCycle: "The mind has made no cycle yet.",
  };

  #picture = element("img", "", { id: "picture", className: "body", alt: "The game's picture" });
  #panels = { hasPictures: byId("level-panel"), hasNotes: byId("events-panel") };
  #png = null;

  constructor() {
    document.body.classList.add("any-game");
    for (const part of document.querySelectorAll("[data-shooter]")) part.remove();
    const { hasPictures, hasNotes } = this.#panels;
    hasPictures.hidden = hasNotes.hidden = true;
    hasPictures.querySelector("h2").textContent = "Game";
    hasPictures.append(this.#picture);
    hasNotes.querySelector("h2").textContent = "Notes";
    byId("events").id = "notes";
    // Crisp pixels suit an enlargement, but in a reduction they would drop thin lines.
    const fit = () => {
      const { naturalWidth, naturalHeight, clientWidth, clientHeight } = this.#picture;
      const isReduced = naturalWidth > clientWidth || naturalHeight > clientHeight;
      this.#picture.classList.toggle("reduced", isReduced);
    };
    this.#picture.addEventListener("load", fit);
    new ResizeObserver(fit).observe(this.#picture);
  }

  // Takes the chunks as they arrive, and tells whether a panel has appeared. One that has appeared
  // stays, so that scrubbing moves nothing.
  add(chunks) {
    const due = Object.entries(this.#panels).filter(
      ([has, panel]) => panel.hidden && chunks.some((chunk) => chunk[has]),
    );
    for (const [, panel] of due) panel.hidden = false;
    return due.length > 0;
  }

  draw({ table, picture, notes, time }) {
    const png = table[picture];
    if (png && png !== this.#png) this.#picture.src = `data:image/png;base64,${png}`;
    this.#picture.style.visibility = png ? "" : "hidden";
    this.#png = png;
    drawLog(byId("notes"), table[notes] ?? [], time, 2);
  }
}
