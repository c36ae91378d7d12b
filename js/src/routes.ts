/** Links that follow lines of their own, as streets do. */
import type { Marks } from "./marks";
import type { Point } from "./picking";
import type { Routes } from "./wire";

/** The flow along a route at Markov time 1, both ways. */
export function routeFlow({ linkFlow, linkTime }: Marks, { link, share }: Routes, route: number) {
  const [along, against] = [link[0][route], link[1][route]];
  return (
    share[0][route] * linkFlow[along] * linkTime[along] +
    share[1][route] * linkFlow[against] * linkTime[against]
  );
}

const mainRoutes = new WeakMap<Routes, Int32Array>();

/** For each link, the one of its parallel routes that has most of its flow. */
function mainRoutesOf(routes: Routes, linkCount: number): Int32Array {
  const known = mainRoutes.get(routes);
  if (known) return known;
  const [main, most] = [new Int32Array(linkCount), new Float32Array(linkCount)];
  for (const way of [0, 1]) {
    routes.link[way].forEach((link, route) => {
      const share = routes.share[way][route];
      if (share > most[link]) [main[link], most[link]] = [route, share];
    });
  }
  mainRoutes.set(routes, main);
  return main;
}

export function pointsOf({ x, y, start }: Routes, route: number): Point[] {
  const first = start[route];
  return Array.from({ length: start[route + 1] - first }, (_, i) => [x[first + i], y[first + i]]);
}

/** The way along a link from one of its ends. Routes run from the lower node to the higher. */
export function course(marks: Marks, routes: Routes, link: number, from: number): Point[] {
  const points = pointsOf(routes, mainRoutesOf(routes, marks.source.length)[link]);
  return from > Math.min(marks.source[link], marks.target[link]) ? points.reverse() : points;
}

/** The link by which a walker gets from one node to another, or -1. Sources are sorted. */
export function linkBetween({ source, target, directed }: Marks, from: number, to: number): number {
  const find = (start: number, end: number) => {
    for (let link = source.indexOf(start); source[link] === start; link++) {
      if (target[link] === end) return link;
    }
    return -1;
  };
  return Math.max(find(from, to), directed ? -1 : find(to, from));
}

/** The point at a share of a line's length. */
export function pointAlong(points: Point[], share: number): Point {
  const lengths = points
    .slice(1)
    .map(([x, y], i) => Math.hypot(x - points[i][0], y - points[i][1]));
  let left = share * lengths.reduce((sum, length) => sum + length, 0);
  let step = 0;
  while (step < lengths.length - 1 && left > lengths[step]) left -= lengths[step++];
  const [[x, y], [endX, endY]] = points.slice(step);
  const part = left / lengths[step] || 0;
  return [x + part * (endX - x), y + part * (endY - y)];
}
