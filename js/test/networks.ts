import { nodeMarks } from "../src/marks";
import type { Network } from "../src/wire";

/** From rows of source, target and flow. */
export function networkOf(count: number, links: number[][], more: Partial<Network> = {}): Network {
  return {
    directed: false,
    source: Int32Array.from(links, (link) => link[0]),
    target: Int32Array.from(links, (link) => link[1]),
    linkFlow: Float32Array.from(links, (link) => link[2]),
    nodeFlow: new Float32Array(count).fill(1 / count),
    isFeature: null,
    jumpChance: null,
    jumpLanding: null,
    recordsJumps: false,
    switching: null,
    routes: null,
    node: null,
    ...more,
  };
}

/** The nodes stand in a row, `spacing` apart, and every link runs at time 2. */
export function marksOf(network: Network, spacing = 10) {
  const x = network.nodeFlow.map((_, node) => spacing * node);
  const times = { node: x.map(() => 2), link: network.linkFlow.map(() => 2), mean: 2 };
  return nodeMarks({ x, y: x.map(() => 0) }, network, times, null);
}
