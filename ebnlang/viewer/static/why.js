// The panel that says why: the engine's words for a module, or what a goal wants and gets.
// A line is its indent and its parts. A part is text, or a goal or module that can be clicked.
"use strict";

const MOST_MODULES_LISTED = 6;

function drawWhy(cycle, choice, { choose }) {
  const node = cycle.nodeOf(choice);
  let [lines, hint] = [[], ""];
  if (cycle.step === null) hint = GameView.words.noCycle;
  else if (!choice)
    hint = "Click a module to see why it ran or did not, or a goal to see what it gets.";
  else if (node === null) hint = `The network has no ${choice.kind} ${choice.name} now.`;
  else lines = node < 0 ? goalLines(cycle, ~node) : moduleLines(cycle.modules[node]);
  if (!choice) lines = cycle.running.flatMap(moduleLines);
  if (hint) lines.push([null, hint]);

  showItems(byId("words"), lines, ([indent, ...parts]) => {
    const line = element("p", "", {
      className: indent === null ? "hint" : indent ? "" : "headline",
    });
    line.style.setProperty("--indent", indent ?? 0);
    return holding(line, ...parts.map((part) => (part.kind ? mention(part, choose) : part)));
  });
  const states = cycle.running.map(({ name, state }) => (state ? `${name}: ${state}` : name));
  setText(byId("states"), states.join(" · "));
  setText(byId("summary"), cycle.summary);
}

function mention(choice, choose) {
  return element("span", choice.name, { className: "mention", onclick: () => choose(choice) });
}

function moduleLines({ words = "" }) {
  return words.split("\n").map((line) => [line.length - line.trimStart().length, line.trimStart()]);
}

function goalLines(cycle, goal) {
  const { name, condition } = cycle.drawing.goals[goal];
  const importance = cycle.importance[goal];
  const ahead = cycle.importance.filter((other) => other > importance).length;
  const rank = ahead > 1 ? `${ahead} goals have` : `${ahead ? "one" : "no"} goal has`;
  const truth = cycle.truthOf(condition);
  const state = truth === undefined ? "" : `, which is ${truthInWords(truth)} now`;
  const headline = importance
    ? `The goal wants ${name}${state}, with importance ${shortFigure(importance)} (${rank} more).`
    : `The goal ${name} does not matter now: its ${cycle.strengths[goal] ? "context is false" : "strength is 0"}.`;
  return [[0, headline], ...reasonLines(cycle, goal), ...workLines(cycle, goal)];
}

const truthInWords = (truth) => ({ 0: "false", 1: "true" })[truth] ?? `${shortFigure(truth)} true`;

function reasonLines(cycle, goal) {
  const { drawing } = cycle;
  const { strength, context, moods } = drawing.goals[goal];
  const pulls = moods
    .filter(([mood]) => cycle.moods[mood] > 0)
    .map(
      ([mood, to]) =>
        `the mood ${drawing.moods[mood]} (${shortFigure(cycle.moods[mood])}) pulls it to ${to}`,
    );
  const origins =
    typeof strength === "string"
      ? [`it is the measure ${strength}`]
      : pulls.length
        ? [`it is written as ${strength}`]
        : [];
  const reasons = [...origins, ...pulls].join(", and ");
  const own = `Strength ${shortFigure(cycle.strengths[goal])}${reasons && `: ${reasons}`}.`;
  if (!context.length) return [[2, `${own} It has no context, so all of that counts.`]];
  const literal = ([name, isNegated]) =>
    `${isNegated ? "Not " : ""}${name} (${truthInWords(cycle.truthOf([name, isNegated]))})`;
  const written = context.map((both) => both.map(literal).join(" And ")).join(" Or ");
  const rule = drawing.takesMinimum ? "the lesser of that and" : "that times";
  return [[2, `${own} Its importance is ${rule} the truth of its context: ${written}.`]];
}

function workLines(cycle, goal) {
  const named = ({ node }) => ({ kind: "module", name: cycle.nameOf(node) });
  const shares = cycle.sharesOf(goal);
  const helps = shares.filter(({ amount }) => amount > 0);
  const running = helps.filter(({ node }) => cycle.modules[node].isRunning);
  const others = helps.filter((share) => !running.includes(share));
  const best = cycle.bestShareOf(goal);
  others.sort((one, other) => (other === best) - (one === best));
  const lines = running.map((share) => {
    const steps = cycle.chainTo(share).slice(0, -1).reverse();
    const onward = steps.flatMap((step, place) => [
      place ? ", then " : ", on the way to ",
      named(step),
    ]);
    return [
      2,
      named(share),
      ` is running, and gets ${shortFigure(share.amount)} from it`,
      ...onward,
      ".",
    ];
  });
  if (!running.length && (helps.length || cycle.importance[goal]))
    lines.push([
      2,
      helps.length
        ? "Nothing is running for it."
        : "Nothing is running for it, and it gives no module activation.",
    ]);
  for (const share of others.slice(0, MOST_MODULES_LISTED)) {
    const { name, words } = cycle.modules[share.node];
    lines.push([
      4,
      named(share),
      ` gets ${shortFigure(share.amount)}, but${words.split("\n")[0].slice(name.length)}`,
    ]);
  }
  if (others.length > MOST_MODULES_LISTED)
    lines.push([4, `${others.length - MOST_MODULES_LISTED} more get less.`]);
  const harms = shares.filter(({ amount }) => amount < 0).reverse();
  const held = harms.flatMap((share, place) => [
    place ? ", " : "It holds back ",
    named(share),
    ` (${shortFigure(share.amount)})`,
  ]);
  return held.length ? [...lines, [2, ...held, "."]] : lines;
}
