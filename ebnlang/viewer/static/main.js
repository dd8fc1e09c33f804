// Starts the page: binds the mouse and the keys, and asks for news of a live match.
"use strict";

const NEWS_MILLISECONDS = 40;
const LONG_STEP = 20;

function bindMouse(playback) {
  const clicks = {
    play: playback.playOrPause,
    back: () => playback.seek(playback.step - 1),
    forward: () => playback.seek(playback.step + 1),
    "to-live": playback.toEnd,
    "previous-run": () => playback.toRun(-1),
    "next-run": () => playback.toRun(1),
    "zoom-in": () => playback.timeline.zoom(2),
    "zoom-out": () => playback.timeline.zoom(1 / 2),
  };
  for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
  byId("scrub").addEventListener("input", ({ target }) => playback.seek(target.valueAsNumber));
  byId("speed").addEventListener("change", ({ target }) => (playback.speed = Number(target.value)));
}

function bindKeys(playback) {
  const speeds = byId("speed");
  const changeSpeed = (way) => {
    speeds.selectedIndex = clamp(speeds.selectedIndex + way, 0, speeds.length - 1);
    playback.speed = Number(speeds.value);
  };
  const keys = new Map(
    Object.entries({
      " ": playback.playOrPause,
      arrowleft: (shift) => playback.seek(playback.step - (shift ? LONG_STEP : 1)),
      arrowright: (shift) => playback.seek(playback.step + (shift ? LONG_STEP : 1)),
      arrowup: () => changeSpeed(1),
      arrowdown: () => changeSpeed(-1),
      home: () => playback.seek(0),
      end: playback.toEnd,
      b: () => playback.chooseBot((playback.bot + 1) % playback.match.bots.length),
      m: (shift) => playback.nextModule(shift ? -1 : 1),
      n: () => playback.toRun(1),
      p: () => playback.toRun(-1),
      escape: () =>
        byId("keys").matches(":popover-open") ? byId("keys").hidePopover() : playback.chooseModule(),
      "+": () => playback.timeline.zoom(2),
      "=": () => playback.timeline.zoom(2),
      "-": () => playback.timeline.zoom(1 / 2),
      "?": () => byId("keys").togglePopover(),
    }),
  );
  addEventListener("keydown", (event) => {
    const act = keys.get(event.key.toLowerCase());
    if (!act || event.ctrlKey || event.metaKey || event.altKey || playback.replay.last < 0) return;
    event.preventDefault();
    act(event.shiftKey);
  });
}

async function followLive(playback, replay) {
  byId("status").textContent = "● live";
  let news = {};
  while (news && !news.over) {
    const answer = fetch(`news?step=${replay.last + 1}&drawing=${replay.drawings.length}`);
    news = await answer.then((response) => response.json()).catch(() => null);
    if (news) {
      replay.add(news);
      playback.game.add(news.chunks);
      showNotice(news.notice);
      drawMarkKey(replay);
      playback.redraw();
    }
    await new Promise((wake) => setTimeout(wake, NEWS_MILLISECONDS));
  }
  byId("status").textContent = news ? GameView.words.over : "the connection is lost";
  playback.isLive = false;
  playback.redraw();
}

function start() {
  const match = JSON.parse(byId("match").textContent);
  const replay = new Replay();
  replay.add(match);
  const playback = new Playback(match, replay);
  document.title = GameView.words.title(match);
  byId("level").textContent = GameView.words.heading(match);
  showNotice(match.notice ?? "");
  drawMarkKey(replay);
  bindMouse(playback);
  bindKeys(playback);
  new ResizeObserver(playback.redraw).observe(byId("mind-panel"));
  if (match.live) followLive(playback, replay);
}

start();
