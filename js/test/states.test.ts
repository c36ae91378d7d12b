import { expect, test } from "vitest";
import { Layer } from "../src/layers";
import { moduleMarks } from "../src/marks";
import { physicalMarks, withShares } from "../src/pies";
import { ownNodes } from "../src/steps";
import { marksOf, networkOf } from "./networks";

// Layer 0 has the links 0–1 and 0–2, and layer 1 has 1–0. Each layer is a community.
const node = Int32Array.of(0, 1, 2, 0, 1);
const layers = Int32Array.of(0, 0, 0, 1, 1);
const links = [
  [0, 1, 0.125],
  [0, 2, 0.125],
  [4, 3, 0.75],
];
const nodeFlow = Float32Array.of(0.125, 0.0625, 0.0625, 0.375, 0.375);
const network = networkOf(5, links, { node, nodeFlow });
const level = { community: layers, colour: Int32Array.of(0, 1), step: Int32Array.of(0, 1) };
const states = marksOf(network);

test("a node is one disc, and two nodes have one line in its strongest link's community", () => {
  const marks = withShares(physicalMarks(states, [level], node), states, level);
  expect([...marks.flow]).toEqual([0.5, 0.4375, 0.0625]);
  expect(marks.shares?.[0]).toEqual([
    { community: 1, share: 0.75 },
    { community: 0, share: 0.25 },
  ]);
  expect(marks.shares?.[2]).toBeUndefined();
  const lines = Array.from(marks.target, (to, at) => [
    to,
    marks.linkFlow[at],
    marks.linkCommunity?.[at],
  ]);
  expect(lines.sort()).toEqual([
    [1, 0.875, 1],
    [2, 0.125, 0],
  ]);
});

test("a module counts a node once, and a node stands for all its states", () => {
  const one = { community: new Int32Array(5), colour: Int32Array.of(0), step: Int32Array.of(0) };
  expect(moduleMarks(states, [one], 0, new Set(), 9, node).modules[0]?.size).toBe(3);
  expect(ownNodes(network, [1, 2])).toEqual([1, 4, 2]);
});

test("a layer is a network of its own", () => {
  const own = new Layer(layers, 1).network(network);
  const columns = [own.node ?? [], own.source, own.target, own.linkFlow];
  expect(columns.map((column) => [...column])).toEqual([[0, 1], [1], [0], [0.75]]);
});
