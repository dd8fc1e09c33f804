// Starts the page: binds the mouse and the keys, and asks for news of a live match.
"use strict";

const NEWS_MILLISECONDS = 40;
const LONG_STEP = 20;

function bindMouse(player) {
  const clicks = {
    play: player.playOrPause,
    back: () => player.seek(player.step - 1),
    forward: () => player.seek(player.step + 1),
    "to-live": player.toEnd,
    "previous-run": () => player.toRun(-1),
    "next-run": () => player.toRun(1),
    "zoom-in": () => player.timeline.zoom(2),
    "zoom-out": () => player.timeline.zoom(1 / 2),
  };
  for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
  byId("scrub").addEventListener("input", ({ target }) => player.seek(target.valueAsNumber));
  byId("speed").addEventListener("change", ({ target }) => (player.speed = Number(target.value)));
}

function bindKeys(player) {
  const speeds = byId("speed");
  const changeSpeed = (way) => {
    speeds.selectedIndex = clamp(speeds.selectedIndex + way, 0, speeds.length - 1);
    player.speed = Number(speeds.value);
  };
  const keys = new Map(
    Object.entries({
      " ": player.playOrPause,
      arrowleft: (shift) => player.seek(player.step - (shift ? LONG_STEP : 1)),
      arrowright: (shift) => player.seek(player.step + (shift ? LONG_STEP : 1)),
      arrowup: () => changeSpeed(1),
      arrowdown: () => changeSpeed(-1),
      home: () => player.seek(0),
      end: player.toEnd,
      b: () => player.chooseBot((player.bot + 1) % player.match.bots.length),
      m: (shift) => player.nextModule(shift ? -1 : 1),
      n: () => player.toRun(1),
      p: () => player.toRun(-1),
      escape: () =>
        byId("keys").matches(":popover-open") ? byId("keys").hidePopover() : player.chooseModule(),
      "+": () => player.timeline.zoom(2),
      "=": () => player.timeline.zoom(2),
      "-": () => player.timeline.zoom(1 / 2),
      "?": () => byId("keys").togglePopover(),
    }),
  );
  addEventListener("keydown", (event) => {
    const act = keys.get(event.key.toLowerCase());
    if (!act || event.ctrlKey || event.metaKey || event.altKey || player.film.last < 0) return;
    event.preventDefault();
    act(event.shiftKey);
  });
}

async function followLive(player, film) {
  byId("status").textContent = "● live";
  let news = {};
  while (news && !news.over) {
    const answer = fetch(`news?step=${film.last + 1}&chart=${film.charts.length}`);
    news = await answer.then((response) => response.json()).catch(() => null);
    if (news) {
      film.add(news);
      showNotice(news.notice);
      drawMarkKey(film);
      player.redraw();
    }
    await new Promise((wake) => setTimeout(wake, NEWS_MILLISECONDS));
  }
  byId("status").textContent = news ? "the match is over" : "the connection is lost";
  player.isLive = false;
  player.redraw();
}

function start() {
  const match = JSON.parse(byId("match").textContent);
  const film = new Film();
  film.add(match);
  const player = new Player(match, film);
  document.title = `${match.bots[0]} on ${match.level}`;
  byId("level").textContent = match.level;
  showNotice(match.notice ?? "");
  drawMarkKey(film);
  bindMouse(player);
  bindKeys(player);
  new ResizeObserver(player.redraw).observe(byId("map"));
  if (match.live) followLive(player, film);
}

start();
