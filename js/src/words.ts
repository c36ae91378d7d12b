/** Everything that the viewer says about a result, a disc or a link. */
import { isName, shortened } from "./labels";
import { type Marks, pathOf, type Slice } from "./marks";
import type { Target } from "./picking";
import { discValues } from "./shades";
import type { Shown } from "./store";
import type { Texts, Values } from "./wire";

const MOST_SHARES = 6;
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

export function setting({ frame: { damping }, scoredAt }: Shown): string {
  if (damping === null) return `Constant time ${number(scoredAt)}`;
  return `Variable time ${number(scoredAt)}, damping ${number(damping)}`;
}

export function outcome({ frame, depth, codelength }: Shown): string {
  const communities = counted(frame.levels[depth].colour.length, "community", "communities");
  return `${communities}, ${codelength.toFixed(3)} bits`;
}

/** A module goes by its most visited node and how many more it has, or else by its number. */
export function discName(marks: Marks, disc: number, labels: string[], shown: Shown): string {
  const module = marks.modules[disc];
  const label = labels[marks.namesake[disc]];
  if (!module || module.size === 1) return label;
  if (isName(label)) return `${shortened(label, 30)} +${(module.size - 1).toLocaleString("en")}`;
  // Only the communities of the level on show have numbers.
  return `#${module.depth === shown.depth ? numberOf(module.community, shown) : pathTo(marks, disc, shown).join(":")}`;
}

function numberOf(community: number, { frame }: Shown): number {
  return frame.numbers?.[community] ?? community;
}

function pathTo(marks: Marks, disc: number, { frame: { levels } }: Shown): number[] {
  const depth = marks.modules[disc]?.depth ?? levels.length;
  return pathOf(levels, marks.namesake[disc]).slice(0, depth + 1);
}

const SEVEN_DIGITS = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 7,
  useGrouping: false,
});

export function valueText({ categories }: Values, value: number): string {
  if (Number.isNaN(value)) return "no value";
  return categories ? shortened(categories[value]) : SEVEN_DIGITS.format(value);
}

function shareFacts(slices: Slice[], shown: Shown): [string, string][] {
  const named = slices.slice(0, slices.length > MOST_SHARES ? MOST_SHARES - 1 : MOST_SHARES);
  const facts = named.map(({ community, share }): [string, string] => [
    `community ${numberOf(community, shown)}`,
    percent(share),
  ]);
  const rest = slices.slice(named.length);
  const share = rest.reduce((sum, slice) => sum + slice.share, 0);
  return rest.length ? [...facts, [`${rest.length} more`, percent(share)]] : facts;
}

/** A heading, and then a row of name and value for each fact. */
export function details(
  target: Target,
  marks: Marks,
  shown: Shown,
  { labels, names }: Texts,
  values: Values | null,
): [string, [string, string][]] {
  const { frame, depth, markovTime, network } = shown;
  const name = (disc: number) => shortened(discName(marks, disc, labels, shown), 120);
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
  const node = marks.namesake[disc];
  const facts: [string, string][] = [];
  if (names && !module && names[node] !== labels[node])
    facts.push(["node", shortened(names[node])]);
  const slices = marks.shares?.[disc];
  if (slices) facts.push(...shareFacts(slices, shown));
  else facts.push(["community", `${numberOf(frame.levels[depth].community[node], shown)}`]);
  // The states of a node may lie on different paths.
  const hasOnePath = module || marks.discOf.indexOf(disc) === marks.discOf.lastIndexOf(disc);
  if (frame.levels.length > 1 && hasOnePath)
    facts.push(["path", pathTo(marks, disc, shown).join(":")]);
  if (values) {
    const value = module ? discValues(marks, network.nodeFlow, values)[disc] : values.number[node];
    const summary = module ? (values.categories ? "main " : "mean ") : "";
    facts.push([summary + (shortened(values.name) || "value"), valueText(values, value)]);
  }
  facts.push(
    ["flow", marks.isFeature?.[disc] ? "not recorded" : percent(marks.flow[disc])],
    [
      module || !hasOnePath ? "mean local time" : "local time",
      number(marks.time[disc] * markovTime),
    ],
  );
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
