/** What lies under the pointer, or within a lasso. */
import type { Camera } from "./camera";
import type { Marks } from "./marks";

export type Point = [number, number];
export type Target = { disc: number } | { link: number };

const SLACK = 3;

export function discAt(marks: Marks, camera: Camera, [x, y]: Point): number | undefined {
  let [best, nearest]: [number | undefined, number] = [undefined, 1];
  for (let disc = 0; disc < marks.x.length; disc++) {
    const dx = camera.x(marks.x[disc]) - x;
    const dy = camera.y(marks.y[disc]) - y;
    const reach = camera.radius(marks, disc) + SLACK;
    const away = (dx * dx + dy * dy) / (reach * reach);
    if (away < nearest) [best, nearest] = [disc, away];
  }
  return best;
}

function linkAt(marks: Marks, camera: Camera, [x, y]: Point): number | undefined {
  let [best, nearest]: [number | undefined, number] = [undefined, SLACK];
  for (let link = 0; link < marks.source.length; link++) {
    const source = marks.source[link];
    const target = marks.target[link];
    const width = camera.linkWidth(marks, link);
    let away: number;
    if (source === target) {
      const [centreX, centreY, radius] = camera.loop(marks, source, width);
      away = Math.abs(Math.hypot(x - centreX, y - centreY) - radius);
    } else {
      const fromX = x - camera.x(marks.x[source]);
      const fromY = y - camera.y(marks.y[source]);
      const spanX = (marks.x[target] - marks.x[source]) * camera.zoom;
      const spanY = (marks.y[source] - marks.y[target]) * camera.zoom;
      const squared = spanX * spanX + spanY * spanY;
      const along = fromX * spanX + fromY * spanY;
      if (along <= 0 || along >= squared) continue;
      const toRight = (fromY * spanX - fromX * spanY) / Math.sqrt(squared);
      away = Math.abs(toRight - (marks.directed ? width / 2 + 0.5 : 0));
    }
    if (away - width / 2 < nearest) [best, nearest] = [link, away - width / 2];
  }
  return best;
}

export function targetAt(marks: Marks, camera: Camera, point: Point): Target | null {
  const disc = discAt(marks, camera, point);
  if (disc !== undefined) return { disc };
  const link = linkAt(marks, camera, point);
  return link === undefined ? null : { link };
}

export function encloses(polygon: Point[], [x, y]: Point): boolean {
  let inside = false;
  let previous = polygon[polygon.length - 1];
  for (const corner of polygon) {
    if (corner[1] > y !== previous[1] > y) {
      const share = (y - corner[1]) / (previous[1] - corner[1]);
      if (x < corner[0] + share * (previous[0] - corner[0])) inside = !inside;
    }
    previous = corner;
  }
  return inside;
}
