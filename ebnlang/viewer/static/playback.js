// Where in the match we are, and what is chosen. It redraws every view when either changes.
"use strict";

class Playback {
  step = 0;
  bot = 0;
  module = null; // the name of the one to explain
  speed = 1;
  isPlaying = false;
  #time = 0;
  #lastTick = 0;
  #isStale = false;
  #isDrawing = false;

  constructor(match, replay) {
    Object.assign(this, {
      match,
      replay,
      isLive: Boolean(match.live),
      isPlaying: Boolean(match.live),
    });
    this.isFollowing = this.isLive;
    this.network = new NetworkView(byId("drawing"), this);
    this.timeline = new Timeline(byId("timeline"), replay, this.isLive, this);
    this.game = new GameView(match, this);
  }

  seek = (step) => {
    this.step = clamp(step, 0, Math.max(0, this.replay.last));
    this.isPlaying = this.isFollowing = false;
    this.redraw();
  };

  toEnd = () => {
    this.seek(this.replay.last);
    this.isPlaying = this.isFollowing = this.isLive;
  };

  playOrPause = () => {
    if (this.isPlaying) return this.seek(this.step);
    if (this.step === this.replay.last && !this.isLive) this.step = 0;
    this.isPlaying = true;
    this.#time = this.replay.times[this.step] ?? 0;
    this.#lastTick = performance.now();
    this.redraw();
  };

  chooseBot = (bot) => {
    this.bot = bot;
    this.redraw();
  };

  chooseModule = (name = null) => {
    this.module = name;
    this.redraw();
  };

  nextModule(way) {
    const names = this.replay.outlines[this.step][this.bot].drawing.modules.map(({ name }) => name);
    const place = names.indexOf(this.module);
    this.chooseModule(names.at(((place < 0 && way < 0 ? 0 : place) + way) % names.length));
  }

  run(way) {
    return this.module && this.replay.runOf(this.module, this.bot, this.step, way);
  }

  toRun(way) {
    this.seek(this.run(way) ?? this.step);
  }

  // However many changes come before the screen's next frame, only the last is drawn.
  redraw = async () => {
    this.#isStale = true;
    if (this.#isDrawing || this.replay.last < 0) return;
    const panels = document.querySelector("main"); // a game's script may show something else
    this.#isDrawing = true;
    try {
      while (!panels.hidden && (this.#isStale || this.isPlaying)) {
        await new Promise(requestAnimationFrame);
        this.#advance();
        if (!this.#isStale) continue;
        this.#isStale = false;
        const step = this.step;
        this.#draw(step, await this.replay.frame(step));
      }
    } finally {
      this.#isDrawing = false;
    }
  };

  #advance() {
    if (!this.isPlaying) return;
    const now = performance.now();
    // A hidden tab gets no frames, and should not have run on when it comes back.
    this.#time += Math.min(0.25, (now - this.#lastTick) / 1000) * this.speed;
    this.#lastTick = now;
    const step = this.isFollowing ? this.replay.last : this.replay.stepAt(this.#time);
    this.#isStale ||= step !== this.step;
    this.step = step;
    if (step === this.replay.last) this.isPlaying = this.isFollowing = this.isLive;
  }

  #draw(step, frame) {
    const [outline, details] = [this.replay.outlines[step][this.bot], frame.bots[this.bot]];
    this.network.draw(outline.drawing, details, this.module);
    drawWhy(details, outline, this.module);
    drawPerceptions(details, outline.drawing);
    this.#drawControls(step);
    this.timeline.draw(step, this.bot, this.module);
    this.game.draw(frame, this.bot);
  }

  #drawControls(step) {
    const { times, last } = this.replay;
    const clock = `${clockTime(times[step], 2)} / ${clockTime(times[last], 0)}`;
    byId("clock").textContent = `${clock} · step ${step + 1}`;
    Object.assign(byId("scrub"), { max: last, value: this.step });
    byId("play").textContent = this.isPlaying ? "Pause" : "Play";
    byId("to-live").hidden = !this.isLive;
    byId("to-live").setAttribute("aria-pressed", this.isFollowing);
    byId("previous-run").disabled = this.run(-1) === null;
    byId("next-run").disabled = this.run(1) === null;
  }
}
