// One cycle of one mind, as the engine explained it.
// A node is a number: modules count up from 0, and goals down from -1, so goal g is the node ~g.
"use strict";

class Cycle {
  // With only a drawing, it is a mind that has made no cycle.
  constructor(drawing, step = null, [whole, modules, names, values, states] = [], table = []) {
    const {
      truths = [],
      importance = [],
      strengths = [],
      moods = [],
      summary = "",
    } = table[whole] ?? {};
    Object.assign(this, { drawing, step, truths, importance, strengths, moods, summary });
    this.inputs = (table[names] ?? []).map((name, place) => [name, values[place]]);
    this.modules = drawing.modules.map(({ name }, node) => {
      const [activation, verdict, words, shares = []] = table[modules?.[node]] ?? [];
      const isRunning = verdict === "selected";
      const isBlocked = !verdict || verdict === "not executable";
      const named = shares.map(([goal, amount, term, source, literal, cost]) => ({
        node,
        goal,
        amount,
        term,
        source,
        literal,
        cost,
      }));
      const state = states && Object.hasOwn(states, name) ? states[name] : "";
      return { node, name, activation, words, isRunning, isBlocked, state, shares: named };
    });
    this.running = this.modules.filter(({ isRunning }) => isRunning);
    this.byGoal = Map.groupBy(
      this.modules.flatMap(({ shares }) => shares),
      ({ goal }) => goal,
    );
  }

  nameOf(node) {
    return (node < 0 ? this.drawing.goals[~node] : this.drawing.modules[node]).name;
  }

  // Null if nothing is chosen, or the network has no such node now.
  nodeOf(choice) {
    const nodes = choice?.kind === "goal" ? this.drawing.goals : this.drawing.modules;
    const place = nodes.findIndex(({ name }) => name === choice?.name);
    return place < 0 ? null : choice.kind === "goal" ? ~place : place;
  }

  // Undefined for a proposition that the network does not read.
  truthOf([proposition, isNegated]) {
    const truth = this.truths[this.drawing.propositions.indexOf(proposition)];
    return isNegated && truth !== undefined ? 1 - truth : truth;
  }

  // What a goal gives to modules, the most first. What it takes away comes last.
  sharesOf(goal) {
    return (this.byGoal.get(goal) ?? []).toSorted((one, other) => other.amount - one.amount);
  }

  // The share of the goal that a module mostly serves.
  mainShareOf({ shares }) {
    return shares.find(({ amount }) => amount > 0);
  }

  // The best that is being done for a goal, or else could start, or else is waiting.
  bestShareOf(goal) {
    const shares = this.sharesOf(goal).filter(({ amount }) => amount > 0);
    const first = (isFit) => shares.find(({ node }) => isFit(this.modules[node]));
    return first(({ isRunning }) => isRunning) ?? first(({ isBlocked }) => !isBlocked) ?? shares[0];
  }

  // The shares along which this one came, from the goal's end. Where inertia carries it, or it
  // goes round a loop, the first of them has not the goal as its source.
  chainTo(share) {
    const chain = new Set();
    for (let link = share; link && !chain.has(link);) {
      chain.add(link);
      const before = this.modules[link.source]?.shares;
      link = before?.find(({ goal, amount }) => goal === share.goal && amount > 0);
    }
    return [...chain].reverse();
  }
}
