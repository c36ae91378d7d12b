/** What lies under the pointer, or within a lasso. */
import type { RegionMap } from "./areas";
import type { Camera } from "./camera";
import type { Marks } from "./marks";
import { routeFlow } from "./routes";
import type { Routes } from "./wire";

export type Point = [number, number];
export type Target = { disc: number } | { link: number; route?: number };

/** How many pixels a mouse and a finger may miss by. */
export const [SLACK, FINGER_SLACK] = [3, 14];

function discAt(
  marks: Marks,
  camera: Camera,
  [x, y]: Point,
  slack: number,
  test?: (disc: number) => boolean,
): number | undefined {
  let [best, nearest]: [number | undefined, number] = [undefined, 1];
  for (let disc = 0; disc < marks.x.length; disc++) {
    const dx = camera.x(marks.x[disc]) - x;
    const dy = camera.y(marks.y[disc]) - y;
    const reach = camera.radius(marks, disc) + slack;
    const away = (dx * dx + dy * dy) / (reach * reach);
    if (away < nearest && (test?.(disc) ?? true)) [best, nearest] = [disc, away];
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

/** On a two-way street, each direction has its right side. */
function routeAt(marks: Marks, routes: Routes, camera: Camera, [x, y]: Point): Target | null {
  let [best, nearest]: [Target | null, number] = [null, SLACK];
  for (let route = 0; route < routes.longest.length; route++) {
    const half = (routeFlow(marks, routes, route) * camera.widthScale) / 2;
    for (let point = routes.start[route]; point + 1 < routes.start[route + 1]; point++) {
      const fromX = x - camera.x(routes.x[point]);
      const fromY = y - camera.y(routes.y[point]);
      const spanX = (routes.x[point + 1] - routes.x[point]) * camera.zoom;
      const spanY = (routes.y[point] - routes.y[point + 1]) * camera.zoom;
      const share = (fromX * spanX + fromY * spanY) / (spanX * spanX + spanY * spanY) || 0;
      const along = Math.max(0, Math.min(1, share));
      const away = Math.hypot(fromX - along * spanX, fromY - along * spanY) - half;
      if (away >= nearest) continue;
      const way = fromY * spanX - fromX * spanY >= 0 ? 0 : 1;
      [best, nearest] = [{ link: routes.link[way][route], route }, away];
    }
  }
  return best;
}

export function targetAt(
  marks: Marks,
  camera: Camera,
  point: Point,
  slack = SLACK,
  regions: RegionMap | null = null,
): Target | null {
  if (regions) {
    const dot = discAt(marks, camera, point, slack, (d) => regions.hasDot(marks.namesake[d]));
    const disc = dot ?? marks.discOf[regions.nodeAt(camera, point) ?? -1];
    return disc === undefined ? null : { disc };
  }
  const disc = discAt(marks, camera, point, slack);
  if (disc !== undefined) return { disc };
  if (marks.routes) return routeAt(marks, marks.routes, camera, point);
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
