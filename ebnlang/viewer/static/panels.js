// The lists of the page: what the bot perceives, logs, the key to the marks, and notices.
"use strict";

const FRESH_SECONDS = 1; // an older line of a log is dimmed

// Each row is a name and its value.
function drawPairs(list, pairs) {
  const rows = showItems(
    list,
    pairs.map(([name]) => name),
    (name) => holding(element("li"), element("span", name), element("span")),
  );
  rows.forEach((row, place) => setText(row.lastChild, pairs[place][1]));
  return rows;
}

function drawPerceptions({ drawing, truths, moods, inputs }) {
  const measures = new Map(drawing.sensors);
  const all = [
    ...moods.map((weight, place) => [`${drawing.moods[place]} (mood)`, weight]),
    ...truths.map((truth, place) => [drawing.propositions[place], truth]),
  ];
  const rows = drawPairs(
    byId("truths"),
    all.map(([name, truth]) => [name, figure(truth)]),
  );
  all.forEach(([name, truth], place) => {
    rows[place].style.setProperty("--truth", `${100 * truth}%`);
    rows[place].classList.toggle("false", !truth);
    rows[place].title = measures.has(name) ? `From ${measures.get(name)}` : "";
  });
  drawPairs(
    byId("inputs"),
    inputs.map(([name, value]) => [name, value.replace("inf", "∞")]),
  );
}

// An entry is a time, a text, and perhaps the kind of its mark on the timeline.
function drawLog(list, entries, now, decimals) {
  const rows = showItems(list, entries, ([time, text, kind]) => {
    const row = holding(
      element("li"),
      element("time", clockTime(time, decimals)),
      element("span", text),
    );
    return GameView.marks.has(kind) ? holding(row, markSign(kind)) : row;
  });
  rows.forEach((row, place) =>
    row.classList.toggle("old", now - entries[place][0] > FRESH_SECONDS),
  );
}

function markSign(kind) {
  const { sign, colour } = GameView.marks.get(kind);
  return element("b", sign, { style: `color: ${colour}` });
}

function drawMarkKey(playback) {
  const kinds = [...GameView.marks.keys()].filter((kind) => playback.replay.marks.has(kind));
  showItems(byId("mark-key"), kinds, (kind) => {
    const { meaning, key } = GameView.marks.get(kind);
    const title = `The next${key ? ` (${key.toUpperCase()})` : ""}; with Shift, the one before`;
    const onclick = ({ shiftKey }) => playback.toMark([kind], shiftKey ? -1 : 1);
    return holding(
      element("button", "", { className: "plain", title, onclick }),
      markSign(kind),
      ` ${meaning}`,
    );
  });
}

// One that has been closed stays so until its text changes.
function showNotices(news) {
  for (const id of ["notice", "warning"]) {
    const [notice, text] = [byId(id), news[id] ?? ""];
    if (text === (notice.firstChild?.textContent ?? "")) continue;
    const close = element("button", "✕", { className: "plain", ariaLabel: "Close" });
    close.addEventListener("click", () => (notice.hidden = true));
    notice.replaceChildren(...(text ? [element("pre", text), close] : []));
    notice.hidden = !text;
  }
}
