// The parts of the page that are words: the players, what the bot perceives, and why.
"use strict";

const FRESH_SECONDS = 1; // an older event or command is dimmed

const pair = (name, value) => holding(element("li"), element("span", name), element("span", value));

// The buttons last from frame to frame, or a click during play would never land.
class Roster {
  #buttons = new Map();

  constructor(match, { chooseBot }) {
    Object.assign(this, { match, chooseBot });
  }

  draw(frame, chosen) {
    const ids = frame.bots.map(({ player }) => player);
    const others = frame.players.filter(({ id }) => !ids.includes(id));
    const keys = [...ids.keys(), ...others.map(({ id }) => id)];
    for (const [key, button] of this.#buttons) button.hidden = !keys.includes(key);
    for (const key of keys) {
      const isBot = typeof key === "number";
      const player = frame.players.find(({ id }) => id === (isBot ? ids[key] : key));
      const button = this.#buttons.get(key) ?? this.#add(key, isBot);
      const [name, standing] = button.children;
      name.textContent = player?.name ?? this.match.bots[key];
      name.style.color = player ? playerColour(player, frame) : "";
      standing.textContent = player ? standingOf(player) : "";
      button.title = player ? describe(player) : "";
      button.setAttribute("aria-pressed", key === chosen);
    }
    byId("teams").replaceChildren(
      ...frame.scores.map(([team, score]) =>
        element("span", `${teamName(team)} ${score}`, { style: `color: ${teamColour(team)}` }),
      ),
    );
  }

  #add(key, isBot) {
    const button = holding(
      element("button", "", { disabled: !isBot }),
      element("b"),
      element("span"),
    );
    button.addEventListener("click", () => this.chooseBot(key));
    this.#buttons.set(key, button);
    byId("players").append(button);
    return button;
  }
}

function standingOf({ frags, health }) {
  const score = `${frags} ${Math.abs(frags) === 1 ? "frag" : "frags"}`;
  return health < 0 ? score : `${score} · ♥ ${String(health).padStart(3, "\u2007")}`;
}

function drawPerceptions(frame, { truths = [], moods = [], inputs = [], sees }, chart) {
  const felt = moods.map(([name, weight]) => [`${name} (mood)`, weight]);
  const measures = new Map(chart.sensors);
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

  const counts = new Map();
  for (const { id, name, className } of [...frame.players, ...frame.things]) {
    if (sees.includes(id)) counts.set(name ?? className, (counts.get(name ?? className) ?? 0) + 1);
  }
  const sights = [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  byId("sees").textContent = sights.join(", ") || "Nothing";
}

function drawLog(list, entries, now) {
  list.replaceChildren(
    ...entries.map(([time, text]) =>
      holding(
        element("li", "", { className: now - time > FRESH_SECONDS ? "old" : "", title: text }),
        element("time", clockTime(time, 1)),
        element("span", text),
      ),
    ),
  );
}

// Shows the engine's words for the chosen module, or else for those that ran.
function drawWhy({ summary, modules, words }, { chart, selected }, chosen) {
  const place = chart.modules.findIndex(({ name }) => name === chosen);
  const places = !selected ? [] : !chosen ? selected : place < 0 ? [] : [place];
  let hint = "";
  if (!selected) hint = "The bot is not in play, so its mind makes no cycle.";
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
    (each) => `${chart.modules[each].name}: ${modules[each][2] || "…"}`,
  );
  byId("states").textContent = states.join(" · ");
  byId("summary").textContent = byId("summary").title = summary ?? "";
}

function drawMarkKey(film) {
  const shown = [...MARKS].filter(([mark]) => film.marks.has(mark));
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
