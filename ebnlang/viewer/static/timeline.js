// A lane for each resource, showing who held it, under a row of marks such as deaths.
"use strict";

const GUTTER = 78;
const RULER = 14;
const MARK_ROW = 24;
const LANE = 22;
const FEWEST_STEPS = 40;
const FIRST_SPAN = 600; // steps: long enough to show a fight, short enough to read modules' names
const TICK_SECONDS = [0.25, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, Infinity];
const TICK_ROOM = 70;
const NO_RESOURCE = "(no resource)"; // no name can have brackets
const RELOAD_MARK = ["reload", ["↻", NEUTRAL, "reload"]];

class Timeline {
  #first = 0;
  #lanes = [];
  #isDragged = false;

  constructor(canvas, replay, isLive, { seek, chooseModule, redraw }) {
    Object.assign(this, { canvas, replay, redraw, span: FIRST_SPAN });
    this.widest = () => Math.max(replay.last + 1, isLive ? FIRST_SPAN : 0);
    this.span = Math.min(this.span, this.widest());
    onWheel(canvas, (factor) => this.zoom(factor));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#isDragged = true;
      seek(this.#stepAt(event.offsetX));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#isDragged) seek(this.#stepAt(event.offsetX));
      canvas.title = this.#under(event)
        .map(({ name }) => name)
        .join(", ");
    });
    canvas.addEventListener("lostpointercapture", () => (this.#isDragged = false));
    canvas.addEventListener("dblclick", (event) => chooseModule(this.#under(event)[0]?.name));
  }

  zoom(factor) {
    this.span = Math.min(this.widest(), Math.max(FEWEST_STEPS, Math.round(this.span / factor)));
    this.redraw();
  }

  draw(step, bot, chosen) {
    const { drawing } = this.replay.outlines[step][bot];
    const someUseNone = drawing.modules.some(({ uses }) => !uses.length);
    this.#lanes = [...drawing.resources, ...(someUseNone ? [NO_RESOURCE] : [])];
    this.bot = bot;
    this.canvas.style.height = `${RULER + MARK_ROW + LANE * this.#lanes.length}px`;
    if (!this.#isDragged)
      this.#first = clamp(step - (this.span >> 1), 0, this.widest() - this.span);

    const context = freshContext(this.canvas);
    Object.assign(context, { font: `11px ${FONT}`, textBaseline: "middle" });
    const end = Math.min(this.#first + this.span, this.replay.last + 1);
    this.#lanes.forEach((lane, row) => this.#drawLane(context, lane, row, end, chosen));
    this.#drawRuler(context, end);
    this.#drawMarks(context, end);
    context.fillStyle = "white";
    context.fillRect(this.#x(step + 0.5) - 1, 0, 2, this.canvas.clientHeight);
  }

  get #laneHeight() {
    return (this.canvas.clientHeight - RULER - MARK_ROW) / this.#lanes.length;
  }

  #x(step) {
    return GUTTER + ((step - this.#first) * (this.canvas.clientWidth - GUTTER)) / this.span;
  }

  #stepAt(x) {
    const step = this.#first + ((x - GUTTER) * this.span) / (this.canvas.clientWidth - GUTTER);
    return clamp(
      Math.floor(step),
      this.#first,
      Math.min(this.#first + this.span - 1, this.replay.last),
    );
  }

  #under({ offsetX, offsetY }) {
    const lane = this.#lanes[Math.floor((offsetY - RULER - MARK_ROW) / this.#laneHeight)];
    return (lane && this.#holders(lane, this.#stepAt(offsetX))) ?? [];
  }

  // Null while the bot is dead.
  #holders(lane, step) {
    const { drawing, selected } = this.replay.outlines[step][this.bot];
    const holds = ({ uses }) => (lane === NO_RESOURCE ? !uses.length : uses.includes(lane));
    return selected && selected.map((place) => drawing.modules[place]).filter(holds);
  }

  #drawLane(context, lane, row, end, chosen) {
    const [top, height] = [RULER + MARK_ROW + row * this.#laneHeight, this.#laneHeight - 2];
    context.fillStyle = DIM;
    context.fillText(lane, 0, top + height / 2, GUTTER - 6);
    // Steps that share a pixel are looked at once, so a long match costs no more than a short one.
    const stride = Math.max(1, Math.floor(this.span / this.canvas.clientWidth));
    const names = (holders) => holders?.map(({ name }) => name).join();
    for (let start = this.#first, stop = start; start < end; start = stop) {
      const holders = this.#holders(lane, start);
      while (stop < end && names(this.#holders(lane, stop)) === names(holders)) stop += stride;
      const [left, width] = [this.#x(start), this.#x(Math.min(stop, end)) - this.#x(start)];
      context.fillStyle = holders ? "#222b38" : "#0d1117";
      context.fillRect(left, top, width, height);
      holders?.forEach(({ name, colour }, place) => {
        const share = height / holders.length;
        drawRun(context, [left, top + place * share, width, share], name, colour, name === chosen);
      });
    }
  }

  #drawRuler(context, end) {
    const [from, to] = [this.replay.times[this.#first], this.replay.times[end - 1]];
    const room = this.#x(end) - GUTTER;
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

  #drawMarks(context, end) {
    Object.assign(context, { textAlign: "center", font: `13px ${FONT}` });
    const places = new Map([...GameView.marks.keys()].map((mark) => [mark, new Set()]));
    for (let step = this.#first; step < end; step++) {
      for (const mark of this.replay.outlines[step][this.bot].marks) {
        places.get(mark)?.add(Math.round(this.#x(step + 0.5)));
      }
    }
    for (const [mark, [sign, colour, , down = -5]] of GameView.marks) {
      context.fillStyle = colour;
      for (const x of places.get(mark)) context.fillText(sign, x, RULER + MARK_ROW / 2 + down);
    }
  }
}

function drawRun(context, box, name, colour, isChosen) {
  const [left, top, width, height] = box;
  Object.assign(context, { fillStyle: colour }).fillRect(...box);
  if (isChosen)
    Object.assign(context, { fillStyle: "white" }).fillRect(left, top + height - 3, width, 3);
  if (height < 10 || width < 26) return;
  context.save();
  context.beginPath();
  context.rect(left, top, width - 2, height);
  context.clip();
  Object.assign(context, { fillStyle: "#0d1117" }).fillText(name, left + 3, top + height / 2 + 0.5);
  context.restore();
}
