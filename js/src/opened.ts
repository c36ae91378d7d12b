/** Which modules of a map are open. They stay so when the communities change. */
import { moduleKey } from "./marks";
import { memo } from "./memo";
import type { Level } from "./wire";

/** A map's levels, the place of its top one, and which nodes it has if not all. */
type Tree = { levels: Level[]; depth: number; node?: Int32Array | null };
type Choice = Tree & { keys: ReadonlySet<string> };

export class Opened {
  /** As the user left them, so that a slider's way there and back changes nothing. */
  private chosen: Choice = { levels: [], depth: 0, keys: new Set() };
  private readonly carried = memo(carriedOver);

  keysIn({ levels, depth, node }: Tree): ReadonlySet<string> {
    return this.carried(this.chosen, levels, depth, node);
  }

  open(tree: Tree, keys: string[]): void {
    this.chosen = { ...tree, keys: new Set([...this.keysIn(tree), ...keys]) };
  }

  /** Open every module around these nodes. */
  reveal(tree: Tree, nodes: number[]): void {
    this.open(
      tree,
      nodes.flatMap((node) => around(tree, node)),
    );
  }

  /** Close the innermost open module around each of these nodes. */
  close(tree: Tree, nodes: number[]): void {
    const before = this.keysIn(tree);
    const keys = new Set(before);
    for (const node of nodes) {
      const modules = around(tree, node);
      const closed = modules.findIndex((key) => !before.has(key));
      keys.delete(modules[(closed < 0 ? modules.length : closed) - 1]);
    }
    this.chosen = { ...tree, keys };
  }

  closeAll(): void {
    this.chosen = { ...this.chosen, keys: new Set() };
  }
}

/** A node's modules in a map, from its top down. */
function around({ levels, depth }: Tree, node: number): string[] {
  return levels.flatMap(({ community, step }, at) =>
    at === depth || (at > depth && step[community[node]] >= 0)
      ? [moduleKey(at, community[node])]
      : [],
  );
}

/** Open the modules that have most of an open one's nodes, or most of whose nodes were in sight. */
function carriedOver(
  chosen: Choice,
  levels: Level[],
  depth: number,
  node: Tree["node"],
): ReadonlySet<string> {
  if (chosen.levels === levels || !chosen.keys.size) return chosen.keys;
  if (chosen.node !== node) return new Set();
  const keys = new Set<string>();
  for (let was = chosen.depth, now = depth; chosen.levels[was] && levels[now]; was++, now++) {
    const [before, { community, step }] = [chosen.levels[was], levels[now]];
    const wasOpen = before.step.map((_, old) => Number(chosen.keys.has(moduleKey(was, old))));
    const [size, inSight] = [new Int32Array(step.length), new Int32Array(step.length)];
    const heirs = new Map<number, Map<number, number>>();
    before.community.forEach((old, node) => {
      const module = community[node];
      size[module]++;
      if (!wasOpen[old]) return;
      inSight[module]++;
      const shares = heirs.get(old) ?? new Map<number, number>();
      heirs.set(old, shares.set(module, (shares.get(module) ?? 0) + 1));
    });
    for (const shares of heirs.values()) {
      const [[heir]] = [...shares].sort((one, other) => other[1] - one[1]);
      for (const module of shares.keys()) {
        if (module === heir || 2 * inSight[module] > size[module]) keys.add(moduleKey(now, module));
      }
    }
  }
  return keys;
}
