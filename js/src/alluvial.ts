/** A track's alluvial diagram. A click picks a step, and on a block also its nodes. */
import { h, setText, showTooltip } from "./dom";
import { shortened } from "./labels";
import { range } from "./marks";
import { memo } from "./memo";
import type { Point } from "./picking";
import type { Store } from "./store";
import { FONT, type Theme } from "./theme";
import { type Way, wayOf, wayText } from "./way";
import type { Diagram } from "./wire";
import { counted, percent } from "./words";

/** In pixels. */
const [ABOVE, BELOW, BLOCK_WIDTH, PAD, LINE] = [8, 24, 14, 4, 11];
const LONGEST_NAME = 26;
const HINT = "Click a step to see its network, or a node to see its way.";

export class Alluvial {
  readonly canvas = h("canvas", { role: "img", "aria-label": "Alluvial diagram" });
  private readonly tooltip = h("div", { class: "tooltip", role: "tooltip", hidden: "" });
  private readonly caption = h("p", { class: "way", "aria-live": "polite" });
  readonly element = h("div", { class: "alluvial" }, this.canvas, this.tooltip, this.caption);
  private readonly context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private readonly way = memo(wayOf);
  /** It is drawn again when any of the arguments changes. */
  private readonly drawn = memo((way: Way, theme: Theme, ..._causes: unknown[]) =>
    this.paint(way, theme),
  );
  private page = { left: 0, spacing: 1, half: 0, scale: 1 };

  constructor(
    private readonly store: Store,
    private readonly diagram: Diagram,
  ) {
    this.canvas.addEventListener("pointermove", (event) => this.hover(event));
    this.canvas.addEventListener("pointerleave", () => {
      this.tooltip.hidden = true;
    });
    this.canvas.addEventListener("click", (event) => {
      const { at, block } = this.under(event);
      store.set("_stop", at);
      if (block >= 0) store.select(this.nodesIn(at, block), event.shiftKey);
    });
  }

  draw(theme: Theme): void {
    const { store, diagram, canvas } = this;
    const selected = store.get("_selected");
    const way = this.way(store.whole, diagram, store.frames, selected);
    const name = shortened(store.allTexts.labels[selected[0]] ?? "");
    const hasOneWay = way.communities.every(({ size }) => size <= 1);
    const texts = hasOneWay ? [HINT, `${name}: ${wayText(way, diagram, store.frames)}`] : [];
    setText(
      this.caption,
      texts[selected.length] ?? `The ways of ${counted(selected.length, "node")}`,
    );
    if (!canvas.clientWidth) return;
    this.drawn(way, theme, store.get("_stop"), canvas.clientWidth, devicePixelRatio);
  }

  private paint(way: Way, theme: Theme): void {
    const { canvas, context, diagram } = this;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, {
      font: `${LINE}px ${FONT}`,
      textBaseline: "middle",
      lineJoin: "round",
    });
    const last = diagram.columns.length - 1;
    const [left, right] = [0, last].map((at) => {
      const longest = Math.max(...diagram.columns[at].names.map((name) => this.lengthOf(name)));
      return Math.min(longest + BLOCK_WIDTH / 2 + 3 * PAD, width / 4);
    });
    const spacing = (width - left - right) / Math.max(last, 1);
    const half = Math.min(BLOCK_WIDTH, 0.35 * spacing) / 2;
    const scale = (height - ABOVE - BELOW) / diagram.height;
    this.page = { left: last ? left : width / 2, spacing, half, scale };

    const room = Math.min(half + 6, spacing / 2);
    Object.assign(context, { fillStyle: theme.ink, globalAlpha: 0.14 });
    context.fillRect(this.x(this.store.get("_stop")) - room, 2, 2 * room, height - BELOW + 3);
    this.paintShapes(this.store.get("_selected").length ? 0.4 : 1);
    this.paintWay(way, theme);
    this.paintNames(theme);
    this.paintTitles(height - BELOW / 2 + 3);
  }

  private paintShapes(ribbonStrength: number): void {
    const { context, diagram } = this;
    const { half, scale } = this.page;
    const { palette } = this.store.whole.looks;
    context.globalAlpha = diagram.ribbonOpacity * ribbonStrength;
    for (const [at, { top, height, colour }] of diagram.ribbons.entries()) {
      const [x0, x1] = [this.x(at) + half, this.x(at + 1) - half];
      for (const [ribbon, place] of colour.entries()) {
        const [y0, y1] = top.map((end) => this.y(end[ribbon]));
        const [below0, below1] = [y0 + scale * height[0][ribbon], y1 + scale * height[1][ribbon]];
        context.beginPath();
        this.curve([x0, y0], [x1, y1]);
        this.curve([x1, below1], [x0, below0]);
        context.fillStyle = palette[place];
        context.fill();
      }
    }
    context.globalAlpha = 1;
    for (const [at, { top, height, colour }] of diagram.columns.entries()) {
      for (const [block, place] of colour.entries()) {
        context.fillStyle = palette[place];
        context.fillRect(this.x(at) - half, this.y(top[block]), 2 * half, scale * height[block]);
      }
    }
  }

  private paintWay({ communities, moves }: Way, { ink, paper }: Theme): void {
    const { context } = this;
    Object.assign(context, { strokeStyle: ink, fillStyle: paper, globalAlpha: 0.8 });
    for (const { at, from, to, share } of moves) {
      context.lineWidth = 0.3 + 2.7 * share;
      context.beginPath();
      this.curve(this.middle(at, from), this.middle(at + 1, to));
      context.stroke();
    }
    Object.assign(context, { lineWidth: 1.5, globalAlpha: 1 });
    for (const [at, ofNode] of communities.entries()) {
      for (const block of new Set(
        [...ofNode.values()].map((c) => this.diagram.columns[at].block[c]),
      )) {
        context.beginPath();
        context.arc(
          ...this.middle(at, block),
          Math.min(3.5, this.page.spacing / 3),
          0,
          2 * Math.PI,
        );
        context.fill();
        context.stroke();
      }
    }
  }

  /** By the rule of plotting/alluvial.py, in this page's measures. */
  private paintNames({ ink, paper }: Theme): void {
    const { context, diagram } = this;
    const { half } = this.page;
    const last = diagram.columns.length - 1;
    const placed: { x: number; y: number; end: number }[] = [];
    Object.assign(context, { fillStyle: ink, strokeStyle: `${paper}b0`, lineWidth: 2.5 });
    for (const [at, block] of diagram.naming) {
      const { names } = diagram.columns[at];
      const [length, [centre, y]] = [this.lengthOf(names[block]), this.middle(at, block)];
      const x = at === 0 && last ? centre - half - PAD - length : centre + half + PAD;
      const end = x + length + 2 * PAD;
      if (at > 0 && at < last && end > this.x(last)) continue;
      if (placed.some((box) => Math.abs(box.y - y) < LINE && box.x < end && x < box.end)) continue;
      placed.push({ x, y, end });
      context.strokeText(shortened(names[block], LONGEST_NAME), x, y);
      context.fillText(shortened(names[block], LONGEST_NAME), x, y);
    }
  }

  private paintTitles(y: number): void {
    const { context, diagram } = this;
    const longest = Math.max(...diagram.columns.map(({ title }) => this.lengthOf(title)));
    const every = Math.ceil((longest + 3 * PAD) / this.page.spacing);
    context.textAlign = "center";
    for (const [at, { title }] of diagram.columns.entries()) {
      if (at % every === 0) context.fillText(shortened(title, LONGEST_NAME), this.x(at), y);
    }
  }

  private hover(event: PointerEvent): void {
    const { at, block } = this.under(event);
    this.tooltip.hidden = block < 0;
    if (block < 0) return;
    const { names, title, height, number } = this.diagram.columns[at];
    const facts: [string, string][] = [
      [this.diagram.axis || "step", shortened(title)],
      ["flow", percent(height[block])],
      ["nodes", this.nodesIn(at, block).length.toLocaleString("en")],
    ];
    if (number[block] >= 0) facts.unshift(["community", `${number[block]}`]);
    const room: Point = [this.canvas.clientWidth, this.canvas.clientHeight];
    showTooltip(
      this.tooltip,
      shortened(names[block], 120),
      facts,
      [event.offsetX, event.offsetY],
      room,
    );
  }

  /** The nearest column, and the block there under the pointer, or -1. */
  private under({ offsetX, offsetY }: MouseEvent): { at: number; block: number } {
    const { left, spacing, half, scale } = this.page;
    const { columns } = this.diagram;
    const at = Math.max(0, Math.min(Math.round((offsetX - left) / spacing), columns.length - 1));
    const { top, height } = columns[at];
    const block = height.findIndex(
      (size, b) =>
        size > 0 && Math.abs(offsetY - this.y(top[b] + size / 2)) <= (scale * size) / 2 + 1,
    );
    return { at, block: Math.abs(offsetX - this.x(at)) <= half + 1 ? block : -1 };
  }

  private nodesIn(at: number, block: number): number[] {
    const [{ community }] = this.store.frames[at].levels;
    const isIn = (node: number) => this.diagram.columns[at].block[community[node]] === block;
    return Array.from(range(community.length).filter(isIn));
  }

  private curve([x0, y0]: Point, [x1, y1]: Point): void {
    this.context.lineTo(x0, y0);
    this.context.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
  }

  private middle(at: number, block: number): Point {
    const { top, height } = this.diagram.columns[at];
    return [this.x(at), this.y(top[block] + height[block] / 2)];
  }

  private lengthOf(name: string): number {
    return this.context.measureText(shortened(name, LONGEST_NAME)).width;
  }

  private x(at: number): number {
    return this.page.left + at * this.page.spacing;
  }

  private y(share: number): number {
    return ABOVE + share * this.page.scale;
  }
}
