/** Marks as the textures that the shaders read. */
import type { Marks } from "./marks";
import type { Level, Looks } from "./wire";

export type Rgb = readonly [number, number, number];

export interface Paint {
  /** For each disc: x, y, the root of its flow (-1 for a feature), and which disc to draw then. */
  discs: Float32Array;
  discColours: Uint32Array;
  /** For each link, in the order of drawing: source, target, flow at Markov time 1, unused. */
  links: Float32Array;
  linkColours: Uint32Array;
}

/** The local times at the two ends of the colour ramp, relative to the Markov time. */
export type TimeRange = readonly [number, number];

const UNSELECTED_OPACITY = 0.2;

export function rgbOf(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (i: number) => Math.round(from[i] + share * (to[i] - from[i]));
  return [channel(0), channel(1), channel(2)];
}

function rampColours(stops: string[]): Rgb[] {
  return Array.from({ length: 256 }, (_, step) => {
    const place = (step / 256) * (stops.length - 1);
    const below = Math.floor(place);
    return mix(rgbOf(stops[below]), rgbOf(stops[below + 1]), place - below);
  });
}

/** Which discs hold a selected node, or null if nothing is selected. */
export function selectedDiscs(marks: Marks, selected: number[]): Uint8Array | null {
  if (!selected.length) return null;
  const isSelected = new Uint8Array(marks.flow.length);
  for (const node of selected) isSelected[marks.discOf[node]] = 1;
  return isSelected;
}

export function paint(
  marks: Marks,
  order: Int32Array,
  level: Level,
  isSelected: Uint8Array | null,
  looks: Looks,
  paper: Rgb,
  timeRange: TimeRange | null,
): Paint {
  const colours = timeRange ? rampColours(looks.ramp) : [...looks.palette, looks.grey].map(rgbOf);
  const [plain, inside, between] = [0, looks.tintInside, looks.tintBetween].map((tint) =>
    colours.map((colour) => mix(colour, paper, tint)).map(([r, g, b]) => r | (g << 8) | (b << 16)),
  );
  const [shortest, longest] = timeRange ?? [1, 2];
  const perLog = 255 / Math.log(longest / shortest);
  const onRamp = (time: number) =>
    Math.max(0, Math.min(255, Math.round(Math.log(time / shortest) * perLog)));

  const count = marks.flow.length;
  const community = marks.namesake.map((node) => level.community[node]);
  const discs = new Float32Array(4 * count);
  const discColours = new Uint32Array(count);
  const opacity = new Float32Array(count);
  for (let disc = 0; disc < count; disc++) {
    const support = marks.support?.[disc] ?? Number.NaN;
    opacity[disc] = Number.isNaN(support) ? 1 : support + looks.leastOpacity * (1 - support);
    if (isSelected && !isSelected[disc]) opacity[disc] *= UNSELECTED_OPACITY;
    const colour = timeRange ? onRamp(marks.time[disc]) : level.colour[community[disc]];
    discColours[disc] = plain[colour] | ((255 * opacity[disc]) << 24);
    discs[4 * disc] = marks.x[disc];
    discs[4 * disc + 1] = marks.y[disc];
    discs[4 * disc + 2] = marks.isFeature?.[disc] ? -1 : Math.sqrt(marks.flow[disc]);
    discs[4 * disc + 3] = order[count - 1 - disc];
  }

  const links = new Float32Array(4 * marks.source.length);
  const linkColours = new Uint32Array(marks.source.length);
  // Links between communities fill the list from the front, and so lie under the others.
  let [front, back] = [0, marks.source.length];
  for (let link = 0; link < marks.source.length; link++) {
    const source = marks.source[link];
    const target = marks.target[link];
    const isInside = community[source] === community[target];
    const place = isInside ? --back : front++;
    let colour = isInside ? level.colour[community[source]] : colours.length - 1;
    if (timeRange) colour = onRamp(marks.linkTime[link]);
    // A selected node's links stay in sight wherever they lead.
    const isLit = isSelected && isSelected[source] !== isSelected[target];
    const alpha = isLit ? 0.6 : Math.min(opacity[source], opacity[target]);
    linkColours[place] =
      (isInside ? inside : between)[colour] | ((255 * looks.linkOpacity * alpha) << 24);
    links[4 * place] = source;
    links[4 * place + 1] = target;
    links[4 * place + 2] = marks.linkFlow[link] * marks.linkTime[link];
  }
  return { discs, discColours, links, linkColours };
}
