/** One result's picture, with its heading, tooltip and legend. */
import { RegionMap } from "./areas";
import { Camera, type Transform } from "./camera";
import { communityChips } from "./chips";
import { h, setText, showTooltip } from "./dom";
import { Renderer } from "./gl";
import { type Label, placeLabels, shortened } from "./labels";
import {
  byFallingFlow,
  type Marks,
  moduleKey,
  moduleMarks,
  nodeMarks,
  nodesOf,
  without,
} from "./marks";
import { memo } from "./memo";
import { Opened } from "./opened";
import { LABEL_FONT, Overlay } from "./overlay";
import { type Paint, paint, selectedDiscs } from "./paint";
import { type Point, SLACK, type Target, targetAt } from "./picking";
import { physicalMarks, withShares } from "./pies";
import { shadesOf, type TimeRange } from "./shades";
import type { Shown, Store } from "./store";
import type { Theme } from "./theme";
import { Walkers } from "./walkers";
import type { Level, Network, Scale } from "./wire";
import { details, discName, number, outcome, setting } from "./words";

/** With more marks than this, a gesture moves the last picture and a new one follows at rest. */
const MANY_MARKS = 60_000;
const REST_MS = 150;
/** The room that labels leave for the ring at the end of a trail. */
const WALKER_RING = 3;
/** Streets stay thin under a zoom, as if their discs had this many times their area. */
const STREET_SLIMNESS = 16;

export class Panel {
  readonly picture = h("canvas");
  readonly overlay = h("canvas");
  readonly title = h("span", { class: "title" });
  readonly status = h("span", { class: "status", role: "status" });
  readonly hint = h("div", { class: "hint" });
  private readonly tooltip = h("div", { class: "tooltip", role: "tooltip", hidden: "" });
  private readonly chips = h("div", { class: "chips", role: "group", "aria-label": "Communities" });
  readonly stage = h(
    "div",
    {
      class: "stage",
      tabindex: 0,
      role: "application",
      "aria-label": "Flow map. Arrows pan, plus and minus zoom, 0 fits, Escape deselects.",
    },
    ...[this.picture, this.overlay, this.hint, this.tooltip],
  );
  readonly element = h(
    "section",
    {},
    h("header", {}, this.title, this.status),
    this.stage,
    this.chips,
  );

  pointer: Point | null = null;
  /** How many pixels the pointer may miss a disc by. */
  slack = SLACK;
  lasso: Point[] = [];
  /** What the last frame was drawn from. */
  view?: { shown: Shown; marks: Marks; camera: Camera; theme: Theme; paint: Paint };

  private readonly renderer = new Renderer();
  private readonly context = this.overlay.getContext("2d") as CanvasRenderingContext2D;
  private readonly opened = new Opened();
  private readonly regions: RegionMap | null;
  private drawn?: { paint: Paint; camera: Camera };
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly nodeMarks = memo(nodeMarks);
  private readonly moduleMarks = memo(moduleMarks);
  private readonly physicalMarks = memo(physicalMarks);
  private readonly withShares = memo(withShares);
  private readonly without = memo(without);
  private readonly shades = memo(shadesOf);
  private readonly thinned = memo((scale: Scale, by: number) => ({
    ...scale,
    width: by * scale.width,
  }));
  private readonly order = memo(byFallingFlow);
  private readonly isSelected = memo(selectedDiscs);
  private readonly paint = memo(paint);
  private readonly target = memo(targetAt);
  private readonly timeRange = memo((low: number, high: number): TimeRange => [low, high]);
  private readonly camera = memo(
    (
      scale: Scale,
      count: number,
      time: number,
      width: number,
      height: number,
      transform: Transform,
    ) => new Camera(this.store.scene, scale, count, time, width, height, transform),
  );
  private readonly walkers = memo(
    (network: Network) => new Walkers(network, Math.min(300, 6 + network.nodeFlow.length / 3)),
  );
  private readonly showChips = memo(
    (level: Level, flow: Float32Array, labels: string[], hasColours: boolean) =>
      this.chips.replaceChildren(...communityChips(this.store, level, flow, labels, hasColours)),
  );
  private readonly ringed = memo((marks: Marks, selected: number[]) => [
    ...new Set(selected.map((node) => marks.discOf[node]).filter((disc) => disc >= 0)),
  ]);
  private readonly labels = memo(
    (
      marks: Marks,
      camera: Camera,
      labels: string[],
      isSelected: Uint8Array | null,
      walker: number,
      most: number | null,
    ): Label[] => {
      const order = this.order(marks.flow);
      const shown = this.store.shown(this.index);
      this.context.font = LABEL_FONT;
      const placed = (rank?: (disc: number) => number) =>
        placeLabels(
          marks,
          rank ? order.toSorted((a, b) => rank(b) - rank(a)) : order,
          camera,
          (disc) => discName(marks, disc, labels, shown),
          (text) => this.context.measureText(text).width,
          { wanted: most, margin: walker < 0 ? 1 : WALKER_RING },
        );
      const usual = placed(isSelected ? (disc) => isSelected[disc] : undefined);
      // The walker's node has a label, but the others move for it only if they must.
      const isLabelled = walker < 0 || usual.some(({ disc }) => disc === walker);
      return isLabelled ? usual : placed((disc) => Number(disc === walker));
    },
  );

  constructor(
    private readonly store: Store,
    private readonly index: number,
  ) {
    const { areas, looks } = store.whole;
    this.regions = areas && new RegionMap(areas, looks, () => store.shown(index).network);
  }

  /** Bring the text up to date. This needs no WebGL. */
  describe(): void {
    const { store } = this;
    const shown = store.shown(this.index);
    const { frame, markovTime, scoredAt, depth, network, title, layer } = shown;
    const isStale = !store.isSearching && markovTime !== scoredAt;
    setText(this.title, title ?? (layer === null ? "" : `${shortened(layer)}: `) + setting(shown));
    setText(this.status, (isStale ? `Found at time ${number(scoredAt)}: ` : "") + outcome(shown));
    this.status.ariaBusy = `${store.isSearching}`;
    this.chips.hidden = !store.get("controls");
    const hasColours = store.get("colour_by") === "community";
    this.showChips(frame.levels[depth], network.nodeFlow, store.texts.labels, hasColours);
  }

  draw(transform: Transform, theme: Theme, times: TimeRange | null, walked: number): void {
    const { store, stage } = this;
    const { scene } = store;
    const [width, height] = [stage.clientWidth, stage.clientHeight];
    if (!width || !height) return;
    const shown = store.shown(this.index);
    const level = shown.frame.levels[shown.depth];
    const marks = this.marksOf(shown);
    const scales = (shown.layer !== null && scene.layers) || scene;
    const [scale, count] = store.get("modules")
      ? [scales.mapScale, level.colour.length]
      : [scales.nodeScale, marks.flow.length / (marks.routes ? STREET_SLIMNESS : 1)];
    const thinned = this.thinned(scale, store.thinning);
    const camera = this.camera(thinned, count, shown.markovTime, width, height, transform);

    const isSelected = this.isSelected(marks, store.selected);
    const range = times && this.timeRange(times[0] / shown.markovTime, times[1] / shown.markovTime);
    const paint = this.paint(
      marks,
      this.order(marks.flow),
      level,
      this.shades(marks, shown.network.nodeFlow, level, scene.looks, range, store.shownValues),
      isSelected,
      scene.looks,
      theme.paperRgb,
      marks.directed && (store.get("arrows") ?? !marks.routes),
      this.nodeRegions && scene.areas,
    );
    this.view = { shown, marks, camera, theme, paint };
    this.drawMarks();

    const walker = marks.discOf[store.trail.at(-1) ?? -1] ?? -1;
    const labels = store.get("_labels").shown
      ? this.labels(marks, camera, store.texts.labels, isSelected, walker, store.get("max_labels"))
      : [];
    const overlay = new Overlay(this.context, marks, camera, theme, this.nodeRegions);
    const target = this.pointer && this.targetAt(this.pointer);
    overlay.selection(this.ringed(marks, store.selected));
    overlay.trail(store.trail);
    if (target) overlay.hovered(target);
    if (store.get("walkers")) {
      const walkers = this.walkers(shown.network);
      walkers.advance(walked, shown.times.link, shown.markovTime);
      overlay.walkers(walkers.walkers);
    }
    overlay.labels(labels);
    if (this.lasso.length) overlay.lasso(this.lasso);
    this.showTooltip(target);
  }

  targetAt(point: Point): Target | null {
    const { view, slack, nodeRegions } = this;
    return view ? this.target(view.marks, view.camera, point, slack, nodeRegions) : null;
  }

  /** Open the modules among these discs, and return their nodes. */
  open(test: (disc: number) => boolean): number[] {
    const marks = this.view?.marks;
    if (!marks) return [];
    const keys = marks.modules.flatMap((module, disc) =>
      module && test(disc) ? [moduleKey(module.depth, module.community)] : [],
    );
    this.opened.open(this.tree, keys);
    this.store.changed();
    return nodesOf(marks, (disc) => marks.modules[disc] !== undefined && test(disc));
  }

  /** Open all the modules around these nodes. */
  reveal(nodes: number[]): void {
    this.opened.reveal(this.tree, nodes);
    this.store.changed();
  }

  /** Close the innermost open module around each of these nodes, or all modules. */
  close(nodes?: number[]): void {
    if (nodes) this.opened.close(this.tree, nodes);
    else this.opened.closeAll();
    this.store.changed();
  }

  release(): void {
    clearTimeout(this.restTimer);
    this.renderer.release();
  }

  private get tree() {
    const { frame, depth, network } = this.store.shown(this.index);
    return { levels: frame.levels, depth, node: network.node };
  }

  /** Under a map of modules, regions are only the background. */
  private get nodeRegions(): RegionMap | null {
    return this.store.get("modules") ? null : this.regions;
  }

  private marksOf({ network, times, frame, depth }: Shown): Marks {
    const { scene, physical } = this.store;
    const { levels, support } = frame;
    const nodes = this.nodeMarks(scene, network, times, support);
    let marks = nodes;
    if (this.store.get("modules")) {
      const opened = this.opened.keysIn(this.tree);
      marks = this.moduleMarks(
        nodes,
        levels,
        depth,
        opened,
        scene.looks.mostMapLinks,
        physical,
        network.switching,
      );
    } else {
      if (physical) marks = this.physicalMarks(nodes, levels, physical);
      if (scene.hidden) marks = this.without(marks, scene.hidden);
    }
    return physical ? this.withShares(marks, nodes, levels[depth]) : marks;
  }

  private drawMarks(mayWait = true): void {
    if (!this.view) return;
    const { picture, drawn, regions } = this;
    const { camera, marks, theme, paint } = this.view;
    const { areas, looks } = this.store.scene;
    const [width, height] = [camera.width, camera.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (picture.width !== width || picture.height !== height) {
      for (const canvas of [picture, this.overlay]) Object.assign(canvas, { width, height });
    } else if (drawn?.paint === paint) {
      if (drawn.camera === camera && !picture.style.transform) return;
      const count = paint.linkColours.length + marks.flow.length + (areas?.rings.x.length ?? 0);
      const isHeavy = count > MANY_MARKS;
      if (isHeavy && mayWait && drawn.camera.markovTime === camera.markovTime) {
        this.slide(drawn.camera.transform, camera.transform, () => this.drawMarks(false));
        return;
      }
    }
    clearTimeout(this.restTimer);
    picture.style.transform = "";
    const context = picture.getContext("2d") as CanvasRenderingContext2D;
    regions?.draw(context, camera, theme, marks, this.nodeRegions && paint.discColours);
    const leastWidth = marks.routes ? looks.leastStreet : undefined;
    const page = { paper: theme.paperRgb, keepsCanvas: regions !== null, leastWidth };
    // The browser can take the context away. The next frame then tries again with a new one.
    if (!this.renderer.draw(picture, paint, camera, page)) return;
    this.drawn = { paint, camera };
    this.stage.dataset.drawn = "";
  }

  private slide(from: Transform, to: Transform, atRest: () => void): void {
    const k = to.k / from.k;
    const before = this.picture.style.transform;
    const shift = `translate(${to.x - k * from.x}px, ${to.y - k * from.y}px)`;
    this.picture.style.transform = `${shift} scale(${k})`;
    if (this.picture.style.transform === before) return;
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(atRest, REST_MS);
  }

  private showTooltip(target: Target | null): void {
    const { tooltip, pointer, view } = this;
    tooltip.hidden = !target;
    this.stage.classList.toggle("over-disc", target !== null && "disc" in target);
    if (!target || !pointer || !view) return;
    const { texts, shownValues } = this.store;
    const [heading, facts] = details(target, view.marks, view.shown, texts, shownValues);
    showTooltip(tooltip, heading, facts, pointer, [view.camera.width, view.camera.height]);
  }
}
