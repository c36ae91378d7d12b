/** One result's picture, with its heading, tooltip and legend. */
import { Camera, type Transform } from "./camera";
import { communityChips } from "./chips";
import { h, setText } from "./dom";
import { Renderer } from "./gl";
import { type Label, placeLabels } from "./labels";
import {
  byFallingFlow,
  type Marks,
  moduleKey,
  moduleMarks,
  nodeMarks,
  nodesOf,
  withoutFeatures,
} from "./marks";
import { memo } from "./memo";
import { LABEL_FONT, Overlay } from "./overlay";
import { type Paint, paint, selectedDiscs, type TimeRange } from "./paint";
import { type Point, type Target, targetAt } from "./picking";
import type { Shown, Store } from "./store";
import type { Theme } from "./theme";
import { Walkers } from "./walkers";
import type { Level, Network, Scale } from "./wire";
import { details, discName, outcome, setting } from "./words";

/** With more marks than this, a gesture moves the last picture and a new one follows at rest. */
const MANY_MARKS = 60_000;
const REST_MS = 150;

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
  lasso: Point[] = [];
  /** What the last frame was drawn from. */
  view?: { shown: Shown; marks: Marks; camera: Camera; theme: Theme };

  private readonly renderer = new Renderer();
  private readonly context = this.overlay.getContext("2d") as CanvasRenderingContext2D;
  private opened: { within?: Level; keys: ReadonlySet<string> } = { keys: new Set() };
  private drawn?: { paint: Paint; camera: Camera };
  private restTimer: ReturnType<typeof setTimeout> | undefined;
  private readonly nodeMarks = memo(nodeMarks);
  private readonly moduleMarks = memo(moduleMarks);
  private readonly withoutFeatures = memo(withoutFeatures);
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
  private readonly showChips = memo((level: Level, flow: Float32Array, labels: string[]) =>
    this.chips.replaceChildren(...communityChips(this.store, level, flow, labels)),
  );
  private readonly ringed = memo((marks: Marks, selected: number[]) => [
    ...new Set(selected.map((node) => marks.discOf[node]).filter((disc) => disc >= 0)),
  ]);
  private readonly labels = memo(
    (marks: Marks, camera: Camera, labels: string[], isSelected: Uint8Array | null): Label[] => {
      const order = this.order(marks.flow);
      this.context.font = LABEL_FONT;
      return placeLabels(
        marks,
        isSelected ? order.toSorted((a, b) => isSelected[b] - isSelected[a]) : order,
        camera,
        (disc) => discName(marks, disc, labels, this.store.shown(this.index).frame),
        (text) => this.context.measureText(text).width,
      );
    },
  );

  constructor(
    private readonly store: Store,
    private readonly index: number,
  ) {}

  /** Bring the text up to date. This needs no WebGL. */
  describe(): void {
    const { store } = this;
    const shown = store.shown(this.index);
    const { frame, markovTime, depth, network, title } = shown;
    const isStale = !store.hasKernel && markovTime !== frame.markovTime;
    setText(this.title, title ?? (isStale ? `Found at: ${setting(frame)}` : setting(frame)));
    setText(this.status, outcome(shown));
    this.status.ariaBusy = `${store.isSearching}`;
    this.chips.hidden = !store.get("controls");
    this.showChips(frame.levels[depth], network.nodeFlow, store.labels);
  }

  draw(transform: Transform, theme: Theme, times: TimeRange | null, walked: number): void {
    const { store, stage } = this;
    const { scene } = store;
    const [width, height] = [stage.clientWidth, stage.clientHeight];
    if (!width || !height) return;
    const shown = store.shown(this.index);
    const level = shown.frame.levels[shown.depth];
    const marks = this.marksOf(shown);
    const [scale, count] = store.get("modules")
      ? [scene.mapScale, level.colour.length]
      : [scene.nodeScale, marks.flow.length];
    const thinned = this.thinned(scale, store.thinning);
    const camera = this.camera(thinned, count, shown.markovTime, width, height, transform);
    this.view = { shown, marks, camera, theme };

    const isSelected = this.isSelected(marks, store.get("_selected"));
    const range = times && this.timeRange(times[0] / shown.markovTime, times[1] / shown.markovTime);
    const order = this.order(marks.flow);
    this.drawMarks(this.paint(marks, order, level, isSelected, scene.looks, theme.paperRgb, range));

    const labels = store.get("_labels").shown
      ? this.labels(marks, camera, store.labels, isSelected)
      : [];
    const overlay = new Overlay(this.context, marks, camera, theme);
    const target = this.pointer && this.target(marks, camera, this.pointer);
    overlay.selection(this.ringed(marks, store.get("_selected")));
    overlay.trail(store.get("_trail"));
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

  /** Open the modules among these discs, and return their nodes. */
  open(test: (disc: number) => boolean): number[] {
    const marks = this.view?.marks;
    if (!marks) return [];
    const keys = marks.modules.flatMap((module, disc) =>
      module && test(disc) ? [moduleKey(module.depth, module.community)] : [],
    );
    this.setOpened([...this.opened.keys, ...keys]);
    return nodesOf(marks, (disc) => marks.modules[disc] !== undefined && test(disc));
  }

  /** Close the innermost open module around a node, or all modules. */
  close(node?: number): void {
    const levels = node === undefined ? [] : (this.view?.shown.frame.levels ?? []);
    const around = levels.map((level, depth) => moduleKey(depth, level.community[node as number]));
    const innermost = around.findLast((key) => this.opened.keys.has(key));
    this.setOpened(node === undefined ? [] : [...this.opened.keys].filter((k) => k !== innermost));
  }

  release(): void {
    clearTimeout(this.restTimer);
    this.renderer.release();
  }

  private setOpened(keys: string[]): void {
    this.opened = { ...this.opened, keys: new Set(keys) };
    this.store.changed();
  }

  private marksOf({ network, times, frame, depth }: Shown): Marks {
    const { scene } = this.store;
    const nodes = this.nodeMarks(scene, network, times, frame.support);
    if (!this.store.get("modules"))
      return scene.hidesFeatures ? this.withoutFeatures(nodes) : nodes;
    const within = frame.levels[depth];
    if (this.opened.within !== within) this.opened = { within, keys: new Set() };
    return this.moduleMarks(nodes, frame.levels, depth, this.opened.keys, scene.looks.mostMapLinks);
  }

  private drawMarks(paint: Paint, mayWait = true): void {
    if (!this.view) return;
    const { picture, drawn } = this;
    const { camera, marks, theme } = this.view;
    const [width, height] = [camera.width, camera.height].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (picture.width !== width || picture.height !== height) {
      for (const canvas of [picture, this.overlay]) Object.assign(canvas, { width, height });
    } else if (drawn?.paint === paint) {
      if (drawn.camera === camera && !picture.style.transform) return;
      const isHeavy = marks.source.length + marks.flow.length > MANY_MARKS;
      if (isHeavy && mayWait && drawn.camera.markovTime === camera.markovTime) {
        this.slide(drawn.camera.transform, camera.transform, () => this.drawMarks(paint, false));
        return;
      }
    }
    clearTimeout(this.restTimer);
    picture.style.transform = "";
    // The browser can take the context away. The next frame then tries again with a new one.
    if (!this.renderer.draw(picture, paint, camera, marks.directed, theme.paperRgb)) return;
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
    const [heading, facts] = details(target, view.marks, view.shown, this.store.labels);
    tooltip.replaceChildren(
      h("b", {}, heading),
      ...facts.flatMap(([name, value]) => [h("span", {}, name), h("span", {}, value)]),
    );
    const beside = (at: number, size: number, room: number) =>
      `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
    tooltip.style.left = beside(pointer[0], tooltip.offsetWidth, view.camera.width);
    tooltip.style.top = beside(pointer[1], tooltip.offsetHeight, view.camera.height);
  }
}
