// The game's part of the page for any game: its picture and its notes, once it has given some.
// A game with scripts of its own defines this class in them instead.
"use strict";

class GameView {
  // Each kind of mark on the timeline, in drawing order: [sign, colour, meaning, pixels down].
  static marks = new Map([
    ["note", ["◆", FOCUS, "note", 5]],
    ["reset", ["✕", "#ff6b6b", "reset"]],
    RELOAD_MARK,
  ]);

  static words = {
    title: ({ bots, level }) => [...new Set([bots[0], level])].join(" · "),
    heading: (match) => GameView.words.title(match),
    over: "play is over",
    noCycle: "The mind made no cycle in this step.",
  };

  #picture = element("img", "", { id: "picture", alt: "The game's picture", hidden: true });
  #notes = element("ul", "", { id: "notes" });
  #notesPanel = holding(
    element("div", "", { id: "notes-panel", hidden: true }),
    element("h2", "Notes"),
    this.#notes,
  );
  #shown = {};

  constructor(match) {
    document.body.classList.add("any-game");
    for (const part of document.querySelectorAll("[data-shooter]")) part.remove();
    byId("level-panel").append(this.#picture, this.#notesPanel);
    // Crisp pixels suit an enlargement, but in a reduction they would drop thin lines.
    const fit = () => {
      const { naturalWidth, naturalHeight, clientWidth, clientHeight } = this.#picture;
      const isReduced = naturalWidth > clientWidth || naturalHeight > clientHeight;
      this.#picture.classList.toggle("reduced", isReduced);
    };
    this.#picture.addEventListener("load", fit);
    new ResizeObserver(fit).observe(this.#picture);
    this.add(match.chunks ?? []);
  }

  // Takes the chunks as they arrive. A part that has appeared stays, so that scrubbing moves nothing.
  add(chunks) {
    this.#picture.hidden &&= !chunks.some(({ hasPictures }) => hasPictures);
    this.#notesPanel.hidden &&= !chunks.some(({ hasNotes }) => hasNotes);
    byId("level-panel").hidden = this.#picture.hidden && this.#notesPanel.hidden;
  }

  draw({ table, picture, notes, time }) {
    const [png, log] = [table[picture], table[notes] ?? []];
    if (png && png !== this.#shown.png) this.#picture.src = `data:image/png;base64,${png}`;
    this.#picture.style.visibility = png ? "" : "hidden";
    // The rows last while they can, or their text could not be selected during play.
    const text = JSON.stringify(log);
    if (text !== this.#shown.text) this.#notes.replaceChildren(...log.map(noteRow));
    log.forEach(([at], row) => this.#notes.children[row].classList.toggle("old", time - at > 1));
    this.#shown = { png, text };
  }
}

function noteRow([time, text]) {
  return holding(element("li"), element("time", clockTime(time, 2)), element("span", text));
}
