/** Everything that the viewer says about a result, a disc or a link. */
import { isName, shortened } from "./labels";
import { type Marks, pathOf } from "./marks";
import type { Target } from "./picking";
import type { Shown } from "./store";
import type { Frame } from "./wire";

const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function number(value: number): string {
  return THREE_DIGITS.format(value);
}

export function percent(share: number): string {
  return `${number(100 * share)}%`;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

export function setting({ markovTime, damping }: Frame): string {
  if (damping === null) return `Constant time ${number(markovTime)}`;
  return `Variable time ${number(markovTime)}, damping ${number(damping)}`;
}

export function outcome({ frame, depth }: Shown): string {
  const communities = counted(frame.levels[depth].colour.length, "community", "communities");
  return `${communities}, ${frame.codelength.toFixed(3)} bits`;
}

/** A module goes by its most visited node and how many more it has, or else by its path. */
export function discName(marks: Marks, disc: number, labels: string[], frame: Frame): string {
  const others = (marks.modules[disc]?.size ?? 1) - 1;
  const label = labels[marks.namesake[disc]];
  if (!others) return label;
  if (!isName(label)) return `#${pathText(marks, disc, frame)}`;
  return `${shortened(label, 30)} +${others.toLocaleString("en")}`;
}

function pathText(marks: Marks, disc: number, { levels }: Frame): string {
  const depth = marks.modules[disc]?.depth ?? levels.length;
  return pathOf(levels, marks.namesake[disc])
    .slice(0, depth + 1)
    .join(":");
}

/** A heading, and then a row of name and value for each fact. */
export function details(
  target: Target,
  marks: Marks,
  { frame, markovTime }: Shown,
  labels: string[],
): [string, [string, string][]] {
  const name = (disc: number) => shortened(discName(marks, disc, labels, frame), 120);
  if ("link" in target) {
    const { link } = target;
    const time = marks.linkTime[link] * markovTime;
    return [
      `${name(marks.source[link])} ${marks.directed ? "→" : "–"} ${name(marks.target[link])}`,
      [
        ["flow", percent(marks.linkFlow[link] * time)],
        ["time", number(time)],
      ],
    ];
  }
  const { disc } = target;
  const module = marks.modules[disc];
  const facts: [string, string][] = [
    ["community", pathText(marks, disc, frame)],
    ["flow", marks.isFeature?.[disc] ? "not recorded" : percent(marks.flow[disc])],
    [module ? "mean local time" : "local time", number(marks.time[disc] * markovTime)],
  ];
  const support = marks.support?.[disc] ?? Number.NaN;
  if (!Number.isNaN(support)) facts.push(["support", percent(support)]);
  if (module) facts.push([counted(module.size, "node"), "double-click to open"]);
  return [name(disc), facts];
}

/** Three rising values of 1, 2 or 5 times a power of ten, the last at most `top`. */
export function roundValues(top: number): number[] {
  const power = 10 ** Math.floor(Math.log10(top));
  const values = [0.1, 0.2, 0.5, 1, 2, 5].map((digit) => digit * power);
  return values.filter((value) => value <= top * 1.0001).slice(-3);
}
