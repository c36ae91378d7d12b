import { beforeEach, expect, test, vi } from "vitest";
import { Requests } from "../src/requests";
import type { Request, Settings } from "../src/wire";

const START: Settings = { markov_time: 1, damping: 1, variable: true, hierarchical: false };

function setUp(searchMs: number) {
  const sent: Request[] = [];
  const requests = new Requests((request) => sent.push(request), searchMs);
  return {
    requests,
    want: (change: Partial<Settings>) => requests.want({ ...START, ...change }, START),
    answer: () => requests.answered(sent.at(-1)?.id),
    asked: (name: keyof Settings) => sent.map(({ search, settings }) => [search, settings[name]]),
  };
}

beforeEach(() => {
  vi.useFakeTimers();
});

test("positions passed during a search are skipped, and the last one is not", () => {
  const { requests, want, answer, asked } = setUp(0);
  for (const markov_time of [2, 3, 4, 5]) want({ markov_time });
  requests.answered(-1);
  expect(asked("markov_time")).toEqual([[true, 2]]);
  answer();
  expect(requests.wanted?.markov_time).toBe(5);
  answer();
  expect(asked("markov_time")).toEqual([
    [true, 2],
    [true, 5],
  ]);
  expect(requests.wanted).toBeNull();
});

test("a slow search waits for the slider to rest, while widths follow it", () => {
  const { want, answer, asked } = setUp(5000);
  for (const damping of [0.5, 0]) {
    want({ damping });
    answer();
    vi.advanceTimersByTime(100);
  }
  expect(asked("damping")).toEqual([
    [false, 0.5],
    [false, 0],
  ]);
  vi.advanceTimersByTime(1000);
  expect(asked("damping").slice(2)).toEqual([[true, 0]]);
});
