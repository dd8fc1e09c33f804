// The game's part of the page, when it has none. A game's own scripts define this class instead.
"use strict";

class GameView {
  // Each kind of mark on the timeline, in drawing order: [sign, colour, meaning, pixels down].
  static marks = new Map([RELOAD_MARK]);

  // Takes the chunks of a live match as they arrive.
  add(chunks) {}

  draw(frame, bot) {}
}
