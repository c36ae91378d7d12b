/** The discs and lines of a picture: a network's nodes, or its map with some modules open. */
import { withSwitching } from "./switching";
import type { Frame, Level, Network, Routes, Scene, Switching, Times } from "./wire";

interface Module {
  depth: number;
  community: number;
  /** Its number of nodes, however many states they have in it. */
  size: number;
}

export interface Slice {
  community: number;
  share: number;
}

export interface Marks {
  x: Float32Array;
  y: Float32Array;
  flow: Float32Array;
  /** At Markov time 1, like `linkTime`. */
  time: Float32Array;
  support: Float32Array | null;
  isFeature: Int32Array | null;
  /** The node that each disc is, or for a module its most visited one. */
  namesake: Int32Array;
  /** For each disc that is a module. */
  modules: (Module | undefined)[];
  /** For each node, and -1 for one that isn't drawn. */
  discOf: Int32Array;
  source: Int32Array;
  target: Int32Array;
  linkFlow: Float32Array;
  linkTime: Float32Array;
  directed: boolean;
  linksLeftOut: number;
  /** null where links are straight. */
  routes: Routes | null;
  /** Where lines add links up: the strongest in each. */
  strongest?: Int32Array;
  /** For each disc that several communities share, by falling share. */
  shares?: (Slice[] | undefined)[];
  /** Where discs hold states: each line's community, or -1 if it is between two. */
  linkCommunity?: Int32Array;
}

export function range(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

export function byFallingFlow(flow: Float32Array): Int32Array {
  return range(flow.length).sort((a, b) => flow[b] - flow[a] || a - b);
}

export function nodeMarks(
  { x, y }: Pick<Scene, "x" | "y">,
  network: Network,
  times: Times,
  support: Frame["support"],
): Marks {
  const { source, target, linkFlow, nodeFlow, isFeature, directed, routes } = network;
  const nodes = range(x.length);
  return {
    ...{ x, y, flow: nodeFlow, time: times.node, support, isFeature },
    ...{ namesake: nodes, modules: [], discOf: nodes },
    ...{ source, target, linkFlow, linkTime: times.link, directed, linksLeftOut: 0, routes },
  };
}

/** Leave out some nodes, and all links. */
export function without(nodes: Marks, hidden: Int32Array): Marks {
  const discs = range(nodes.flow.length).filter((disc) => !hidden[nodes.namesake[disc]]);
  const namesake = discs.map((disc) => nodes.namesake[disc]);
  const kept = (values: Float32Array) => Float32Array.from(discs, (disc) => values[disc]);
  const place = new Int32Array(nodes.flow.length).fill(-1);
  for (const [own, disc] of discs.entries()) place[disc] = own;
  const discOf = nodes.discOf.map((disc) => place[disc]);
  const [ends, values] = [new Int32Array(), new Float32Array()];
  return {
    ...nodes,
    ...{ x: kept(nodes.x), y: kept(nodes.y), flow: kept(nodes.flow), time: kept(nodes.time) },
    ...{ support: nodes.support && kept(nodes.support), isFeature: null, namesake, discOf },
    ...{ source: ends, target: ends, linkFlow: values, linkTime: values, strongest: ends },
  };
}

/** How many distinct nodes each group has, where `physical` says what its members stand for. */
export function nodeCounts(group: Int32Array, count: number, physical: Int32Array | null) {
  const counts = new Int32Array(count);
  const seen = new Set<number>();
  group.forEach((own, member) => {
    const before = seen.size;
    if (!physical || seen.add(physical[member] * count + own).size > before) counts[own]++;
  });
  return counts;
}

export function moduleKey(depth: number, community: number): string {
  return `${depth}:${community}`;
}

/** A node's modules from the top down, numbered among their siblings. */
export function pathOf(levels: Level[], node: number): number[] {
  return levels.map(({ community, step }) => step[community[node]]).filter((step) => step >= 0);
}

/**
 * Draw each community at `depth` as a disc, except that those in `opened` show what they hold.
 * There the states of one `physical` node share a disc.
 */
export function moduleMarks(
  nodes: Marks,
  levels: Level[],
  depth: number,
  opened: ReadonlySet<string>,
  mostLinks: number,
  physical: Int32Array | null = null,
  switching: Switching | null = null,
): Marks {
  const { discOf, modules } = assignDiscs(levels, depth, opened, physical);
  const count = modules.length;
  const members = nodeCounts(discOf, count, null);
  if (physical && depth < levels.length) {
    nodeCounts(discOf, count, physical).forEach((size, disc) => {
      if (modules[disc]) modules[disc].size = size;
    });
  }
  const [x, y, flow, time, support, weight, supported] = Array.from(
    { length: 7 },
    () => new Float64Array(count),
  );
  const namesake = new Int32Array(count).fill(-1);
  for (let node = 0; node < discOf.length; node++) {
    const disc = discOf[node];
    const share = 1 / members[disc];
    const visits = nodes.flow[node] + 1e-12;
    x[disc] += nodes.x[node] * share;
    y[disc] += nodes.y[node] * share;
    flow[disc] += nodes.flow[node];
    weight[disc] += visits;
    time[disc] += nodes.time[node] * visits;
    if (nodes.support && !Number.isNaN(nodes.support[node])) {
      support[disc] += nodes.support[node] * visits;
      supported[disc] += visits;
    }
    if (namesake[disc] < 0 || nodes.flow[node] > nodes.flow[namesake[disc]]) namesake[disc] = node;
  }
  const { isFeature } = nodes;
  const linked = switching ? { ...nodes, ...withSwitching(nodes, switching, discOf) } : nodes;
  return {
    x: Float32Array.from(x),
    y: Float32Array.from(y),
    flow: Float32Array.from(flow),
    time: Float32Array.from(time, (sum, disc) => sum / weight[disc]),
    support: nodes.support && Float32Array.from(support, (sum, disc) => sum / supported[disc]),
    isFeature: isFeature && namesake.map((node, disc) => (modules[disc] ? 0 : isFeature[node])),
    ...{ namesake, modules, discOf, routes: null },
    ...linksBetween(linked, discOf, modules, mostLinks, nodes.linkFlow),
  };
}

function assignDiscs(
  levels: Level[],
  top: number,
  opened: ReadonlySet<string>,
  physical: Int32Array | null,
) {
  const isOpen = levels.map(({ step }) => new Uint8Array(step.length));
  for (const key of opened) {
    const [depth, community] = key.split(":").map(Number);
    isOpen[depth][community] = 1;
  }
  const discOfModule = levels.map(({ step }) => new Int32Array(step.length).fill(-1));
  const discOf = new Int32Array(levels[0].community.length);
  const modules: (Module | undefined)[] = [];
  const discOfPhysical = new Map<number, number>();
  for (let node = 0; node < discOf.length; node++) {
    let depth = top;
    while (depth < levels.length && isOpen[depth][levels[depth].community[node]]) {
      const below = levels[++depth];
      if (below && below.step[below.community[node]] < 0) depth = levels.length;
    }
    if (depth === levels.length) {
      discOf[node] = discOfPhysical.get(physical?.[node] ?? -1) ?? modules.push(undefined) - 1;
      if (physical) discOfPhysical.set(physical[node], discOf[node]);
      continue;
    }
    const community = levels[depth].community[node];
    if (discOfModule[depth][community] < 0) {
      discOfModule[depth][community] = modules.push({ depth, community, size: 0 }) - 1;
    }
    discOf[node] = discOfModule[depth][community];
    (modules[discOf[node]] as Module).size++;
  }
  return { discOf, modules };
}

/**
 * Add up the links between discs. Of those between two modules, keep only the strongest.
 * `strength` is for the network's own links, which come first.
 */
function linksBetween(
  nodes: Marks,
  discOf: Int32Array,
  modules: Marks["modules"],
  most: number,
  strength: Float32Array,
) {
  const count = modules.length;
  // Each disc's links form a list, so that they can be merged without hashing.
  const first = new Int32Array(count).fill(-1);
  const next = new Int32Array(nodes.source.length);
  const other = new Int32Array(nodes.source.length);
  for (let link = 0; link < next.length; link++) {
    const [from, to] = [discOf[nodes.source[link]], discOf[nodes.target[link]]];
    if (from === to && modules[from]) continue;
    const owner = nodes.directed ? from : Math.min(from, to);
    other[link] = from + to - owner;
    next[link] = first[owner];
    first[owner] = link;
  }
  const [source, target, flow, scaled, strongest]: number[][] = [[], [], [], [], []];
  const placeOf = new Int32Array(count).fill(-1);
  for (let disc = 0; disc < count; disc++) {
    const start = source.length;
    for (let link = first[disc]; link >= 0; link = next[link]) {
      const to = other[link];
      if (placeOf[to] < start) {
        placeOf[to] = source.push(disc) - 1;
        target.push(to);
        flow.push(0);
        scaled.push(0);
        strongest.push(link);
      }
      if (strength[link] >= (strength[strongest[placeOf[to]]] ?? 0)) {
        strongest[placeOf[to]] = link;
      }
      flow[placeOf[to]] += nodes.linkFlow[link];
      scaled[placeOf[to]] += nodes.linkFlow[link] * nodes.linkTime[link];
    }
  }
  const joinsModules = (link: number) => modules[source[link]] && modules[target[link]];
  const links = range(source.length);
  const rivals = links.filter(joinsModules);
  const weakest = Float64Array.from(rivals, (link) => flow[link]).sort()[rivals.length - most] ?? 0;
  let ties = most - rivals.filter((link) => flow[link] > weakest).length;
  const kept = links.filter(
    (link) => !joinsModules(link) || flow[link] > weakest || (flow[link] === weakest && ties-- > 0),
  );
  return {
    source: kept.map((link) => source[link]),
    target: kept.map((link) => target[link]),
    linkFlow: Float32Array.from(kept, (link) => flow[link]),
    linkTime: Float32Array.from(kept, (link) => scaled[link] / flow[link] || 1),
    strongest: kept.map((link) => strongest[link]),
    directed: nodes.directed,
    linksLeftOut: links.length - kept.length,
  };
}

/** These nodes, and for those that have no place on the map, the neighbours that have one. */
export function withPlaces(nodes: number[], network: Network, hidden: Int32Array): number[] {
  const [asked, found] = [new Set(nodes), new Set(nodes)];
  const visit = (one: number, other: number) =>
    hidden[one] && !hidden[other] && asked.has(one) && found.add(other);
  network.source.forEach((source, link) => {
    visit(source, network.target[link]);
    visit(network.target[link], source);
  });
  return [...found];
}

/** The nodes in the discs that pass a test. */
export function nodesOf(marks: Marks, test: (disc: number) => boolean): number[] {
  const passes = Array.from(marks.flow, (_, disc) => test(disc));
  return Array.from(range(marks.discOf.length).filter((node) => passes[marks.discOf[node]]));
}
