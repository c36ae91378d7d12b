import { expect, test } from "vitest";
import { matches, plain } from "../src/search";
import { percent, roundValues } from "../src/words";

test("search ignores case and accents, and takes the query as plain text", () => {
  const labels = ["Éponine", "ponine", "a.b", "axb"].map(plain);
  expect(matches(labels, "eponine").exact).toEqual([0]);
  expect(matches(labels, " PONINE")).toEqual({ all: [0, 1], exact: [1] });
  expect(matches(labels, "a.").all).toEqual([2]);
  expect(matches(labels, "").all).toEqual([]);
});

test("the key's values are round", () => {
  expect(roundValues(0.034).map(percent)).toEqual(["0.5%", "1%", "2%"]);
  expect(roundValues(1e-7).map(percent)).toEqual(["0.000002%", "0.000005%", "0.00001%"]);
});
