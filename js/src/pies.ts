/** The states of one node as one disc, with a slice for each of their communities. */
import { type Marks, moduleMarks, type Slice } from "./marks";
import type { Level } from "./wire";

/** A disc for each physical node, and a line for all the links between two. */
export function physicalMarks(states: Marks, levels: Level[], physical: Int32Array): Marks {
  const allOpen = moduleMarks(states, levels, levels.length, new Set(), 0, physical);
  return { ...allOpen, modules: [] };
}

/**
 * Divide the discs that hold states, and name each after a state in its main community.
 * A line is in the community of the strongest link that it stands for.
 */
export function withShares(marks: Marks, states: Marks, { community }: Level): Marks {
  const { discOf, modules, strongest } = marks;
  const weight = (state: number) => (marks.flow[discOf[state]] > 0 ? states.flow[state] : 1);
  const sums: Map<number, { flow: number; state: number }>[] = [];
  discOf.forEach((disc, state) => {
    if (disc < 0 || modules[disc] || !weight(state)) return;
    sums[disc] ??= new Map();
    const sum = sums[disc].get(community[state]) ?? { flow: 0, state };
    sums[disc].set(community[state], sum);
    sum.flow += weight(state);
  });
  const namesake = marks.namesake.slice();
  const shares: Slice[][] = [];
  sums.forEach((own, disc) => {
    const parts = [...own].sort(([a, one], [b, other]) => other.flow - one.flow || a - b);
    const total = parts.reduce((sum, [, { flow }]) => sum + flow, 0);
    namesake[disc] = parts[0][1].state;
    if (parts.length === 1) return;
    shares[disc] = parts.map(([community, { flow }]) => ({ community, share: flow / total }));
  });
  const linkCommunity = strongest?.map((link) => {
    // Such a line is for steps that change layer alone.
    if (link >= states.source.length) return -1;
    const own = community[states.source[link]];
    return own === community[states.target[link]] ? own : -1;
  });
  return { ...marks, namesake, shares, linkCommunity };
}

/** Each link's community, or -1 for one between two. */
export function linkCommunities(marks: Marks, { community }: Level): Int32Array {
  if (marks.linkCommunity) return marks.linkCommunity;
  const ofDisc = marks.namesake.map((node) => community[node]);
  const { source, target } = marks;
  return source.map((disc, link) => (ofDisc[disc] === ofDisc[target[link]] ? ofDisc[disc] : -1));
}
