/** The whole viewer: controls over panels over a key, redrawn at most once a frame. */
import { Alluvial } from "./alluvial";
import { h, setText } from "./dom";
import { sharedContext } from "./gl";
import type { Control } from "./inputs";
import { drawKey, keyEntries } from "./key";
import { keepKeys } from "./keys";
import { memo } from "./memo";
import { Navigation } from "./navigation";
import { Panel } from "./panel";
import { followPointer } from "./pointer";
import { Poster } from "./poster";
import { settingControls } from "./settings";
import type { TimeRange } from "./shades";
import { download, SavedPicture, snapshot } from "./snapshot";
import type { Store } from "./store";
import css from "./style.css";
import { type Theme, themeOf } from "./theme";
import { toolControls } from "./tools";
import type { Times } from "./wire";

const [LEAST_HEIGHT, MOST_HEIGHT] = [220, 540];
const MOST_BELOW_DIAGRAM = 400;
const NARROWEST_PANEL = 250;
const LOST_KERNEL = "The kernel has stopped or restarted. Run the cell again to search.";
const LONGEST_FRAME_SECONDS = 0.1;

export class Viewer {
  private readonly panels: Panel[];
  private readonly controls: Control[];
  private readonly navigation: Navigation;
  private readonly alluvial: Alluvial | null;
  private readonly poster?: Poster;
  private readonly saved: SavedPicture;
  private readonly grid = h("div", { class: "panels" });
  private readonly frame = h("div", { class: "viewer" });
  private readonly toolbars: HTMLElement[];
  private readonly alert = h("p", { class: "alert", role: "alert" });
  private readonly key = h("canvas", { class: "key", role: "img" });
  private theme: Theme;
  private request = 0;
  private lastFrame = 0;
  private isInSight = true;
  private readonly longestTime = memo((all: Times[]) =>
    all.map(({ node }) => node.reduce((longest, time) => Math.max(longest, time), 1)),
  );
  /** The key is redrawn when any of the arguments changes. */
  private readonly showKey = memo((times: string, ..._causes: unknown[]) => {
    const { view } = this.panels[0];
    const { looks } = this.store.scene;
    if (!view) return;
    const entries = keyEntries(
      view.marks,
      view.camera,
      looks,
      JSON.parse(times),
      this.store.shownValues,
      view.shown.network.recordsJumps,
    );
    drawKey(this.key, entries, looks.grey, this.theme);
  });

  constructor(
    private readonly host: HTMLElement,
    private readonly store: Store,
    signal: AbortSignal,
  ) {
    this.theme = themeOf(host, store.get("theme"));
    this.panels = Array.from({ length: store.panelCount }, (_, index) => new Panel(store, index));
    this.navigation = new Navigation(store, this.panels);
    for (const panel of this.panels) followPointer(panel, store, this.navigation);
    this.poster = sharedContext() ? undefined : new Poster(store);

    this.alluvial = store.scene.diagram && new Alluvial(store, store.scene.diagram);

    const take = () => snapshot(this.panels, this.key, this.theme, this.alluvial?.canvas);
    const save = () => download(take());
    this.saved = new SavedPicture(host, store, take, signal);
    const rows = [
      this.poster && !store.hasKernel ? [] : settingControls(store),
      this.poster ? [] : toolControls(store, this.panels, this.navigation, save),
    ];
    this.controls = rows.flat();
    this.toolbars = rows.map((row) => h("div", { class: "toolbar" }, ...row.map((c) => c.element)));
    this.grid.append(...this.panels.map((panel) => panel.element));
    const above = this.alluvial ? [this.alluvial.element] : [];
    const picture = this.poster ? [this.poster.element] : [...above, this.grid, this.key];
    this.frame.append(...this.toolbars, this.alert, ...picture);

    // A shadow root keeps out the page's styles, and its typesetting of mathematics.
    host.attachShadow({ mode: "open" }).append(h("style", {}, css), this.frame);
    keepKeys(host, signal);
    this.frame.addEventListener("keydown", ({ key }) => key === "Escape" && store.select([]));
    store.onChange(() => this.redraw());
    this.watchPage(signal);
    this.draw(performance.now());
  }

  private watchPage(signal: AbortSignal): void {
    const redraw = () => this.redraw();
    const size = new ResizeObserver(redraw);
    const sight = new IntersectionObserver((entries) => {
      this.isInSight = entries[entries.length - 1].isIntersecting;
      redraw();
    });
    size.observe(this.host);
    sight.observe(this.host);
    // Any change of the inherited text colour, whatever caused it, runs this transition.
    const probe = h("span", { class: "probe" });
    this.host.shadowRoot?.append(probe);
    probe.addEventListener("transitionend", redraw);
    window.addEventListener("resize", redraw, { signal });
    signal.addEventListener("abort", () => {
      size.disconnect();
      sight.disconnect();
      cancelAnimationFrame(this.request);
      for (const panel of this.panels) panel.release();
    });
  }

  private redraw(): void {
    this.request ||= requestAnimationFrame((now) => {
      this.request = 0;
      this.draw(now);
    });
  }

  private draw(now: number): void {
    const { store, panels } = this;
    this.theme = themeOf(this.host, store.get("theme"));
    this.frame.dataset.theme = this.theme.name;
    for (const name of ["ink", "paper"] as const) {
      this.frame.style.setProperty(`--${name}`, this.theme[name]);
    }
    for (const control of this.controls) control.refresh();
    for (const toolbar of this.toolbars) {
      toolbar.hidden = !store.get("controls") || !toolbar.querySelector(":scope > :not([hidden])");
    }
    const failure = store.error && `The search failed: ${store.error}`;
    setText(this.alert, store.hasLostKernel ? LOST_KERNEL : failure);
    this.saved.hide();
    if (this.poster) {
      this.poster.refresh();
      return;
    }

    // All text comes before any measure, so that the page is laid out once.
    for (const panel of panels) panel.describe();
    this.alluvial?.draw(this.theme);
    const room = Math.max(1, Math.floor(this.host.clientWidth / NARROWEST_PANEL));
    const columns = Math.min(store.scene.columns, this.host.clientWidth ? room : Infinity);
    this.grid.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    const [width, height] = store.scene.size;
    const fitting = (panels[0].stage.clientWidth * height) / width;
    const usual = Math.max(
      LEAST_HEIGHT,
      Math.min(this.alluvial ? MOST_BELOW_DIAGRAM : MOST_HEIGHT, fitting),
    );
    // A notebook hides the cells that are out of sight, and they must keep their height.
    if (fitting) {
      this.frame.style.setProperty("--height", `${Math.round(store.get("height") ?? usual)}px`);
    }
    const walked = Math.max(0, Math.min((now - this.lastFrame) / 1000, LONGEST_FRAME_SECONDS));
    const times = store.get("colour_by") === "time" ? this.timeRange() : null;
    this.lastFrame = now;
    for (const panel of panels) {
      panel.draw(this.navigation.transform, this.theme, times, walked);
    }
    const { marks, camera } = panels[0].view ?? {};
    this.showKey(
      JSON.stringify(times),
      marks,
      camera,
      this.theme,
      devicePixelRatio,
      store.shownValues,
    );
    if (marks) {
      const drawn = panels.flatMap(({ view }) => [view?.paint, view?.camera]);
      const settings = (["_trail", "max_labels"] as const).map((name) => store.get(name));
      this.saved.follow([...drawn, ...settings, store.texts, store.isSearching]);
    }
    if (store.get("walkers") && this.isInSight) this.redraw();
  }

  /** The local times that all panels together span. */
  private timeRange(): TimeRange {
    const { store } = this;
    const all = this.panels.map((_, index) => store.shown(index));
    const longest = this.longestTime(store.times);
    const low = Math.min(...all.map(({ markovTime }) => markovTime));
    const highs = all.map(({ markovTime, timesPlace }) => markovTime * longest[timesPlace]);
    return [low, Math.max(1.5 * low, ...highs)];
  }
}
