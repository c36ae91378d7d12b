/** Marks as the textures that the shaders read. */
import type { Marks } from "./marks";
import { linkCommunities } from "./pies";
import { routeFlow } from "./routes";
import { RAMP_STEPS, type Shades } from "./shades";
import type { Areas, Level, Looks, Routes } from "./wire";

export type Rgb = readonly [number, number, number];

export interface Paint {
  /**
   * For each disc: x, y, the root of its flow (-1 for a feature), and which disc to draw then.
   * The points of routes follow, or else the slices of pies, each as a disc of its own.
   */
  discs: Float32Array;
  discColours: Uint32Array;
  /** For each disc: the shares of a turn at which it starts and ends. Empty if all are whole. */
  arcs: Float32Array;
  /** How many of the discs are drawn. */
  discCount: number;
  /** For each line, in the order of drawing: source, target, flow at Markov time 1, and kind. */
  links: Float32Array;
  linkColours: Uint32Array;
}

/** The kinds of line, as the vertex shader knows them. */
const [LINE, ARROW, SHAFT, STRETCH, BARB] = [0, 1, 2, 3, 4];
const UNSELECTED_OPACITY = 0.2;

export function rgbOf(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (i: number) => Math.round(from[i] + share * (to[i] - from[i]));
  return [channel(0), channel(1), channel(2)];
}

function rampColours(stops: Rgb[]): Rgb[] {
  return Array.from({ length: RAMP_STEPS }, (_, step) => {
    const place = (step / (RAMP_STEPS - 1)) * (stops.length - 1);
    return mix(stops[Math.floor(place)], stops[Math.ceil(place)], place % 1);
  });
}

/** Which discs hold a selected node, or null if nothing is selected. */
export function selectedDiscs(marks: Marks, selected: number[]): Uint8Array | null {
  if (!selected.length) return null;
  const isSelected = new Uint8Array(marks.flow.length);
  for (const node of selected) isSelected[marks.discOf[node]] = 1;
  return isSelected;
}

/** With `areas`, the discs' colours are for their regions, and only the smallest get a dot. */
export function paint(
  marks: Marks,
  order: Int32Array,
  level: Level,
  shades: Shades,
  isSelected: Uint8Array | null,
  looks: Looks,
  paper: Rgb,
  arrows: boolean,
  areas: Areas | null,
): Paint {
  const { routes, namesake } = marks;
  const own = shades.colours.map(rgbOf);
  // `GREY` and `NO_VALUE` count from the end.
  const colours = [
    ...(shades.isRamp ? rampColours(own) : own),
    ...[looks.grey, looks.noValue].map(rgbOf),
  ];
  // Links stand back behind their discs. Streets have none to stand behind.
  const [tintInside, linkOpacity] = routes ? [0, 1] : [looks.tintInside, looks.linkOpacity];
  const [plain, inside, between] = [0, tintInside, looks.tintBetween].map((tint) =>
    colours.map((colour) => mix(colour, paper, tint)).map(([r, g, b]) => r | (g << 8) | (b << 16)),
  );
  const packed = (tinted: number[], shade: number, alpha: number) =>
    tinted[shade < 0 ? tinted.length + shade : shade] | ((255 * alpha) << 24);

  const count = marks.flow.length;
  const drawn = areas ? order.filter((disc) => areas.isSmall[namesake[disc]]) : order;
  const { ofSlice } = shades;
  const shares = (ofSlice && !areas && marks.shares) || [];
  const sliceCount = shares.reduce((sum, slices) => sum + (slices?.length ?? 0), 0);
  const discs = new Float32Array(4 * (count + sliceCount + (routes?.x.length ?? 0)));
  const discColours = new Uint32Array(count + sliceCount);
  const arcs = new Float32Array(sliceCount && 4 * (count + sliceCount));
  const opacity = new Float32Array(count);
  for (let disc = 0; disc < count; disc++) {
    const support = marks.support?.[disc] ?? Number.NaN;
    opacity[disc] = Number.isNaN(support) ? 1 : support + looks.leastOpacity * (1 - support);
    if (areas) opacity[disc] = areas.opacity[namesake[disc]];
    if (isSelected && !isSelected[disc]) opacity[disc] *= UNSELECTED_OPACITY;
    discColours[disc] = packed(plain, shades.ofDisc[disc], opacity[disc]);
    discs[4 * disc] = marks.x[disc];
    discs[4 * disc + 1] = marks.y[disc];
    discs[4 * disc + 2] = marks.isFeature?.[disc] ? -1 : Math.sqrt(marks.flow[disc]);
  }
  let [discCount, spare] = [0, count];
  for (const disc of drawn.toReversed()) {
    const slices = shares[disc];
    if (!ofSlice || !slices || marks.isFeature?.[disc]) {
      discs[4 * discCount++ + 3] = disc;
      continue;
    }
    let start = 0;
    for (const { community, share } of slices) {
      discs.copyWithin(4 * spare, 4 * disc, 4 * disc + 3);
      discColours[spare] = packed(plain, ofSlice[community], opacity[disc]);
      arcs.set([start, start + share], 4 * spare);
      start += share;
      discs[4 * discCount++ + 3] = spare++;
    }
  }
  routes?.x.forEach((x, point) => {
    discs[4 * (count + point)] = x;
    discs[4 * (count + point) + 1] = routes.y[point];
  });

  const community = linkCommunities(marks, level);
  const lineCount = routes ? stretchCount(routes, arrows) : marks.source.length;
  const links = new Float32Array(4 * lineCount);
  const linkColours = new Uint32Array(lineCount);
  // Links between communities fill the list from the front, and so lie under the others.
  let [front, back] = [0, lineCount];
  const add: AddLine = (link, from, to, flow, kind) => {
    const source = marks.source[link];
    const target = marks.target[link];
    const isInside = community[link] >= 0;
    const place = isInside ? --back : front++;
    // A selected node's links stay in sight wherever they lead.
    const isLit = isSelected && isSelected[source] !== isSelected[target];
    const alpha = linkOpacity * (isLit ? 0.6 : Math.min(opacity[source], opacity[target]));
    linkColours[place] = packed(isInside ? inside : between, shades.ofLink(link), alpha);
    links[4 * place] = from;
    links[4 * place + 1] = to;
    links[4 * place + 2] = flow;
    links[4 * place + 3] = kind;
  };
  if (routes) addRoutes(marks, routes, arrows, add);
  else addLinks(marks, arrows, add);
  return { discs, discColours, arcs, discCount, links, linkColours };
}

type AddLine = (link: number, from: number, to: number, flow: number, kind: number) => void;

function addLinks(marks: Marks, arrows: boolean, add: AddLine): void {
  const { source, target, linkFlow, linkTime, directed } = marks;
  const kind = arrows ? ARROW : directed ? SHAFT : LINE;
  for (let link = 0; link < source.length; link++) {
    add(link, source[link], target[link], linkFlow[link] * linkTime[link], kind);
  }
}

function stretchCount({ x, longest, share }: Routes, arrows: boolean): number {
  const barbs = arrows ? share.map((way) => way.filter(Boolean).length) : [0, 0];
  return x.length - longest.length + barbs[0] + barbs[1];
}

function addRoutes(marks: Marks, routes: Routes, arrows: boolean, add: AddLine): void {
  const first = marks.flow.length;
  routes.longest.forEach((longest, route) => {
    const [link, flow] = [routes.link[0][route], routeFlow(marks, routes, route)];
    for (let point = routes.start[route] + 1; point < routes.start[route + 1]; point++) {
      add(link, first + point - 1, first + point, flow, STRETCH);
    }
    for (const way of arrows ? [0, 1] : []) {
      const [from, to] = [first + longest + way, first + longest + 1 - way];
      if (routes.share[way][route]) add(link, from, to, flow, BARB);
    }
  });
}
