/** Random walkers with the real transition probabilities, each step as fast as its link's time. */
import type { Network } from "./wire";

/** A step at local Markov time 1 takes this long. */
export const STEP_SECONDS = 1.1;
/** At extreme Markov times, the steps between two frames that nobody would see are cut short. */
const MOST_STEPS_PER_FRAME = 20;

/** Where jumps land on dead ends alone, the walker waits after this many. */
const MOST_JUMPS = 100;
export const JUMP = -1;

export interface Walker {
  from: number;
  to: number;
  /** `JUMP` where it follows none. */
  link: number;
  /** From 0 to 1 along the link. */
  progress: number;
}

function runningTotals(weights: Float32Array): Float64Array {
  let total = 0;
  return Float64Array.from(weights, (weight) => {
    total += weight;
    return total;
  });
}

export class Walkers {
  readonly walkers: Walker[];
  /** Each node's ways out lie between its `start` and the next node's. */
  private readonly start: Int32Array;
  private readonly wayLink: Int32Array;
  private readonly wayTotals: Float64Array;
  /** Where a jump lands: from any node, or in a bipartite network from each side. */
  private readonly jumpTotals: Float64Array[];

  constructor(
    private readonly network: Network,
    count: number,
    private readonly random: () => number = Math.random,
  ) {
    const { source, target, linkFlow, nodeFlow, directed, jumpLanding } = network;
    const forEachWay = (visit: (node: number, link: number) => void) => {
      for (let link = 0; link < source.length; link++) {
        visit(source[link], link);
        if (!directed && source[link] !== target[link]) visit(target[link], link);
      }
    };
    const start = new Int32Array(nodeFlow.length + 1);
    forEachWay((node) => start[node + 1]++);
    for (let node = 1; node < start.length; node++) start[node] += start[node - 1];
    const next = start.slice();
    this.start = start;
    this.wayLink = new Int32Array(start[nodeFlow.length]);
    this.wayTotals = new Float64Array(this.wayLink.length);
    forEachWay((node, link) => {
      const way = next[node]++;
      // An undirected link's flow counts both directions, and a loop has only one.
      const flow = linkFlow[link] * (directed || source[link] === target[link] ? 1 : 0.5);
      this.wayLink[way] = link;
      this.wayTotals[way] = flow + (way > start[node] ? this.wayTotals[way - 1] : 0);
    });
    const landing = jumpLanding ?? nodeFlow;
    const { isFeature, recordsJumps } = network;
    this.jumpTotals = (isFeature && recordsJumps ? [0, 1] : [-1]).map((side) =>
      runningTotals(landing.map((weight, node) => (isFeature?.[node] === side ? 0 : weight))),
    );
    const visits = runningTotals(nodeFlow);
    this.walkers = Array.from({ length: source.length ? count : 0 }, () => ({
      ...this.stepFrom(this.draw(visits, 0, visits.length)),
      progress: random(),
    }));
  }

  advance(seconds: number, linkTime: Float32Array, markovTime: number): void {
    for (const walker of this.walkers) {
      let left = (seconds * markovTime) / STEP_SECONDS;
      for (let step = 0; step < MOST_STEPS_PER_FRAME; step++) {
        // No local time applies to a jump.
        const speed = walker.link === JUMP ? 1 : linkTime[walker.link];
        walker.progress += left * speed;
        if (walker.progress < 1) break;
        left = (walker.progress - 1) / speed;
        Object.assign(walker, this.stepFrom(walker.to));
      }
    }
  }

  stepFrom(node: number): Walker {
    const { source, target, jumpChance, recordsJumps } = this.network;
    let from = node;
    for (let jumps = 0; jumps < MOST_JUMPS; jumps++) {
      const [first, end] = [this.start[from], this.start[from + 1]];
      if (first < end && this.random() >= (jumpChance?.[from] ?? 0)) {
        const link = this.wayLink[this.draw(this.wayTotals, first, end)];
        return { from, to: source[link] + target[link] - from, link, progress: 0 };
      }
      const to = this.jumpFrom(from);
      if (recordsJumps) return { from, to, link: JUMP, progress: 0 };
      from = to;
    }
    return { from, to: from, link: JUMP, progress: 0 };
  }

  private jumpFrom(node: number): number {
    const totals = this.jumpTotals[this.network.isFeature?.[node] ?? 0] ?? this.jumpTotals[0];
    return this.draw(totals, 0, totals.length);
  }

  /** Pick a place between `low` and `end`, from the running totals of their weights. */
  private draw(totals: Float64Array, first: number, end: number): number {
    const goal = this.random() * totals[end - 1];
    let [low, high] = [first, end - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (totals[middle] > goal) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
