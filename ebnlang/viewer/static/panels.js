// The parts of the page that are words: what the bot perceives, and why.
"use strict";

const pair = (name, value) => holding(element("li"), element("span", name), element("span", value));

function drawPerceptions({ truths = [], moods = [], inputs = [] }, drawing) {
  const felt = moods.map(([name, weight]) => [`${name} (mood)`, weight]);
  const measures = new Map(drawing.sensors);
  byId("truths").replaceChildren(
    ...[...truths, ...felt].map(([name, truth]) => {
      const row = pair(name, truth.toFixed(2));
      row.style.setProperty("--truth", `${100 * truth}%`);
      row.title = measures.has(name) ? `From ${measures.get(name)}` : "";
      return row;
    }),
  );
  byId("inputs").replaceChildren(
    ...inputs.map(([name, value]) => pair(name, value.replace("inf", "∞"))),
  );
}

// Shows the engine's words for the chosen module, or else for those that ran.
function drawWhy({ summary, modules, words }, { drawing, selected }, chosen) {
  const place = drawing.modules.findIndex(({ name }) => name === chosen);
  const places = !selected ? [] : !chosen ? selected : place < 0 ? [] : [place];
  let hint = "";
  if (!selected) hint = GameView.words.noCycle;
  else if (!chosen) hint = "Click a module to see why it ran or did not.";
  else if (place < 0) hint = `The network has no module ${chosen} now.`;

  const lines = places
    .flatMap((each) => words[each].split("\n"))
    .map((line) => {
      const indent = line.length - line.trimStart().length;
      const paragraph = element("p", line.trimStart(), { className: indent ? "" : "headline" });
      paragraph.style.setProperty("--indent", indent);
      return paragraph;
    });
  if (hint) lines.push(element("p", hint, { className: "hint" }));
  byId("words").replaceChildren(...lines);
  const states = (selected ?? []).map(
    (each) => `${drawing.modules[each].name}: ${modules[each][2] || "…"}`,
  );
  byId("states").textContent = states.join(" · ");
  byId("summary").textContent = byId("summary").title = summary ?? "";
}

function drawMarkKey(replay) {
  const shown = [...GameView.marks].filter(([mark]) => replay.marks.has(mark));
  byId("mark-key").replaceChildren(
    ...shown.map(([, [sign, colour, meaning]]) =>
      holding(element("span"), element("b", sign, { style: `color: ${colour}` }), ` ${meaning}`),
    ),
  );
}

function showNotice(text) {
  const notice = byId("notice");
  if (notice.textContent !== text) notice.textContent = text; // or it could not be selected
  notice.hidden = !text;
}
