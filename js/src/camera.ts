import type { Marks } from "./marks";
import type { Scale, Scene } from "./wire";

export interface Transform {
  k: number;
  x: number;
  y: number;
}

/** Marks grow quickly with the zoom until a usual disc has this radius, and slowly after that. */
const COMFORTABLE_RADIUS = 4;

/** From the scene's coordinates and flows to CSS pixels in a panel. */
export class Camera {
  readonly zoom: number;
  /** How much larger marks are than when the whole network is in view. */
  readonly growth: number;
  readonly radiusScale: number;
  readonly leastRadius: number;
  readonly widthScale: number;

  constructor(
    scene: Pick<Scene, "size">,
    scale: Scale,
    discCount: number,
    readonly markovTime: number,
    readonly width: number,
    readonly height: number,
    readonly transform: Transform,
  ) {
    const fit = Math.min(width / scene.size[0], height / scene.size[1]);
    const usualRadius = (fit * scale.radius) / Math.sqrt(discCount || 1);
    const quick = transform.k ** 0.8;
    const comfortable = Math.max(1, COMFORTABLE_RADIUS / usualRadius);
    this.zoom = fit * transform.k;
    this.growth = Math.min(quick, comfortable * (quick / comfortable) ** 0.25);
    this.radiusScale = fit * this.growth * scale.radius;
    this.leastRadius = Math.min(fit * this.growth * scale.leastRadius, 3 + scale.leastRadius);
    this.widthScale = fit * this.growth * scale.width * markovTime;
  }

  x(x: number): number {
    return this.transform.x + (this.transform.k * this.width) / 2 + x * this.zoom;
  }

  y(y: number): number {
    return this.transform.y + (this.transform.k * this.height) / 2 - y * this.zoom;
  }

  /** Let a context that draws in CSS pixels take the scene's coordinates. */
  enter(context: CanvasRenderingContext2D): void {
    context.transform(this.zoom, 0, 0, -this.zoom, this.x(0), this.y(0));
  }

  point(marks: Marks, disc: number): [number, number] {
    return [this.x(marks.x[disc]), this.y(marks.y[disc])];
  }

  radius(marks: Marks, disc: number): number {
    return Math.max(Math.sqrt(marks.flow[disc]) * this.radiusScale, this.leastRadius);
  }

  linkWidth(marks: Marks, link: number): number {
    return marks.linkFlow[link] * marks.linkTime[link] * this.widthScale;
  }

  /** The centre and radius of a self-loop's ring, as the vertex shader places it. */
  loop(marks: Marks, disc: number, width: number): [number, number, number] {
    const radius = 0.6 * this.radius(marks, disc) + width / 2 + 1.5;
    const away = Math.SQRT1_2 * (this.radius(marks, disc) + 0.4 * radius);
    return [this.x(marks.x[disc]) + away, this.y(marks.y[disc]) - away, radius];
  }

  sees(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  /** The transform that centres these nodes, and has them fill half the panel within a limit. */
  framing(scene: Pick<Scene, "x" | "y">, nodes: number[], mostZoom: number): Transform {
    const [xs, ys] = [scene.x, scene.y].map((all) =>
      Float32Array.from(nodes, (n) => all[n]).sort(),
    );
    const [left, right, bottom, top] = [xs[0], xs[xs.length - 1], ys[0], ys[ys.length - 1]];
    const fit = this.zoom / this.transform.k;
    const filling = Math.min(this.width / (right - left), this.height / (top - bottom)) / fit;
    const k = Math.max(1, Math.min(0.6 * filling, mostZoom));
    return {
      k,
      x: this.width / 2 - k * (this.width / 2 + (fit * (left + right)) / 2),
      y: this.height / 2 - k * (this.height / 2 - (fit * (bottom + top)) / 2),
    };
  }
}
