/** Labels on the most visited discs in view, placed so that none overlaps another. */
import type { Camera } from "./camera";
import type { Marks } from "./marks";

export const FONT_SIZE = 11.5;
const LONGEST_LABEL = 40;
/** Square pixels of the panel for each label. */
const ROOM = 22_000;
/** With no more discs than this in view, all get labels where they fit. */
const FEW_DISCS = 45;
/** Labels avoid this many of the largest discs in view. */
const CROWD = 400;
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

export interface Label {
  disc: number;
  text: string;
  /** Of its centre. */
  x: number;
  y: number;
  halfWidth: number;
  isInside: boolean;
}

interface Disc {
  disc: number;
  x: number;
  y: number;
  radius: number;
}

/** As opposed to a mere number. */
export function isName(text: string): boolean {
  return /\p{L}/u.test(text);
}

export function shortened(text: string, most = LONGEST_LABEL): string {
  const letters = [
    ...text
      .slice(0, 4 * most)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}

export function placeLabels(
  marks: Marks,
  order: Iterable<number>,
  camera: Camera,
  textOf: (disc: number) => string,
  widthOf: (text: string) => number,
  { wanted = null, margin = 1 }: { wanted?: number | null; margin?: number } = {},
): Label[] {
  const crowd: Disc[] = [];
  for (const disc of order) {
    const [x, y] = camera.point(marks, disc);
    if (camera.sees(x, y)) crowd.push({ disc, x, y, radius: camera.radius(marks, disc) });
    if (crowd.length === CROWD) break;
  }
  const areNames = crowd.slice(0, 10).some(({ disc }) => isName(textOf(disc)));
  const usual = (camera.width * camera.height) / ROOM / (areNames ? 1 : 3);
  // In the picture of a whole network, and among streets, nodes' numbers are only clutter.
  const isClutter = !areNames && !marks.modules.length && (marks.routes || camera.transform.k <= 1);
  const share = isClutter ? 0 : Math.min(2, camera.transform.k);
  const most = wanted ?? (crowd.length <= FEW_DISCS ? FEW_DISCS : usual * share);
  const measured = (discs: Disc[]) =>
    discs
      .map((disc) => ({ ...disc, text: shortened(textOf(disc.disc)) }))
      .filter(({ text }) => text)
      .map((disc) => ({ ...disc, halfWidth: widthOf(disc.text) / 2 + 1.5 }));
  const fits = ({ halfWidth, radius }: Disc & { halfWidth: number }) => halfWidth < radius;
  let candidates = measured(crowd.slice(0, Math.ceil(1.5 * most)));
  const isInside = candidates.length > 0 && candidates.every(fits);
  // Inside their discs, labels take no room from anything else.
  if (isInside)
    candidates = measured(crowd)
      .filter(fits)
      .slice(0, wanted ?? undefined);

  const placed: Label[] = [];
  const halfHeight = FONT_SIZE / 2 + 1.5;
  for (const { disc, text, x, y, radius, halfWidth } of candidates) {
    let best: Label | undefined;
    // A label mustn't hide much more than it names.
    let leastHidden = placed.length < 3 || crowd.length <= FEW_DISCS ? Infinity : 1.5 * radius ** 2;
    for (const [across, down] of isInside ? [[0, 0]] : SIDES) {
      const gap = radius / (Math.hypot(across, down) || 1) + margin;
      const label = { disc, text, halfWidth, isInside, x, y };
      label.x += across * (gap + halfWidth);
      label.y += down * (gap + halfHeight);
      const meets = (other: { x: number; y: number }, wide: number, high: number) =>
        Math.abs(other.x - label.x) < halfWidth + wide &&
        Math.abs(other.y - label.y) < halfHeight + high;
      const isFree =
        camera.sees(label.x - halfWidth, label.y - halfHeight) &&
        camera.sees(label.x + halfWidth, label.y + halfHeight) &&
        !placed.some((other) => meets(other, other.halfWidth, halfHeight));
      if (!isFree) continue;
      const covered = isInside ? [] : crowd.filter((d) => meets(d, 0.6 * d.radius, 0.6 * d.radius));
      const hidden = covered.reduce((sum, disc) => sum + disc.radius ** 2, 0);
      if (hidden < leastHidden) [best, leastHidden] = [label, hidden];
    }
    if (best && placed.push(best) >= most && !isInside) break;
  }
  return placed;
}
