// Where in the match we are, what is chosen, and the drawing of every view to match.
"use strict";

class Player {
  step = 0;
  bot = 0;
  module = null; // the name of the one to explain
  speed = 1;
  isPlaying = false;
  #time = 0;
  #lastTick = 0;
  #isStale = false;
  #isDrawing = false;

  constructor(match, film) {
    Object.assign(this, {
      match,
      film,
      isLive: Boolean(match.live),
      isPlaying: Boolean(match.live),
    });
    this.isFollowing = this.isLive;
    this.level = new LevelView(byId("map"), match, film, this);
    this.network = new NetworkView(byId("chart"), this);
    this.timeline = new Timeline(byId("timeline"), film, this.isLive, this);
    this.roster = new Roster(match, this);
  }

  seek = (step) => {
    this.step = clamp(step, 0, Math.max(0, this.film.last));
    this.isPlaying = this.isFollowing = false;
    this.redraw();
  };

  toEnd = () => {
    this.seek(this.film.last);
    this.isPlaying = this.isFollowing = this.isLive;
  };

  playOrPause = () => {
    if (this.isPlaying) return this.seek(this.step);
    if (this.step === this.film.last && !this.isLive) this.step = 0;
    this.isPlaying = true;
    this.#time = this.film.times[this.step] ?? 0;
    this.#lastTick = performance.now();
    this.redraw();
  };

  chooseBot = (bot) => {
    this.bot = bot;
    this.redraw();
  };

  choosePlayer = (id) => {
    const bot = this.frame?.bots.findIndex(({ player }) => player === id);
    if (bot >= 0) this.chooseBot(bot);
  };

  chooseModule = (name = null) => {
    this.module = name;
    this.redraw();
  };

  nextModule(way) {
    const names = this.film.outlines[this.step][this.bot].chart.modules.map(({ name }) => name);
    const place = names.indexOf(this.module);
    this.chooseModule(names.at(((place < 0 && way < 0 ? 0 : place) + way) % names.length));
  }

  run(way) {
    return this.module && this.film.runOf(this.module, this.bot, this.step, way);
  }

  toRun(way) {
    this.seek(this.run(way) ?? this.step);
  }

  // However many changes come before the screen's next frame, only the last is drawn.
  redraw = async () => {
    this.#isStale = true;
    if (this.#isDrawing || this.film.last < 0) return;
    this.#isDrawing = true;
    try {
      while (this.#isStale || this.isPlaying) {
        await new Promise(requestAnimationFrame);
        this.#advance();
        if (!this.#isStale) continue;
        this.#isStale = false;
        const step = this.step;
        this.#draw(step, await this.film.frame(step));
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
    const step = this.isFollowing ? this.film.last : this.film.stepAt(this.#time);
    this.#isStale ||= step !== this.step;
    this.step = step;
    if (step === this.film.last) this.isPlaying = this.isFollowing = this.isLive;
  }

  #draw(step, frame) {
    const [outline, thought] = [this.film.outlines[step][this.bot], frame.bots[this.bot]];
    this.frame = frame;
    this.roster.draw(frame, this.bot);
    this.network.draw(outline.chart, thought, this.module);
    drawWhy(thought, outline, this.module);
    drawPerceptions(frame, thought, outline.chart);
    drawLog(byId("events"), thought.events, frame.time);
    drawLog(byId("commands"), thought.commands, frame.time);
    this.#drawControls(step);
    this.timeline.draw(step, this.bot, this.module);
    this.level.draw(frame, this.bot);
  }

  #drawControls(step) {
    const { times, last } = this.film;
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
