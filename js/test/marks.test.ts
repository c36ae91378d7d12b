import { expect, test } from "vitest";
import { moduleMarks, nodesOf, pathOf, without } from "../src/marks";
import type { Level } from "../src/wire";
import { marksOf, networkOf } from "./networks";

const LINKS = [
  [0, 1, 1],
  [0, 2, 2],
  [1, 4, 4],
  [3, 5, 8],
  [4, 2, 16],
  [4, 4, 32],
];

function level(community: number[], step: number[]): Level {
  const [colour, steps] = [new Int32Array(step.length), Int32Array.from(step)];
  return { community: Int32Array.from(community), colour, step: steps };
}

// Nodes 0 to 3 are in two submodules, and nodes 4 and 5 in a module that has none.
const LEVELS = [level([0, 0, 0, 0, 1, 1], [0, 1]), level([0, 0, 1, 1, 2, 2], [0, 1, -1])];

function map(opened: string[], directed = false, mostLinks = 99) {
  const nodes = marksOf(networkOf(6, LINKS, { directed }));
  const marks = moduleMarks(nodes, LEVELS, 0, new Set(opened), mostLinks);
  const links = Array.from(marks.linkFlow, (flow, i) => [marks.source[i], marks.target[i], flow]);
  return { ...marks, links: links.sort() };
}

test("a module stands amid its nodes, with their flow and the flow that leaves them", () => {
  const { x, flow, links, linkTime } = map([]);
  expect([...x]).toEqual([15, 45]);
  expect(flow[0]).toBeCloseTo(4 / 6);
  expect(links).toEqual([[0, 1, 28]]);
  expect([...linkTime]).toEqual([2]);
});

test("directed flow stays apart from the flow back", () => {
  expect(map([], true).links).toEqual([
    [0, 1, 12],
    [1, 0, 16],
  ]);
});

test("an open module shows its submodules, or its nodes where it has none", () => {
  expect([...map(["0:0"]).discOf]).toEqual([0, 0, 1, 1, 2, 2]);
  expect([...map(["0:0", "1:1"]).discOf]).toEqual([0, 0, 1, 2, 3, 3]);
  const opened = map(["0:1"]);
  expect(opened.links).toEqual([
    [0, 1, 20],
    [0, 2, 8],
    [1, 1, 32],
  ]);
  expect(nodesOf(opened, (disc) => disc !== 1)).toEqual([0, 1, 2, 3, 5]);
});

test("only the weakest links between modules are left out, and they are counted", () => {
  const { links, linksLeftOut } = map(["0:0"], false, 2);
  expect(links).toEqual([
    [0, 2, 4],
    [1, 2, 24],
  ]);
  expect(linksLeftOut).toBe(1);
});

test("a path ends where its branch does", () => {
  expect([pathOf(LEVELS, 2), pathOf(LEVELS, 5)]).toEqual([[0, 1], [1]]);
});

test("without features, discs still lead to their own nodes", () => {
  const isFeature = Int32Array.from([1, 0, 0, 1, 1, 0]);
  const marks = without(marksOf(networkOf(6, LINKS)), isFeature);
  expect([...marks.x]).toEqual([10, 20, 50]);
  expect(nodesOf(marks, (disc) => disc !== 1)).toEqual([1, 5]);
  expect(marks.source).toHaveLength(0);
});
