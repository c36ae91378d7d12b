import { expect, test } from "vitest";
import { JUMP, STEP_SECONDS, Walkers } from "../src/walkers";
import type { Network } from "../src/wire";
import { networkOf } from "./networks";

function seeded(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** How often each link is the next one from a node. */
function expectShares(network: Network, node: number, expected: number[]) {
  const walkers = new Walkers(network, 0, seeded());
  const shares = expected.map(() => 0);
  for (let i = 0; i < 50_000; i++) shares[walkers.stepFrom(node).link] += 1 / 50_000;
  expect(shares).toEqual(expected.map((share) => expect.closeTo(share, 1.7)));
}

test("undirected steps follow the weights, with a loop counted once", () => {
  // The weights are 1, 2 and 5, and the drawn flows count both directions.
  const network = networkOf(3, [
    [0, 1, 2],
    [1, 1, 2],
    [1, 2, 10],
  ]);
  expectShares(network, 1, [1 / 8, 2 / 8, 5 / 8]);
});

test("directed walkers teleport, and always do from a dead end", () => {
  const jumpChance = Float32Array.of(0.2, 0.2, 1);
  const more = { directed: true, jumpChance, jumpLanding: Float32Array.of(0.25, 0.75, 0) };
  const network = networkOf(
    3,
    [
      [0, 1, 1],
      [1, 2, 1],
    ],
    more,
  );
  expectShares(network, 0, [0.8 + 0.2 / 4, (0.2 * 3) / 4]);
  expectShares(network, 2, [1 / 4, 3 / 4]);
});

test("speed is the link's time multiplied by the Markov time", () => {
  const walkers = new Walkers(networkOf(2, [[0, 1, 1]]), 1, () => 0);
  walkers.advance(0.1 * STEP_SECONDS, Float32Array.of(3), 2);
  expect(walkers.walkers[0]).toMatchObject({ from: 0, to: 1, progress: expect.closeTo(0.6) });
  walkers.advance(0.1 * STEP_SECONDS, Float32Array.of(3), 2);
  expect(walkers.walkers[0]).toMatchObject({ from: 1, to: 0, progress: expect.closeTo(0.2) });
});

test("a walker that lands on a dead end jumps again", () => {
  const jumps = {
    jumpChance: Float32Array.of(0, 1, 1),
    jumpLanding: Float32Array.of(0.2, 0.4, 0.4),
  };
  expectShares(networkOf(3, [[0, 1, 1]], { directed: true, ...jumps }), 1, [1]);
});

test("a recorded jump is a step of its own, and in a bipartite network changes side", () => {
  const network = networkOf(4, [[0, 2, 1]], {
    recordsJumps: true,
    isFeature: Int32Array.of(0, 0, 1, 1),
    jumpChance: Float32Array.of(0.4, 1, 0.4, 1),
    jumpLanding: Float32Array.of(0.5, 0.5, 0.25, 0.75),
  });
  const walkers = new Walkers(network, 0, seeded());
  const landed = [0, 0, 0, 0];
  for (let i = 0; i < 50_000; i++) {
    const { from, to, link } = walkers.stepFrom(0);
    if (from === 0 && link === JUMP) landed[to] += 1 / 50_000;
  }
  expect(landed).toEqual([0, 0, 0.1, 0.3].map((share) => expect.closeTo(share, 1.7)));
});
