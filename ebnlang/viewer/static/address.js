// Keeps the bot, the choice, the moment and the speed in the page's address, so that a reload or a
// link comes back to them. The sizes of the panels go in the tab's history, as they suit one screen.
"use strict";

const ADDRESS_MILLISECONDS = 200; // browsers refuse to change it much more often

class Address {
  #written = "";
  #isResting = false;
  #isRead = false;

  constructor(playback, layout) {
    Object.assign(this, { playback, layout });
    addEventListener("hashchange", () => this.read());
  }

  // Whatever in it makes no sense is skipped. It waits for a live match's first steps.
  read() {
    const { playback } = this;
    if (playback.replay.last < 0) return;
    this.#isRead = true;
    const given = new URLSearchParams(location.hash.slice(1));
    const kind = ["module", "goal"].find((each) => given.get(each));
    const [step, speed] = [parseInt(given.get("step")), Number(given.get("speed"))];
    playback.set({
      bot: Math.max(0, playback.match.bots.indexOf(given.get("bot"))),
      choice: kind ? { kind, name: given.get(kind) } : null,
      view: ["whole", "chains"].find((view) => view === given.get("view")) ?? null,
      speed: SPEEDS.includes(speed) ? speed : 1,
    });
    if (step) playback.seek(step - 1);
    else if (playback.isLive) playback.toEnd();
    else playback.seek(0);
  }

  readOnce() {
    if (!this.#isRead) this.read();
  }

  write = () => {
    // A notebook's frame has no address.
    if (this.#isResting || !this.#isRead || location.protocol === "about:") return;
    const { match, bot, choice, step, speed, view, isFollowing, isLive } = this.playback;
    const parts = [
      bot > 0 && ["bot", match.bots[bot]],
      choice && [choice.kind, choice.name],
      !isFollowing && (step > 0 || isLive) && ["step", step + 1],
      speed !== 1 && ["speed", speed],
      view && ["view", view],
    ];
    const hash = String(new URLSearchParams(parts.filter(Boolean)));
    const state = JSON.stringify([hash, this.layout.choices]);
    if (state === this.#written) return;
    this.#written = state;
    history.replaceState(this.layout.choices, "", Object.assign(new URL(location), { hash }));
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.write();
    }, ADDRESS_MILLISECONDS);
  };
}
