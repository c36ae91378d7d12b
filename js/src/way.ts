/** The way that the selected nodes take through the blocks of an alluvial diagram. */
import { ownNodes } from "./steps";
import type { Diagram, Frame, Scene } from "./wire";

/** From a block in one column to a block in the next, and the share of the nodes that go so. */
export interface Move {
  at: number;
  from: number;
  to: number;
  share: number;
}

export interface Way {
  /** For each step, each selected node's community, where the step has that node. */
  communities: Map<number, number>[];
  moves: Move[];
}

export function wayOf(
  scene: Scene,
  { columns }: Diagram,
  frames: Frame[],
  selected: number[],
): Way {
  const communities = frames.map(({ levels: [{ community }] }, at) => {
    const network = scene.networks[scene.panels[at].network];
    const own = ownNodes(network, selected);
    // Steps that have states all have the same, and each state takes its own way.
    const same = scene.hasStates ? null : network.node;
    return new Map(own.map((node) => [same?.[node] ?? node, community[node]]));
  });
  const moves = new Map<string, Move>();
  for (const [at, ofNode] of communities.entries()) {
    for (const [node, community] of ofNode) {
      const next = communities[at + 1]?.get(node);
      if (next === undefined) continue;
      const [from, to] = [columns[at].block[community], columns[at + 1].block[next]];
      const move = moves.get(`${at} ${from} ${to}`) ?? { at, from, to, share: 0 };
      moves.set(`${at} ${from} ${to}`, move);
      move.share += 1 / (scene.hasStates ? ofNode.size : selected.length);
    }
  }
  return { communities, moves: [...moves.values()] };
}

/** One node's lasting communities in turn, each with the step at which it gets there. */
export function wayText({ communities }: Way, { columns }: Diagram, frames: Frame[]): string {
  const stays = communities.map((ofNode, at) => {
    const [community] = ofNode.values();
    return community === undefined ? "absent" : `community ${frames[at].numbers?.[community]}`;
  });
  return stays
    .flatMap((stay, at) => (stay === stays[at - 1] ? [] : `${stay} from ${columns[at].title}`))
    .join(" → ");
}
