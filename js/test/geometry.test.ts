import { expect, test } from "vitest";
import { Camera } from "../src/camera";
import { placeLabels, shortened } from "../src/labels";
import { range } from "../src/marks";
import { encloses, type Point, targetAt } from "../src/picking";
import { marksOf, networkOf } from "./networks";

const SCALE = { radius: 10, leastRadius: 1, width: 2 };

/** At the start, the scene's origin is at (500, 250) and its units are pixels. */
function cameraFor(x: Float32Array, transform = { k: 1, x: 0, y: 0 }) {
  return new Camera({ size: [1000, 500] }, SCALE, x.length, 1, 1000, 500, transform);
}

test("the pointer finds discs before links, and tells opposite links apart", () => {
  const marks = marksOf(
    networkOf(
      2,
      [
        [0, 1, 1],
        [1, 0, 1],
      ],
      { directed: true },
    ),
    100,
  );
  const at = (point: Point) => targetAt(marks, cameraFor(marks.x), point);
  expect(at([598, 251])).toEqual({ disc: 1 });
  expect([at([550, 253]), at([550, 247])]).toEqual([{ link: 0 }, { link: 1 }]);
  expect([at([550, 270]), at([650, 250])]).toEqual([null, null]);
});

test("a lasso may be concave", () => {
  const hook: Point[] = [
    [0, 0],
    [9, 0],
    [9, 9],
    [6, 9],
    [6, 3],
    [0, 3],
  ];
  const points: Point[] = [
    [1, 1],
    [8, 8],
    [2, 7],
    [10, 1],
  ];
  expect(points.map((point) => encloses(hook, point))).toEqual([true, true, false, false]);
});

test("framing brings nodes to the middle", () => {
  const marks = marksOf(networkOf(30, []));
  const transform = cameraFor(marks.x).framing(marks, [20, 22], 8);
  expect(transform.k).toBe(8);
  expect(cameraFor(marks.x, transform).point(marks, 21)).toEqual([500, 250]);
});

test("labels go to the first discs, and never overlap", () => {
  const marks = marksOf(networkOf(40, []));
  const labels = placeLabels(marks, range(40), cameraFor(marks.x), String, () => 50);
  expect(labels[0].text).toBe("0");
  expect(labels.length).toBeGreaterThan(5);
  for (const [i, one] of labels.entries()) {
    for (const other of labels.slice(0, i)) {
      expect(Math.abs(one.x - other.x) >= 50 || Math.abs(one.y - other.y) >= 11).toBe(true);
    }
  }
});

test("a long label is cut between characters", () => {
  expect(shortened("🌴\n🌴🌴🌴", 4)).toBe("🌴 🌴…");
});
