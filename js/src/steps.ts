/** A step of a track has only some of the scene's nodes, and a network of states may repeat them. */
import { memo } from "./memo";
import type { Network, Scene, Texts, Values } from "./wire";

const places = new WeakMap<Int32Array, Map<number, number[]>>();

/** The numbers that a network has for those of the scene's nodes that are in it. */
export function ownNodes({ node }: Network, nodes: number[]): number[] {
  if (!node || !nodes.length) return nodes;
  const place = places.get(node) ?? placesOf(node);
  places.set(node, place);
  return nodes.flatMap((ofScene) => place.get(ofScene) ?? []);
}

function placesOf(node: Int32Array): Map<number, number[]> {
  const place = new Map<number, number[]>();
  node.forEach((ofScene, own) => {
    if (!place.get(ofScene)?.push(own)) place.set(ofScene, [own]);
  });
  return place;
}

/** A walk passes each node once, at its most visited state. */
function ownTrail(network: Network, nodes: number[]): number[] {
  const { nodeFlow } = network;
  return nodes.flatMap((node) =>
    ownNodes(network, [node])
      .toSorted((a, b) => nodeFlow[b] - nodeFlow[a])
      .slice(0, 1),
  );
}

export function sceneNodes({ node }: Network, nodes: number[]): number[] {
  return node ? nodes.map((own) => node[own]) : nodes;
}

/** What the scene has for each node, cut down to the nodes of one network. */
export class Part {
  readonly scene = memo((scene: Scene, node: Int32Array | null): Scene => {
    if (!node) return scene;
    const { x, y, hidden, areas } = scene;
    return {
      ...scene,
      x: at(x, node),
      y: at(y, node),
      hidden: hidden && node.map((n) => hidden[n]),
      areas: areas && {
        ...areas,
        isSmall: node.map((n) => areas.isSmall[n]),
        opacity: at(areas.opacity, node),
      },
    };
  });
  readonly texts = memo((texts: Texts, node: Int32Array | null): Texts => {
    if (!node) return texts;
    const own = (all: string[]) => Array.from(node, (n) => all[n]);
    return { labels: own(texts.labels), names: texts.names && own(texts.names) };
  });
  readonly values = memo((values: Values | null, node: Int32Array | null) =>
    values && node ? { ...values, number: at(values.number, node) } : values,
  );
  readonly selected = memo(ownNodes);
  readonly trail = memo(ownTrail);
}

export function at(values: Float32Array, nodes: Int32Array): Float32Array {
  return Float32Array.from(nodes, (node) => values[node]);
}
