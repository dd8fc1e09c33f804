// The game: it tells each mind what its villager senses, and does what the mind selects.
import { Mind } from "./villager.mjs";

export const [WIDTH, HEIGHT, TICK, LOADS_IN_A_HOUSE] = [900, 600, 1 / 30, 24];
const SPEED = 42;

// Seeded, so that every visit shows the same village.
let seed = 7;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const between = (low, high) => low + (high - low) * random();
const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const anywhere = () => ({ x: between(20, WIDTH - 20), y: between(20, HEIGHT - 20) });

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const nearest = (from, places) =>
  places.reduce((best, each) => (distance(from, each) < distance(from, best) ? each : best));

function around(x, y, near, far, angle = between(0, 2 * Math.PI)) {
  const radius = Math.sqrt(between(near ** 2, far ** 2));
  return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
}

export const fire = { x: 450, y: 300 };
export const trees = [...many(26, () => around(125, 140, 0, 100)), ...many(22, () => around(780, 470, 0, 90))];
export const bushes = [...many(12, () => around(760, 115, 0, 75)), ...many(12, () => around(145, 480, 0, 75))];
export const sites = many(12, (n) => ({ ...around(fire.x, fire.y, 125, 165, (n * Math.PI) / 6), loads: 0 }));
export const wolves = many(3, () => ({ ...anywhere(), goal: anywhere() }));
export const town = { houses: 0 };
export const villagers = many(300, () => ({
  ...anywhere(),
  mind: new Mind(),
  // Its own tree, bush, site and seat, so that the crowd spreads out.
  tree: trees[Math.floor(between(0, trees.length))],
  bush: bushes[Math.floor(between(0, bushes.length))],
  site: sites[Math.floor(between(0, sites.length))],
  seat: around(fire.x, fire.y, 20, 58),
  offset: around(0, 0, 12, 22),
  progress: 0,
  inputs: {
    Diligence: between(0.2, 0.6),
    Sociability: between(0.1, 0.8),
    Caution: between(0.3, 1),
    Belly: between(15, 100),
    Company: between(0, 100),
    Wood: Math.floor(between(0, 4)),
    Berries: 0,
  },
}));

// Says whether it has arrived.
function walk(walker, target, speed) {
  const gap = distance(walker, target);
  if (gap < 2) return true;
  const share = (speed * TICK) / gap;
  walker.x = Math.min(Math.max(walker.x + (target.x - walker.x) * share, 5), WIDTH - 5);
  walker.y = Math.min(Math.max(walker.y + (target.y - walker.y) * share, 5), HEIGHT - 5);
  return false;
}

const reach = (villager, { x, y }) =>
  walk(villager, { x: x + villager.offset.x, y: y + villager.offset.y }, SPEED);

// Says whether one run is done.
function spend(villager, seconds) {
  villager.progress += TICK;
  if (villager.progress < seconds) return false;
  villager.progress = 0;
  return true;
}

const ACTIONS = {
  Chop(villager, inputs) {
    if (reach(villager, villager.tree) && spend(villager, 1.5)) inputs.Wood += 1;
  },
  Build(villager, inputs) {
    if (!(reach(villager, villager.site) && spend(villager, 3))) return;
    inputs.Wood -= 3;
    villager.site.loads += 1;
    if (villager.site.loads % LOADS_IN_A_HOUSE === 0) town.houses += 1;
  },
  Pick(villager, inputs) {
    if (reach(villager, villager.bush) && spend(villager, 1)) inputs.Berries += 1;
  },
  Eat(villager, inputs) {
    if (!spend(villager, 2)) return;
    inputs.Berries -= 2;
    inputs.Belly = Math.min(inputs.Belly + 45, 100);
  },
  Chat(villager, inputs) {
    if (walk(villager, villager.seat, SPEED)) inputs.Company += 12 * TICK;
  },
  Flee(villager) {
    walk(villager, nearest(villager, wolves), -1.6 * SPEED);
  },
};

export function tick() {
  for (const wolf of wolves) if (walk(wolf, wolf.goal, 0.7 * SPEED)) wolf.goal = anywhere();
  for (const villager of villagers) {
    const { inputs, mind } = villager;
    inputs.Belly = Math.max(inputs.Belly - 1.1 * TICK, 0);
    inputs.Company = Math.max(inputs.Company - 1.2 * TICK, 0);
    inputs.WolfDistance = distance(villager, nearest(villager, wolves));
    // A cost is the seconds that the walk takes, and one more for the work.
    const cost = (place) => 1 + distance(villager, place) / SPEED;
    inputs.TreeDistance = cost(villager.tree);
    inputs.BushDistance = cost(villager.bush);
    inputs.SiteDistance = cost(villager.site);
    inputs.FireDistance = cost(villager.seat);

    // Every module uses the body, so at most one is selected.
    const [action] = mind.step(inputs);
    if (action !== villager.action) villager.progress = 0;
    villager.action = action;
    ACTIONS[action]?.(villager, inputs);
  }
}
