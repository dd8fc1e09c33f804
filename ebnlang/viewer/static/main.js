// Starts the page, and binds the mouse and the keys.
"use strict";

const LONG_STEP = 20;
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];

function bindMouse(playback) {
  const { timeline, network, match, replay } = playback;
  const clicks = {
    play: playback.playOrPause,
    back: () => playback.seek(playback.step - 1),
    forward: () => playback.seek(playback.step + 1),
    "to-live": playback.toEnd,
    "previous-run": () => playback.toRun(-1),
    "next-run": () => playback.toRun(1),
    "choose-none": () => playback.choose(),
    "zoom-in": () => timeline.zoom(2),
    "zoom-out": () => timeline.zoom(1 / 2),
    "show-graph": () => playback.set({ view: "whole" }),
    "show-chains": () => playback.set({ view: "chains" }),
    larger: () => network.graph.zoom(1.25),
    smaller: () => network.graph.zoom(0.8),
    fit: () => network.graph.fit(),
    save: () => savePage(match, replay),
  };
  for (const [id, act] of Object.entries(clicks))
    byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || act());
  byId("scrub").addEventListener("input", ({ target }) => playback.seek(target.valueAsNumber));
  byId("speed").addEventListener("change", ({ target }) => {
    playback.set({ speed: Number(target.value) });
    target.blur();
  });
  // The mouse leaves the focus on no button, so that Space still plays and pauses after a click.
  addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
}

function bindKeys(playback) {
  const { timeline, network, match } = playback;
  // Each is given 1, or with Shift -1.
  const keys = new Map(
    Object.entries({
      " ": playback.playOrPause,
      arrowleft: (way) => playback.seek(playback.step - (way < 0 ? LONG_STEP : 1)),
      arrowright: (way) => playback.seek(playback.step + (way < 0 ? LONG_STEP : 1)),
      arrowup: () => playback.changeSpeed(1),
      arrowdown: () => playback.changeSpeed(-1),
      home: () => playback.seek(0),
      end: playback.toEnd,
      b: (way) => playback.chooseBot((playback.bot + way + match.bots.length) % match.bots.length),
      m: (way) => playback.chooseNext("module", way),
      g: (way) => playback.chooseNext("goal", way),
      n: () => playback.toRun(1),
      p: () => playback.toRun(-1),
      w: () => playback.set({ view: network.viewName === "whole" ? "chains" : "whole" }),
      f: () => network.graph.fit(),
      escape: () =>
        byId("keys").matches(":popover-open") ? byId("keys").hidePopover() : playback.choose(),
      "+": () => timeline.zoom(2),
      "=": () => timeline.zoom(2),
      "-": () => timeline.zoom(1 / 2),
      "?": () => byId("keys").togglePopover(),
    }),
  );
  for (const [key, marks] of Map.groupBy(GameView.marks, ([, { key }]) => key))
    keys.set(key, (way) =>
      playback.toMark(
        marks.map(([kind]) => kind),
        way,
      ),
    );
  addEventListener("keydown", (event) => {
    const act = keys.get(event.key.toLowerCase());
    if (!act || event.ctrlKey || event.metaKey || event.altKey || playback.replay.last < 0) return;
    if (event.key === " " && event.target.matches("button, select")) return; // it presses that
    if (SCROLLING_KEYS.includes(event.key) && event.target.matches(".body")) return;
    event.preventDefault();
    act(event.shiftKey ? -1 : 1);
  });
}

function start() {
  const { drawings, chunks, ...match } = JSON.parse(byId("match").textContent);
  const replay = new Replay();
  const playback = new Playback(match, replay);
  const layout = new Layout(history.state, playback.redraw);
  const address = new Address(playback, layout);
  const onNews = (news) => {
    showNotices(news);
    replay.add(news);
    if (!news.chunks?.length) return;
    if (playback.game.add(news.chunks)) layout.arrange();
    address.readOnce();
    byId("save").hidden = !match.live;
    playback.redraw();
  };
  playback.onChange = address.write;
  document.title = GameView.words.title(match);
  byId("level").textContent = GameView.words.heading(match);
  bindMouse(playback);
  bindKeys(playback);
  const resizes = new ResizeObserver(playback.redraw);
  for (const panel of document.querySelectorAll("main section, footer")) resizes.observe(panel);
  onNews({ ...match, drawings, chunks });
  if (match.live) followLive(playback, onNews);
}

start();
