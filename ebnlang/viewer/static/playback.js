// Where in the match we are, and what is chosen. It redraws every view when either changes.
"use strict";

const SPEEDS = [...byId("speed").options].map(({ value }) => Number(value));

class Playback {
  step = 0;
  bot = 0;
  choice = null; // the {kind, name} of the goal or module to explain
  view = null; // of the network, if the reader has chosen one
  speed = 1;
  isPlaying = false;
  onChange = () => {};
  #cycle = null; // as last drawn
  #time = 0;
  #lastTick = 0;
  #isStale = false;
  #isDrawing = false;

  constructor(match, replay) {
    Object.assign(this, { match, replay, isLive: Boolean(match.live) });
    this.isPlaying = this.isFollowing = this.isLive;
    this.network = new NetworkView(byId("drawing"), this);
    this.timeline = new Timeline(byId("timeline"), replay, this);
    this.game = new GameView(match, this);
  }

  set = (changes) => {
    Object.assign(this, changes);
    this.redraw();
  };

  seek = (step) =>
    this.set({
      step: clamp(step, 0, Math.max(0, this.replay.last)),
      isPlaying: false,
      isFollowing: false,
    });

  toEnd = () => {
    this.seek(this.replay.last);
    this.isPlaying = this.isFollowing = this.isLive;
  };

  playOrPause = () => {
    if (this.isPlaying) return this.seek(this.step);
    if (this.step === this.replay.last && !this.isLive) this.step = 0;
    this.#time = this.replay.times[this.step] ?? 0;
    this.#lastTick = performance.now();
    this.set({ isPlaying: true });
  };

  chooseBot = (bot) => this.set({ bot });

  choose = (choice = null) => {
    byId("why-body").scrollTop = 0;
    this.set({ choice });
  };

  changeSpeed(way) {
    this.set({ speed: SPEEDS[SPEEDS.indexOf(this.speed) + way] ?? this.speed });
  }

  chooseNext(kind, way) {
    const { drawing } = this.#cycle ?? this.replay.outlines[this.step][this.bot];
    const names = drawing[`${kind}s`].map(({ name }) => name);
    const place = this.choice?.kind === kind ? names.indexOf(this.choice.name) : -1;
    this.choose({
      kind,
      name: names.at(((place < 0 && way < 0 ? 0 : place) + way) % names.length),
    });
  }

  get module() {
    return this.choice?.kind === "module" ? this.choice.name : null;
  }

  run(way) {
    return this.module && this.replay.runOf(this.module, this.bot, this.step, way);
  }

  toRun(way) {
    this.seek(this.run(way) ?? this.step);
  }

  toMark(kinds, way) {
    const step = this.replay.markOf(kinds, this.bot, this.step, way);
    if (step !== null) this.seek(step);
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
        const { step, bot, replay } = this;
        this.#draw(
          step,
          bot,
          ...(await Promise.all([replay.scene(step), replay.cycle(step, bot)])),
        );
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

  #draw(step, bot, scene, cycle) {
    this.#cycle = cycle;
    this.timeline.draw(step, bot);
    this.#drawControls(step);
    const isEarlier = cycle.step !== null && cycle.step !== step;
    setText(
      byId("stale"),
      isEarlier ? `Its last cycle, at ${clockTime(this.replay.times[cycle.step], 2)}` : "",
    );
    this.network.draw(cycle, cycle.nodeOf(this.choice), this.view);
    drawWhy(cycle, this.choice, this);
    drawPerceptions(cycle);
    this.game.draw(scene, bot);
    this.onChange();
  }

  #drawControls(step) {
    const { times, last } = this.replay;
    const clock = `${clockTime(times[step], 2)} / ${clockTime(times[last], 0)}`;
    setText(byId("clock"), `${clock} · step ${step + 1}`);
    Object.assign(byId("scrub"), { max: last, value: this.step });
    if (Number(byId("speed").value) !== this.speed) byId("speed").value = this.speed;
    setText(byId("play"), this.isPlaying ? "Pause" : "Play");
    byId("to-live").hidden = !this.isLive;
    byId("to-live").ariaPressed = this.isFollowing;
    byId("choose-none").hidden = !this.choice;
    byId("runs").hidden = !this.module;
    // A button that is `disabled` loses the focus, and the next Space would start playback.
    byId("previous-run").ariaDisabled = this.run(-1) === null;
    byId("next-run").ariaDisabled = this.run(1) === null;
    drawMarkKey(this);
  }
}
