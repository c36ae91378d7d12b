/** Which colour each disc and link has: by community, by local time, or by the user's values. */
import type { Marks } from "./marks";
import { linkCommunities } from "./pies";
import type { Level, Looks, Values } from "./wire";

/** The local times at the two ends of the colour ramp, relative to the Markov time. */
export type TimeRange = readonly [number, number];

export interface Shades {
  /** Colours of their own, or with `isRamp` the stops of a ramp of `RAMP_STEPS`. */
  colours: string[];
  isRamp: boolean;
  /** Places among those colours or steps, or `GREY` or `NO_VALUE`. */
  ofDisc: Int32Array;
  ofLink(link: number): number;
  /** For each community, where those give the colours. */
  ofSlice?: Int32Array;
}

export const RAMP_STEPS = 256;
export const [GREY, NO_VALUE] = [-2, -1];

function onRamp(share: number): number {
  if (Number.isNaN(share)) return NO_VALUE;
  return Math.round((RAMP_STEPS - 1) * Math.max(0, Math.min(1, share)));
}

export function shadesOf(
  marks: Marks,
  nodeFlow: Float32Array,
  level: Level,
  looks: Looks,
  times: TimeRange | null,
  values: Values | null,
): Shades {
  const { source, target } = marks;
  if (times) {
    const span = Math.log(times[1] / times[0]);
    const shade = (time: number) => onRamp(Math.log(time / times[0]) / span);
    const ofLink = (link: number) => shade(marks.linkTime[link]);
    return {
      colours: looks.ramp,
      isRamp: true,
      ofDisc: Int32Array.from(marks.time, shade),
      ofLink,
    };
  }
  if (!values) {
    const { colour } = level;
    const own = linkCommunities(marks, level);
    const ofLink = (link: number) => (own[link] < 0 ? GREY : colour[own[link]]);
    const ofDisc = marks.namesake.map((node) => colour[level.community[node]]);
    return { colours: looks.palette, isRamp: false, ofDisc, ofLink, ofSlice: colour };
  }
  const numbers = discValues(marks, nodeFlow, values);
  if (values.categories) {
    const category = Int32Array.from(numbers, (at) => (Number.isNaN(at) ? NO_VALUE : at));
    const ofLink = (link: number) =>
      category[source[link]] === category[target[link]] ? category[source[link]] : GREY;
    return { colours: values.colours, isRamp: false, ofDisc: category, ofLink };
  }
  const [low, high] = values.span;
  const place = numbers.map((value) => (value - low) / (high - low));
  const ofLink = (link: number) => onRamp((place[source[link]] + place[target[link]]) / 2);
  return { colours: values.colours, isRamp: true, ofDisc: Int32Array.from(place, onRamp), ofLink };
}

/** A module has its nodes' mean by flow, or the category that has most of its flow. */
export function discValues(marks: Marks, nodeFlow: Float32Array, values: Values): Float32Array {
  if (!marks.modules.length) return Float32Array.from(marks.namesake, (n) => values.number[n]);
  const weights = Array.from(marks.flow, () => new Map<number, number>());
  values.number.forEach((value, node) => {
    const own = weights[marks.discOf[node]];
    if (!Number.isNaN(value)) own.set(value, (own.get(value) ?? 0) + nodeFlow[node] + 1e-12);
  });
  return Float32Array.from(weights, (own) => {
    let [best, most, sum, total] = [Number.NaN, 0, 0, 0];
    for (const [value, weight] of own) {
      if (weight > most || (weight === most && value < best)) [best, most] = [value, weight];
      sum += value * weight;
      total += weight;
    }
    return values.categories ? best : sum / total;
  });
}
