// A lane for each resource, showing who held it, under a row of marks such as deaths.
"use strict";

const [NARROWEST_GUTTER, WIDEST_GUTTER] = [78, 150];
const RULER = 14;
const MARK_ROW = 24;
const LANE = 20;
const LOWEST_LABELLED_LANE = 11; // many resources share the room of a few
const FEWEST_STEPS = 40;
const FIRST_SPAN = 600; // steps: long enough to show a fight, short enough to read modules' names
const TICK_SECONDS = [0.25, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, Infinity];
const TICK_ROOM = 70;
const NO_RESOURCE = "(no resource)"; // no name can have brackets
const RELOAD_MARK = ["reload", { sign: "↻", colour: NEUTRAL, meaning: "reload", key: "r" }];
const MARK_REACH = 7; // pixels within which the pointer is on a mark
const MOST_MARKS_TOLD = 6;
const LOOK_AHEAD = 0.2; // of the span, kept before the cursor during play

// The view moves only when the cursor would leave it, so a second click lands where the first did.
class Timeline {
  #first = 0;
  #span = FIRST_SPAN;
  #step = null; // as last drawn
  #lanes = [];
  #gutter = 0;
  #pointer = null;
  #pressedAt = null;

  constructor(canvas, replay, playback) {
    Object.assign(this, { canvas, replay, playback, least: playback.isLive ? FIRST_SPAN : 0 });
    onWheel(
      canvas,
      (factor, { offsetX }) => this.zoom(factor, this.#stepAt(offsetX)),
      (pixels) => {
        this.#first += (pixels * this.span) / canvas.clientWidth;
        playback.redraw();
      },
    );
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button || this.#step === null) return;
      canvas.setPointerCapture(event.pointerId);
      this.#pressedAt = event.offsetX;
      playback.seek(this.#marksUnder(event)[0]?.step ?? this.#stepAt(event.offsetX));
    });
    canvas.addEventListener("pointermove", (event) => {
      const { offsetX, offsetY, clientX, clientY } = event;
      // A hand moves a little as it clicks, which must not pull the cursor off a mark.
      if (canvas.hasPointerCapture(event.pointerId) && Math.abs(offsetX - this.#pressedAt) > 2) {
        this.#pressedAt = -Infinity;
        playback.seek(this.#stepAt(offsetX));
      }
      this.#pointer = { offsetX, offsetY, clientX, clientY };
      this.#drawTip();
    });
    canvas.addEventListener("pointerleave", () => {
      this.#pointer = null;
      showTip("");
    });
    canvas.addEventListener("dblclick", (event) => {
      const [module] = this.#under(event);
      if (module) playback.choose({ kind: "module", name: module.name });
    });
  }

  get #widest() {
    return Math.max(this.replay.last + 1, this.least);
  }

  get span() {
    return Math.min(this.#span, this.#widest);
  }

  // The step `around` stays where it is.
  zoom(factor, around = this.playback.step) {
    const before = this.span;
    this.#span = Math.max(FEWEST_STEPS, Math.min(this.#widest, Math.round(before / factor)));
    this.#first = around - ((around - this.#first) * this.span) / before;
    this.playback.redraw();
  }

  draw(step, bot) {
    const { drawing } = this.replay.outlines[step][bot];
    const someUseNone = drawing.modules.some(({ uses }) => !uses.length);
    this.#lanes = [...drawing.resources, ...(someUseNone ? [NO_RESOURCE] : [])];
    this.bot = bot;
    this.canvas.style.height = `${RULER + MARK_ROW + LANE * this.#lanes.length}px`;
    // A step that was on its way when the reader pressed must not move the view.
    if (step !== this.#step && step === this.playback.step) this.#follow(step);
    this.#first = clamp(Math.round(this.#first), 0, this.#widest - this.span);

    const context = freshContext(this.canvas);
    Object.assign(context, { font: `11px ${FONT}`, textBaseline: "middle" });
    const longest = Math.max(...this.#lanes.map((lane) => context.measureText(lane).width));
    this.#gutter = clamp(Math.ceil(longest) + 8, NARROWEST_GUTTER, WIDEST_GUTTER);
    this.#lanes.forEach((lane, row) => this.#drawLane(context, lane, row));
    this.#drawRuler(context);
    if (step >= this.#first) {
      context.fillStyle = "white";
      context.fillRect(this.#x(step + 0.5) - 1, 0, 2, this.canvas.clientHeight);
    }
    this.#drawMarks(context);
    this.#drawTip();
  }

  #follow(step) {
    const [{ isPlaying }, { span }] = [this.playback, this];
    const isInView = step >= this.#first && step < this.#first + span;
    if (!isInView) this.#first = step - span / 2;
    else if (isPlaying) this.#first = Math.max(this.#first, step - span * (1 - LOOK_AHEAD));
    this.#step = step;
  }

  get #end() {
    return Math.min(Math.round(this.#first) + this.span, this.replay.last + 1);
  }

  get #laneHeight() {
    return (this.canvas.clientHeight - RULER - MARK_ROW) / this.#lanes.length;
  }

  #x(step) {
    return (
      this.#gutter + ((step - this.#first) * (this.canvas.clientWidth - this.#gutter)) / this.span
    );
  }

  #stepAt(x) {
    const step =
      this.#first + ((x - this.#gutter) * this.span) / (this.canvas.clientWidth - this.#gutter);
    return Math.max(0, clamp(Math.floor(step), Math.round(this.#first), this.#end - 1));
  }

  #laneAt({ offsetY }) {
    return this.#lanes[Math.floor((offsetY - RULER - MARK_ROW) / this.#laneHeight)];
  }

  #under(pointer) {
    const lane = this.#laneAt(pointer);
    return (lane && this.#holders(lane, this.#stepAt(pointer.offsetX))) ?? [];
  }

  // Null while the bot is dead.
  #holders(lane, step) {
    const { drawing, selected } = this.replay.outlines[step][this.bot];
    const holds = ({ uses }) => (lane === NO_RESOURCE ? !uses.length : uses.includes(lane));
    return selected && selected.map((place) => drawing.modules[place]).filter(holds);
  }

  #drawLane(context, lane, row) {
    const [end, chosen] = [this.#end, this.playback.module];
    const [top, height] = [RULER + MARK_ROW + row * this.#laneHeight, this.#laneHeight - 2];
    context.fillStyle = DIM;
    if (this.#laneHeight >= LOWEST_LABELLED_LANE)
      context.fillText(lane, 0, top + height / 2, this.#gutter - 6);
    // Steps that share a pixel are looked at once, so a long match costs no more than a short one.
    const stride = Math.max(1, Math.floor(this.span / this.canvas.clientWidth));
    const names = (holders) => holders?.map(({ name }) => name).join();
    for (let start = this.#first, stop = start; start < end; start = stop) {
      const holders = this.#holders(lane, start);
      while (stop < end && names(this.#holders(lane, stop)) === names(holders)) stop += stride;
      const [left, width] = [this.#x(start), this.#x(Math.min(stop, end)) - this.#x(start)];
      context.fillStyle = holders ? "#222b38" : "#0d1117";
      context.fillRect(left, top, width, height);
      holders?.forEach(({ name }, place) => {
        const share = height / holders.length;
        drawRun(context, [left, top + place * share, width, share], name, name === chosen);
      });
    }
  }

  #drawRuler(context) {
    const end = this.#end;
    const [from, to] = [this.replay.times[this.#first], this.replay.times[end - 1]];
    const room = this.#x(end) - this.#gutter;
    const gap = TICK_SECONDS.find((seconds) => (seconds * room) / (to - from) >= TICK_ROOM);
    let free = 0; // on a server, time may leap between two steps
    for (let tick = Math.ceil(from / gap); tick * gap <= to; tick++) {
      const time = tick * gap;
      const x = this.#x(this.replay.stepAt(time) + 0.5);
      if (x < free || x > this.canvas.clientWidth - TICK_ROOM / 2) continue;
      free = x + TICK_ROOM / 2;
      Object.assign(context, { fillStyle: DIM }).fillRect(x, 1, 1, RULER - 3);
      context.fillText(clockTime(time, gap < 1 ? 2 : 0), x + 4, RULER / 2);
    }
  }

  // Each mark in view, with the place of its sign.
  *#marks() {
    for (let step = Math.max(0, Math.round(this.#first)); step < this.#end; step++) {
      for (const [kind, text] of this.replay.outlines[step][this.bot].marks) {
        const style = GameView.marks.get(kind);
        const y = RULER + MARK_ROW / 2 + (style?.isMinor ? 6 : -5);
        if (style) yield { step, text, style, x: Math.round(this.#x(step + 0.5)), y };
      }
    }
  }

  // The nearest first.
  #marksUnder({ offsetX, offsetY }) {
    if (offsetY < RULER - 2 || offsetY >= RULER + MARK_ROW) return [];
    const distance = ({ x, y }) => Math.hypot(x - offsetX, y - offsetY);
    return [...this.#marks()]
      .filter(({ x }) => Math.abs(x - offsetX) <= MARK_REACH)
      .sort((one, other) => distance(one) - distance(other));
  }

  #drawMarks(context) {
    Object.assign(context, { textAlign: "center", font: `13px ${FONT}` });
    const byStyle = Map.groupBy(this.#marks(), ({ style }) => style);
    for (const style of GameView.marks.values()) {
      context.fillStyle = style.colour;
      for (const [x, y] of new Map(byStyle.get(style)?.map(({ x, y }) => [x, y])))
        context.fillText(style.sign, x, y);
    }
  }

  #drawTip() {
    if (!this.#pointer || this.#step === null) return;
    const told = this.#marksUnder(this.#pointer)
      .slice(0, MOST_MARKS_TOLD)
      .sort((one, other) => one.step - other.step)
      .map(({ step, text }) => `${clockTime(this.replay.times[step], 2)} ${text}`);
    const lane = this.#laneHeight < LOWEST_LABELLED_LANE ? `${this.#laneAt(this.#pointer)}: ` : "";
    const holders = this.#under(this.#pointer).map(({ name }) => lane + name);
    showTip([...told, ...holders].join("\n"), this.#pointer);
  }
}

function drawRun(context, box, name, isChosen) {
  const [left, top, width, height] = box;
  Object.assign(context, { fillStyle: moduleColour(name) }).fillRect(...box);
  if (isChosen) {
    Object.assign(context, { fillStyle: "#0d1117" }).fillRect(left, top + height - 3, width, 1);
    Object.assign(context, { fillStyle: YELLOW }).fillRect(left, top + height - 2, width, 3);
  }
  if (height < 10 || width < 26) return;
  context.save();
  context.beginPath();
  context.rect(left, top, width - 2, height);
  context.clip();
  Object.assign(context, { fillStyle: "#0d1117" }).fillText(name, left + 3, top + height / 2 + 0.5);
  context.restore();
}
