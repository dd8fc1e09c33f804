// Lets a person play: sends the keys and the mouse, and shows the player's sight and standing.
"use strict";

const BUTTONS = {
  KeyW: "north",
  KeyS: "south",
  KeyA: "west",
  KeyD: "east",
  ArrowUp: "north",
  ArrowDown: "south",
  ArrowLeft: "west",
  ArrowRight: "east",
  Space: "jump",
};
const HOW_TO_PLAY = "WASD move · mouse aims and fires · Space jumps · 1–6 weapons · + − zoom";
const PANELS_OF_THE_MIND = "main, footer, #players, #teams, #help";
const NEWS_LINES = 5;
const NEWS_SECONDS = 5;

// One request is under way at a time, so that they arrive in order.
class Controls {
  #held = new Map(); // buttons, by the key that holds each
  #pressed = new Set();
  #yaw = null;
  #weapon = null;
  #isStale = false;
  #isSending = false;

  constructor(address) {
    this.address = address;
  }

  hold(key, button, isDown) {
    if (isDown === this.#held.has(key)) return;
    if (isDown) this.#pressed.add(button);
    if (isDown) this.#held.set(key, button);
    else this.#held.delete(key);
    this.send();
  }

  release() {
    this.#held.clear();
    this.send();
  }

  aim(yaw) {
    this.#yaw = yaw;
    this.send();
  }

  choose(weapon) {
    this.#weapon = weapon;
    this.send();
  }

  async send() {
    this.#isStale = true;
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#isStale) {
      const [held, pressed] = [[...this.#held.values()], [...this.#pressed]];
      const body = JSON.stringify({ held, pressed, yaw: this.#yaw, weapon: this.#weapon });
      [this.#pressed, this.#weapon, this.#isStale] = [new Set(), null, false];
      await fetch(this.address, { method: "POST", body }).catch(() => {}); // the stream reports it
    }
    this.#isSending = false;
  }
}

// The player's health, weapons, news and scores, over the picture.
class HeadsUp {
  #news = [];

  constructor(parent) {
    for (const id of ["standing", "weapons", "news", "frags", "banner"])
      parent.append(element("div", "", { id: `play-${id}` }));
    byId("play-banner").setAttribute("role", "status");
  }

  announce(text) {
    this.#fill("banner", text ? [[text]] : []);
  }

  draw({ time, me, weapons, events, frags, scores, flagStolen }) {
    this.#news.push(...events.map((text) => ({ time, text })));
    this.#news = this.#news.filter((line) => time - line.time < NEWS_SECONDS).slice(-NEWS_LINES);
    const coloured = (team) => ({ style: scores.length ? `color: ${teamColour(team)}` : "" });
    const flags = [me.hasFlag && "You have the flag", flagStolen && "Your flag is taken"];
    this.announce(me.health ? "" : "You are dead");
    this.#fill("news", this.#news.map(({ text }) => [text]));
    this.#fill("standing", [
      ...flags.filter(Boolean).map((text) => [text, { className: "flag" }]),
      [`${me.health} health · ${me.armor} armor`],
    ]);
    this.#fill(
      "weapons",
      weapons.map(([name, rounds, needsAmmo], place) => [
        `${place + 1} ${name}${needsAmmo && rounds !== null ? ` · ${rounds}` : ""}`,
        { className: rounds === null ? "missing" : name === me.weapon ? "held" : "" },
      ]),
    );
    this.#fill("frags", [
      [clockTime(Math.floor(time), 0), { className: "clock" }],
      ...scores.map(([team, score]) => [
        `${teamName(team)} ${score}`,
        { ...coloured(team), className: "team" },
      ]),
      ...frags
        .toSorted((one, other) => other[2] - one[2])
        .map(([name, team, count]) => [`${name} · ${count}`, coloured(team)]),
    ]);
  }

  #fill(id, lines) {
    showItems(byId(`play-${id}`), lines, (line) => element("p", ...line));
  }
}

class Seat {
  isPlaying = false; // and not looking at the bot's mind
  sight = null;

  constructor(key) {
    const match = JSON.parse(byId("match").textContent);
    const query = `key=${encodeURIComponent(key)}&page=${crypto.randomUUID()}`;
    const canvas = element("canvas", "", { id: "sight", ariaLabel: "What your player sees" });
    this.panel = holding(element("section", "", { id: "play-panel" }), canvas);
    this.toggle = element("button", "", { id: "play-toggle", onclick: () => this.#switchView() });
    this.hint = element("span", HOW_TO_PLAY, { id: "play-hint" });
    document.querySelector("main").before(this.panel);
    document.querySelector("header").append(this.hint, this.toggle);
    this.view = new SightView(canvas, match);
    this.headsUp = new HeadsUp(this.panel);
    this.controls = new Controls(`controls?${query}`);
    this.#follow(new EventSource(`sight?${query}`));
    this.#bindKeys();
    this.#bindMouse(canvas, match.fullTurn);
    this.#switchView();
    this.#animate();
  }

  #follow(stream) {
    this.headsUp.announce("Waiting for the match to begin");
    stream.onopen = () => this.controls.send();
    stream.onmessage = ({ data }) => {
      this.sight = JSON.parse(data);
      this.view.take(this.sight);
      this.headsUp.draw(this.sight);
      this.panel.classList.toggle("hurt", this.sight.isHurt);
      this.panel.classList.toggle("hitting", this.sight.hasHit);
    };
    stream.onerror = () => {
      const isRefused = stream.readyState === EventSource.CLOSED;
      this.headsUp.announce(isRefused ? "Another page has the player" : "The connection is lost");
    };
    stream.addEventListener("over", () => {
      stream.close();
      this.panel.classList.remove("hurt", "hitting");
      this.headsUp.announce("The match is over. Press V to see what the bot thought.");
    });
  }

  #switchView() {
    const isPlaying = (this.isPlaying = !this.isPlaying);
    for (const panel of document.querySelectorAll(PANELS_OF_THE_MIND)) panel.hidden = isPlaying;
    this.panel.hidden = this.hint.hidden = !isPlaying;
    this.toggle.textContent = isPlaying ? "The bot's mind (V)" : "Play (V)";
    this.toggle.blur(); // or Space would press it again
    this.controls.release();
  }

  #animate() {
    if (this.isPlaying) this.view.draw();
    requestAnimationFrame(() => this.#animate());
  }

  #bindKeys() {
    const zoom = (factor) => (this.view.zoom = clamp(this.view.zoom * factor, 0.4, 3));
    const onKeyDown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const isSwitch = event.key.toLowerCase() === "v";
      if (!this.isPlaying && !isSwitch) return;
      event.stopImmediatePropagation(); // the hidden panels have keys of their own
      const [button, digit] = [BUTTONS[event.code], /^Digit(\d)$/.exec(event.code)?.[1]];
      const weapon = this.sight?.weapons[digit - 1];
      if (button) this.controls.hold(event.code, button, true);
      else if (weapon) this.controls.choose(weapon[0]);
      else if ("+=".includes(event.key)) zoom(1.25);
      else if (event.key === "-") zoom(0.8);
      else if (!isSwitch) return;
      else if (!event.repeat) this.#switchView();
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    addEventListener("keyup", ({ code }) => this.controls.hold(code, BUTTONS[code], false));
    addEventListener("blur", () => this.controls.release()); // no keyup would come
  }

  #bindMouse(canvas, fullTurn) {
    const onPointer = (event) => {
      if (!this.isPlaying) return;
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      const east = event.offsetX - canvas.clientWidth / 2;
      const north = canvas.clientHeight / 2 - event.offsetY;
      this.controls.aim(Math.round((Math.atan2(north, east) / (2 * Math.PI)) * fullTurn));
      this.controls.hold("left", "fire", Boolean(event.buttons & 1));
      this.controls.hold("right", "alt", Boolean(event.buttons & 2));
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"])
      canvas.addEventListener(type, onPointer);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}

// The key leaves the address, which can then be shared. This tab keeps it for a reload.
function takeSeat() {
  const given = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem("key", given);
    history.replaceState(null, "", location.pathname);
  }
  const key = sessionStorage.getItem("key");
  return key && new Seat(key);
}

const seat = takeSeat();
