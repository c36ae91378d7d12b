/** Random walkers with the real transition probabilities, each step as fast as its link's time. */
import type { Network } from "./wire";

/** A step at local Markov time 1 takes this long. */
export const STEP_SECONDS = 1.1;
/** At extreme Markov times, the steps between two frames that nobody would see are cut short. */
const MOST_STEPS_PER_FRAME = 20;

export interface Walker {
  from: number;
  to: number;
  link: number;
  /** From 0 to 1 along the link. */
  progress: number;
}

export class Walkers {
  readonly walkers: Walker[];
  /** Each node's ways out lie between its `start` and the next node's. */
  private readonly start: Int32Array;
  private readonly wayLink: Int32Array;
  private readonly wayTotals: Float64Array;
  private readonly jumpTotals: Float64Array;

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
    let total = 0;
    this.jumpTotals = Float64Array.from(jumpLanding ?? nodeFlow, (weight) => {
      total += weight;
      return total;
    });
    this.walkers = Array.from({ length: source.length ? count : 0 }, () => ({
      ...this.stepFrom(this.jump()),
      progress: random(),
    }));
  }

  advance(seconds: number, linkTime: Float32Array, markovTime: number): void {
    for (const walker of this.walkers) {
      let left = (seconds * markovTime) / STEP_SECONDS;
      for (let step = 0; step < MOST_STEPS_PER_FRAME; step++) {
        const speed = linkTime[walker.link];
        walker.progress += left * speed;
        if (walker.progress < 1) break;
        left = (walker.progress - 1) / speed;
        Object.assign(walker, this.stepFrom(walker.to));
      }
    }
  }

  stepFrom(node: number): Walker {
    const { source, target, jumpChance } = this.network;
    const isStuck = this.start[node] === this.start[node + 1];
    const from = isStuck || this.random() < (jumpChance?.[node] ?? 0) ? this.jump() : node;
    const link = this.wayLink[this.draw(this.wayTotals, this.start[from], this.start[from + 1])];
    return { from, to: source[link] + target[link] - from, link, progress: 0 };
  }

  private jump(): number {
    return this.draw(this.jumpTotals, 0, this.jumpTotals.length);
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
