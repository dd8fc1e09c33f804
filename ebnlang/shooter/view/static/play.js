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
const BORDERS = "Border: red when you are hurt, green when you hit";
const PANELS_OF_THE_MIND = "main, footer, #players, #teams, #help";
const NEWS_LINES = 5;
const NEWS_SECONDS = 5;
const RESEND_MILLISECONDS = 50;
const REFUSED = "Another page has the player. Press V to watch, or close that page and reload.";

// One request is under way at a time, so that they arrive in order.
class Controls {
  address = null; // while this page has the player
  #held = new Map(); // buttons, by the key that holds each
  #pressed = new Set();
  #yaw = null;
  #weapon = null;
  #isStale = false;
  #isSending = false;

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
    while (this.#isStale && this.address) {
      const [held, pressed] = [[...this.#held.values()], [...this.#pressed]];
      const body = JSON.stringify({ held, pressed, yaw: this.#yaw, weapon: this.#weapon });
      [this.#pressed, this.#weapon, this.#isStale] = [new Set(), null, false];
      await fetch(this.address, { method: "POST", body }).catch(() => {
        this.#isStale = true; // or a key that was let go would stay down
        return sleep(RESEND_MILLISECONDS);
      });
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
    for (const text of events)
      this.#news = [...this.#news.filter((line) => line.text !== text), { time, text }];
    this.#news = this.#news.filter((line) => time - line.time < NEWS_SECONDS).slice(-NEWS_LINES);
    const coloured = (team) => ({ style: scores.length ? `color: ${teamColour(team)}` : "" });
    const flags = [me.hasFlag && "You have the flag", flagStolen && "Your flag is taken"];
    this.announce(me.health ? "" : "You are dead");
    const news = this.#news.map(({ text }) => [text]);
    this.#fill("news", time < NEWS_SECONDS ? [[BORDERS], ...news] : news);
    this.#fill("standing", [
      ...flags.filter(Boolean).map((text) => [text, { className: "flag" }]),
      [`${me.health} health · ${me.armor} armor`],
    ]);
    this.#fill(
      "weapons",
      weapons.map(([name, rounds, needsAmmo, title], place) => [
        `${place + 1} ${title}${needsAmmo && rounds !== null ? ` · ${rounds}` : ""}`,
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
  #hasAsked = false; // for the player, and not been refused

  constructor(match) {
    const canvas = element("canvas", "", { id: "sight", ariaLabel: "What your player sees" });
    this.panel = holding(element("section", "", { id: "play-panel" }), canvas);
    this.toggle = element("button", "", { id: "play-toggle", onclick: () => this.#switchView() });
    this.hint = element("span", HOW_TO_PLAY, { id: "play-hint" });
    document.querySelector("main").before(this.panel);
    document.querySelector("header").append(this.hint, this.toggle);
    this.view = new SightView(canvas, match);
    this.headsUp = new HeadsUp(this.panel);
    this.controls = new Controls();
    this.#bindKeys();
    this.#bindMouse(canvas, match.fullTurn);
    this.#switchView();
    this.#animate();
  }

  ask(key) {
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    const query = `key=${encodeURIComponent(key)}&page=${crypto.randomUUID()}`;
    const stream = new EventSource(`sight?${query}`);
    this.headsUp.announce("Waiting for the match to begin");
    stream.onopen = () => {
      this.controls.address = `controls?${query}`;
      this.controls.send();
    };
    stream.onmessage = ({ data }) => {
      this.sight = JSON.parse(data);
      this.view.take(this.sight);
      this.headsUp.draw(this.sight);
      this.panel.classList.toggle("hurt", this.sight.isHurt);
      this.panel.classList.toggle("hitting", this.sight.hasHit);
    };
    stream.onerror = () => {
      this.controls.address = null;
      this.#hasAsked = stream.readyState !== EventSource.CLOSED;
      this.headsUp.announce(this.#hasAsked ? "The connection is lost" : REFUSED);
    };
    stream.addEventListener("over", () => {
      stream.close();
      this.controls.address = null;
      this.panel.classList.remove("hurt", "hitting");
      this.headsUp.announce(`${outcome(this.sight)} Press V to see what the bot thought.`);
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

function outcome(sight) {
  if (!sight) return "The match is over.";
  const sides = sight.scores.length
    ? sight.scores.map(([team, score]) => [teamName(team), score])
    : sight.frags.map(([name, , frags]) => [name === sight.me.name ? "You" : name, frags]);
  const [[winner, best], second] = sides.toSorted((one, other) => other[1] - one[1]);
  return second?.[1] === best ? "The match is drawn." : `${winner} won.`;
}

// The key leaves the address, which can then be shared. This tab keeps it for a reload.
function takeSeat() {
  const given = /^#key=([\w-]+)$/.exec(location.hash)?.[1];
  if (given) {
    sessionStorage.setItem("key", given);
    history.replaceState(history.state, "", location.pathname);
  }
  const key = sessionStorage.getItem("key");
  const match = key && JSON.parse(byId("match").textContent);
  if (match?.live) (seat ??= new Seat(match)).ask(key); // a saved page is not live
}

let seat = null;
takeSeat();
addEventListener("hashchange", takeSeat); // an open tab does not load the printed address afresh
