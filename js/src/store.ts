import { Layer } from "./layers";
import { memo } from "./memo";
import { Requests } from "./requests";
import { ownNodes, Part, sceneNodes } from "./steps";
import type {
  Frame,
  JupyterModel,
  Model,
  Network,
  Scene,
  Settings,
  Texts,
  Times,
  Traits,
  Values,
} from "./wire";
import { decoders } from "./wire";

/** What one panel shows. */
export interface Shown {
  network: Network;
  times: Times;
  /** The place of its times, in all layers, among the store's. */
  timesPlace: number;
  frame: Frame;
  /** The place of its level in `frame.levels`. */
  depth: number;
  markovTime: number;
  /** The time that `codelength` is for. Without a kernel, the slider can leave it behind. */
  scoredAt: number;
  codelength: number;
  title: string | null;
  /** The name of the one layer that the network, times and frame are cut down to. */
  layer: string | null;
}

const PLAIN_TRAITS = [
  ...["markov_time", "damping", "variable", "hierarchical", "level", "colour_by", "modules"],
  ...["walkers", "controls", "height", "theme", "_stop", "_selected", "_trail", "_poster"],
  ...["arrows", "max_labels", "_picture_name", "_layer"],
];
const KERNEL_CHECK_MS = 500;

/** The model's traits, decoded, and the settings that are still on their way to Python. */
export class Store {
  /** For all the scene's nodes. `texts` and `values` are for those of the network on show. */
  allTexts: Texts = { labels: [], names: null };
  private allValues: Values | null = null;
  times: Times[] = [];
  frames: Frame[] = [];
  /** Why the last search failed, or empty. */
  error = "";
  private readonly part = new Part();
  private readonly layerAt = memo((place: number | null) => {
    const { layers } = this.whole;
    return layers && place !== null ? new Layer(layers.ofState, place) : null;
  });
  private pythonSearches = false;
  private jupyter?: JupyterModel;
  private readonly requests: Requests;
  private readonly listeners: (() => void)[] = [];
  /** Decoding is asynchronous, and this keeps changes in the order in which they came. */
  private decoded: Promise<unknown> = Promise.resolve();

  static async open(model: Model, hasKernel: boolean, signal: AbortSignal): Promise<Store> {
    const store = new Store(model, await decoders._scene(model.get("_scene")), hasKernel, signal);
    await store.decoded;
    return store;
  }

  private constructor(
    private readonly model: Model,
    readonly whole: Scene,
    readonly hasKernel: boolean,
    private readonly signal: AbortSignal,
  ) {
    const searchMs = whole.networks[0].source.length / 500;
    this.requests = new Requests((request) => this.set("_request", request), searchMs);
    for (const name of PLAIN_TRAITS) this.listen(name, () => this.changed());
    this.follow("_labels", async (message) => {
      this.allTexts = await decoders._labels(message);
    });
    this.follow("_values", async (message) => {
      const values = await decoders._values(message);
      this.allValues = values.number ? (values as Values) : null;
    });
    this.follow("_times", async (message) => {
      this.times = await decoders._times(message);
    });
    this.follow("_frames", async (message) => {
      this.frames = await decoders._frames(message);
    });
    // In turn with the frames, so that no old result is ever shown as finished.
    this.follow("_is_searching", async (isSearching) => {
      this.pythonSearches = isSearching;
    });
    this.follow("_error", async (error) => {
      this.error = error;
    });
    this.follow("_reply", async ({ id }) => this.requests.answered(id));
    if (hasKernel) this.watchKernel();
  }

  get<Name extends keyof Traits>(name: Name): Traits[Name] {
    return this.model.get(name);
  }

  /** With only the nodes of the network on show, as are the four below. */
  get scene(): Scene {
    return this.part.scene(this.whole, this.network.node);
  }

  get texts(): Texts {
    return this.part.texts(this.allTexts, this.network.node);
  }

  get values(): Values | null {
    return this.part.values(this.allValues, this.network.node);
  }

  get selected(): number[] {
    return this.part.selected(this.network, this.get("_selected"));
  }

  get trail(): number[] {
    return this.part.trail(this.network, this.get("_trail"));
  }

  /** Return the numbers that the scene's nodes have on show, after a move to a step with some. */
  visit(nodes: number[]): number[] {
    const { panels, networks } = this.whole;
    const hasSome = (network: Network) => ownNodes(network, nodes).length > 0;
    if (this.layer && nodes.length && !hasSome(this.network)) this.set("_layer", null);
    const first = panels.findIndex(({ network }) => hasSome(networks[network]));
    if (!hasSome(this.network) && first >= 0) this.set("_stop", first);
    return ownNodes(this.network, nodes);
  }

  private get network(): Network {
    const { panels, networks } = this.whole;
    const network = networks[panels[this.indexOf(0)].network];
    return this.layer?.network(network) ?? network;
  }

  private get layer(): Layer | null {
    return this.layerAt(this.get("_layer"));
  }

  /** For each of the network's nodes, the one that it is a state of. null without states. */
  get physical(): Int32Array | null {
    return this.whole.hasStates ? this.network.node : null;
  }

  private indexOf(panel: number): number {
    return ["sweep", "track"].includes(this.whole.mode) ? this.get("_stop") : panel;
  }

  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    this.model.set(name, value);
    this.model.save_changes();
    this.changed();
  }

  send(message: unknown, buffer: ArrayBuffer): void {
    this.model.send(message, undefined, [buffer]);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  changed(): void {
    for (const listener of this.listeners) listener();
  }

  get settings(): Settings {
    return (
      this.requests.wanted ?? {
        markov_time: this.get("markov_time"),
        damping: this.get("damping"),
        variable: this.get("variable"),
        hierarchical: this.get("hierarchical"),
      }
    );
  }

  get isSearching(): boolean {
    return !this.hasLostKernel && (this.requests.wanted !== null || this.pythonSearches);
  }

  get hasLostKernel(): boolean {
    const { jupyter } = this;
    return jupyter?.comm_live === false || jupyter?.comm?.jsServicesComm?.isDisposed === true;
  }

  /** The user's values, while they are what gives the colours. */
  get shownValues(): Values | null {
    return this.get("colour_by") === "values" ? this.values : null;
  }

  adjust(change: Partial<Settings>): void {
    if (this.hasKernel) this.requests.want({ ...this.settings, ...change }, this.settings);
    else if (change.markov_time) this.set("markov_time", change.markov_time);
    this.changed();
  }

  get panelCount(): number {
    return this.scene.mode === "fixed" ? this.scene.panels.length : 1;
  }

  shown(panel: number): Shown {
    const { mode, panels, networks } = this.scene;
    const index = this.indexOf(panel);
    const frame = this.frames[index];
    const level = this.get("level") ?? frame.level;
    const isLive = mode === "search" || mode === "partition";
    const markovTime = isLive ? this.settings.markov_time : frame.markovTime;
    const [scoredAt, codelength] = this.get("_codelengths")?.find(
      ([time]) => time === markovTime,
    ) ?? [frame.markovTime, frame.codelength];
    const { layer } = this;
    const [network, times] = [networks[panels[index].network], this.times[panels[index].times]];
    return {
      network: layer?.network(network) ?? network,
      times: layer?.times(times, network) ?? times,
      timesPlace: panels[index].times,
      frame: layer?.frame(frame) ?? frame,
      layer: this.whole.layers?.names[this.get("_layer") ?? -1] ?? null,
      depth: (level < 0 ? frame.levels.length : Math.min(level, frame.levels.length)) - 1,
      ...{ markovTime, scoredAt, codelength },
      title: panels[index].title,
    };
  }

  /** The factor on all widths that keeps links at long times from swallowing the nodes. */
  get thinning(): number {
    const shown = Array.from({ length: this.panelCount }, (_, panel) => this.shown(panel));
    const means = shown.map(({ times, markovTime }) => times.mean * markovTime);
    return Math.min(1, this.scene.looks.longestMeanTime / Math.max(...means));
  }

  /** Select these nodes. With `toggle`, add them, or remove them if all are selected already. */
  select(shown: number[], toggle = false): void {
    const nodes = sceneNodes(this.network, shown);
    const selected = new Set(toggle ? this.get("_selected") : []);
    const remove = nodes.every((node) => selected.has(node));
    for (const node of nodes) {
      if (remove) selected.delete(node);
      else selected.add(node);
    }
    this.set("_selected", [...selected]);
  }

  /** A busy kernel is as silent as a restarted one, so only Jupyter's own model can tell. */
  private watchKernel(): void {
    for (const name of ["_request", "_is_searching"]) {
      this.listen(name, (model) => {
        this.jupyter = model;
      });
    }
    const timer = setInterval(() => {
      if (!this.hasLostKernel || !(this.requests.wanted || this.pythonSearches)) return;
      this.requests.abandon();
      this.pythonSearches = false;
      this.changed();
    }, KERNEL_CHECK_MS);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  private listen(name: string, listener: (model?: JupyterModel) => void): void {
    this.model.on(`change:${name}`, listener);
    this.signal.addEventListener("abort", () => this.model.off(`change:${name}`, listener));
  }

  private follow<Name extends keyof Traits>(
    name: Name,
    apply: (message: Traits[Name]) => Promise<void>,
  ): void {
    const update = () => {
      const message = this.get(name);
      this.decoded = this.decoded.then(() => apply(message)).then(() => this.changed());
    };
    this.listen(name, update);
    update();
  }
}
