/** What is drawn over the marks: labels, highlights, walkers and the lasso. */
import type { RegionMap } from "./areas";
import type { Camera } from "./camera";
import { FONT_SIZE, type Label } from "./labels";
import type { Marks } from "./marks";
import type { Point, Target } from "./picking";
import { course, linkBetween, pointAlong, pointsOf, routeFlow } from "./routes";
import { FONT, type Theme } from "./theme";
import { JUMP, type Walker } from "./walkers";

const TRAIL_STEPS = 12;
const MOST_RINGS = 300;

export const LABEL_FONT = `${FONT_SIZE}px ${FONT}`;

export class Overlay {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly marks: Marks,
    private readonly camera: Camera,
    private readonly theme: Theme,
    private readonly regions: RegionMap | null,
  ) {
    context.reset();
    const pixel = context.canvas.width / camera.width;
    context.scale(pixel, pixel);
    Object.assign(context, { font: LABEL_FONT, textBaseline: "middle", lineJoin: "round" });
  }

  labels(labels: Label[]): void {
    const { context, theme } = this;
    context.textAlign = "center";
    for (const { text, x, y, isInside } of labels) {
      context.lineWidth = isInside ? 1.5 : 3;
      context.strokeStyle = isInside ? "#00000050" : `${theme.paper}d9`;
      context.fillStyle = isInside ? "#ffffff" : theme.ink;
      context.strokeText(text, x, y + 0.5);
      context.fillText(text, x, y + 0.5);
    }
  }

  selection(discs: number[]): void {
    if (discs.length <= MOST_RINGS) for (const disc of discs) this.ring(disc, 0.5, 1.5);
  }

  hovered(target: Target): void {
    const { marks, camera } = this;
    if ("disc" in target) {
      this.ring(target.disc, 1.5, 2);
      return;
    }
    if (marks.routes && target.route !== undefined) {
      const width = routeFlow(marks, marks.routes, target.route) * camera.widthScale;
      this.route(pointsOf(marks.routes, target.route), Math.max(width, 1.5), 0.55);
      return;
    }
    const width = camera.linkWidth(marks, target.link);
    const [source, end] = [marks.source[target.link], marks.target[target.link]];
    this.line(source, end, Math.max(width, 1.5), 0.55, marks.directed ? width / 2 : 0);
  }

  trail(nodes: number[]): void {
    const { marks } = this;
    const discs = nodes
      .slice(-TRAIL_STEPS - 1)
      .map((node) => marks.discOf[node])
      .filter((disc) => disc >= 0);
    for (let step = 1; step < discs.length; step++) {
      const age = discs.length - 1 - step;
      const [width, alpha] = age ? [2.5, 0.5 * 0.8 ** age] : [4.5, 0.9];
      const [from, to] = [discs[step - 1], discs[step]];
      const link = marks.routes ? linkBetween(marks, from, to) : -1;
      if (marks.routes && link >= 0)
        this.route(course(marks, marks.routes, link, from), width, alpha);
      else this.line(from, to, width, alpha);
    }
    if (discs.length) this.ring(discs[discs.length - 1], 2.5, 3);
  }

  /** Those that jump are hollow. */
  walkers(walkers: Walker[]): void {
    const { ink, paper } = this.theme;
    const radius = walkers.length > 100 ? 2.2 : 3.2;
    this.dots(
      walkers.filter(({ link }) => link !== JUMP),
      radius,
      ink,
      paper,
    );
    this.dots(
      walkers.filter(({ link }) => link === JUMP),
      radius - 1,
      paper,
      ink,
    );
  }

  private dots(walkers: Walker[], radius: number, fillStyle: string, strokeStyle: string): void {
    const { context, marks, camera } = this;
    context.beginPath();
    for (const { from, to, link, progress } of walkers) {
      const way =
        marks.routes && link !== JUMP
          ? course(marks, marks.routes, link, from)
          : [from, to].map(
              (node): Point => [marks.x[marks.discOf[node]], marks.y[marks.discOf[node]]],
            );
      const [across, up] = pointAlong(way, progress);
      const [x, y] = [camera.x(across), camera.y(up)];
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    Object.assign(context, { lineWidth: 2, strokeStyle, fillStyle });
    context.stroke();
    context.fill();
  }

  lasso(corners: Point[]): void {
    const { context, theme } = this;
    context.beginPath();
    for (const [x, y] of corners) context.lineTo(x, y);
    context.closePath();
    Object.assign(context, { lineWidth: 1, strokeStyle: theme.ink, fillStyle: `${theme.ink}14` });
    context.setLineDash([4, 3]);
    context.fill();
    context.stroke();
    context.setLineDash([]);
  }

  /** Around a disc, or along its region's outline. */
  private ring(disc: number, gap: number, width: number): void {
    const { context, marks, camera, regions } = this;
    const node = marks.namesake[disc];
    const outline = regions?.hasDot(node) ? undefined : regions?.outlineOf(node);
    context.save();
    Object.assign(context, { lineWidth: width, strokeStyle: this.theme.ink });
    if (outline) {
      camera.enter(context);
      context.lineWidth = width / camera.zoom;
      context.stroke(outline);
    } else {
      const radius = Math.max(camera.radius(marks, disc), marks.routes ? 3 : 0) + gap;
      context.beginPath();
      context.arc(...camera.point(marks, disc), radius, 0, 2 * Math.PI);
      context.stroke();
    }
    context.restore();
  }

  private route(points: Point[], width: number, alpha: number): void {
    const { context, camera } = this;
    context.save();
    context.beginPath();
    for (const [x, y] of points) context.lineTo(camera.x(x), camera.y(y));
    Object.assign(context, { lineWidth: width, strokeStyle: this.theme.ink, globalAlpha: alpha });
    context.stroke();
    context.restore();
  }

  /** From the edge of one disc to that of the other. */
  private line(source: number, target: number, width: number, alpha: number, toRight = 0): void {
    const { context, marks, camera } = this;
    context.save();
    context.beginPath();
    if (source === target) {
      context.arc(...camera.loop(marks, source, width), 0, 2 * Math.PI);
    } else {
      const [[x, y], [endX, endY]] = [camera.point(marks, source), camera.point(marks, target)];
      context.translate(x, y);
      context.rotate(Math.atan2(endY - y, endX - x));
      context.moveTo(camera.radius(marks, source), toRight);
      context.lineTo(Math.hypot(endX - x, endY - y) - camera.radius(marks, target), toRight);
    }
    Object.assign(context, { lineWidth: width, strokeStyle: this.theme.ink, globalAlpha: alpha });
    context.stroke();
    context.restore();
  }
}
