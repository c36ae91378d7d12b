/** Nodes as regions on a map. They are drawn in 2D, which fills any polygon. */
import type { Camera } from "./camera";
import type { Marks } from "./marks";
import { mix, rgbOf } from "./paint";
import type { Point } from "./picking";
import { ownNodes, sceneNodes } from "./steps";
import type { Theme } from "./theme";
import type { Areas, Lines, Looks, Network } from "./wire";

function trace(path: Path2D, { x, y, start }: Lines, line: number): Path2D {
  path.moveTo(x[start[line]], y[start[line]]);
  for (let point = start[line] + 1; point < start[line + 1]; point++) {
    path.lineTo(x[point], y[point]);
  }
  return path;
}

export class RegionMap {
  /** By the scene's node, in its coordinates. All that are only background are under -1. */
  private readonly outlines = new Map<number, Path2D>();
  private readonly borders: Path2D[];
  private readonly probe = new OffscreenCanvas(1, 1).getContext("2d");

  constructor(
    private readonly areas: Areas,
    private readonly looks: Looks,
    /** The one on show, whose nodes the methods take and return. */
    private readonly network: () => Network,
  ) {
    const { rings, borders, separation } = areas;
    areas.node.forEach((node, ring) => {
      this.outlines.set(node, trace(this.outlines.get(node) ?? new Path2D(), rings, ring));
    });
    this.borders = borders ? Array.from(separation, (_, i) => trace(new Path2D(), borders, i)) : [];
  }

  /** Fill each region with its disc's colour. Without colours, all are the background. */
  draw(
    context: CanvasRenderingContext2D,
    camera: Camera,
    theme: Theme,
    marks: Marks,
    colours: Uint32Array | null,
  ): void {
    const { areas, looks } = this;
    const background = `rgb(${mix(theme.paperRgb, rgbOf(looks.noData), looks.noDataShare)})`;
    const pixel = context.canvas.width / camera.width;
    context.save();
    context.fillStyle = theme.paper;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.scale(pixel, pixel);
    camera.enter(context);
    Object.assign(context, { lineWidth: looks.outline / camera.zoom, lineJoin: "round" });
    for (const [node, outline] of this.outlines) {
      const colour = colours?.[marks.discOf[this.own(node) ?? -1]];
      const alpha = colour === undefined ? 255 : colour >>> 24;
      context.fillStyle =
        colour === undefined
          ? background
          : `rgba(${colour & 255},${(colour >> 8) & 255},${(colour >> 16) & 255},${alpha / 255})`;
      context.fill(outline);
      // Where borders mean something, solid regions are outlined in their own colour, so that no
      // seam looks like one.
      context.strokeStyle = areas.borders ? context.fillStyle : `${theme.paper}99`;
      if (!areas.borders || alpha === 255) context.stroke(outline);
    }
    context.strokeStyle = theme.paper;
    for (const [border, line] of colours ? this.borders.entries() : []) {
      context.globalAlpha = areas.separation[border];
      context.lineWidth = (looks.border * areas.separation[border]) / camera.zoom;
      context.stroke(line);
    }
    context.restore();
  }

  hasDot(node: number): boolean {
    return this.areas.isSmall[sceneNodes(this.network(), [node])[0]] === 1;
  }

  outlineOf(node: number): Path2D | undefined {
    return this.outlines.get(sceneNodes(this.network(), [node])[0]);
  }

  nodeAt(camera: Camera, [x, y]: Point): number | undefined {
    const [across, up] = [(x - camera.x(0)) / camera.zoom, (camera.y(0) - y) / camera.zoom];
    for (const [node, outline] of this.outlines) {
      if (node >= 0 && this.probe?.isPointInPath(outline, across, up)) return this.own(node);
    }
  }

  private own(node: number): number | undefined {
    return ownNodes(this.network(), [node])[0];
  }
}
