/** The widget's traits as Python sends them (viewer/widget/wire.py), and their decoding. */
import { memo } from "./memo";

export interface Settings {
  markov_time: number;
  /** null is infinite. */
  damping: number | "auto" | null;
  variable: boolean;
  hierarchical: boolean;
}

export interface Request {
  id: number;
  /** Without it, Python sends only the widths. */
  search: boolean;
  settings: Settings;
}

export interface Traits extends Settings {
  /** null where each panel has its own. */
  level: number | null;
  colour_by: "community" | "time" | "values";
  /** null leaves these to the picture. */
  arrows: boolean | null;
  max_labels: number | null;
  modules: boolean;
  walkers: boolean;
  controls: boolean;
  height: number | null;
  theme: "auto" | "light" | "dark";
  _scene: unknown;
  _labels: { data: DataView; shown: boolean };
  _values: unknown;
  _times: unknown;
  _frames: unknown;
  _stop: number;
  /** The place of the one layer on show, or null for all. */
  _layer: number | null;
  _selected: number[];
  _trail: number[];
  _request: Request;
  _reply: { id?: number };
  _is_searching: boolean;
  _error: string;
  /** The class of the picture that a saved notebook shows in this viewer's place, if any. */
  _picture_name: string;
  /** In the export of a given partition: times, each with its bits. */
  _codelengths?: [number, number][];
  _needs_poster: boolean;
  _poster: { data?: DataView };
}

/** The model that Jupyter keeps behind anywidget's, and hands to the listeners of a change. */
export interface JupyterModel {
  comm_live?: boolean;
  comm?: { jsServicesComm?: { isDisposed: boolean } };
}

/** The part of anywidget's model that the viewer uses. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(message: unknown, callbacks: undefined, buffers: ArrayBuffer[]): void;
  on(event: string, listener: (model?: JupyterModel) => void): void;
  off(event: string, listener: (model?: JupyterModel) => void): void;
}

export interface Scale {
  radius: number;
  leastRadius: number;
  width: number;
}

export interface Looks {
  palette: string[];
  ramp: string[];
  grey: string;
  noValue: string;
  tintInside: number;
  tintBetween: number;
  linkOpacity: number;
  leastOpacity: number;
  longestMeanTime: number;
  mostMapLinks: number;
  leastStreet: number;
  noData: string;
  noDataShare: number;
  outline: number;
  border: number;
}

/** Each line's points lie between its `start` and the next one's. */
export interface Lines {
  x: Float32Array;
  y: Float32Array;
  start: Int32Array;
}

/** As in scene/routes.py. */
export interface Routes extends Lines {
  link: [Int32Array, Int32Array];
  share: [Float32Array, Float32Array];
  longest: Int32Array;
}

/** As in scene/areas.py, except that `node` is for each ring. */
export interface Areas {
  rings: Lines;
  node: Int32Array;
  isSmall: Int32Array;
  opacity: Float32Array;
  borders: Lines | null;
  separation: Float32Array;
}

/** The user's own values to colour by. */
export interface Values {
  name: string;
  /** For each node: its number, or the place of its category. NaN for none. */
  number: Float32Array;
  /** The numbers at the two ends of the ramp. */
  span: [number, number];
  categories: string[] | null;
  /** For each category, or the stops of the ramp. */
  colours: string[];
  hasGaps: boolean;
}

/** As in scene/alluvial.py. Colours are places in the palette. */
export interface Diagram {
  axis: string;
  height: number;
  columns: {
    title: string;
    names: string[];
    number: number[];
    /** For each of the step's communities. */
    block: Int32Array;
    top: number[];
    height: number[];
    colour: number[];
  }[];
  /** Tops and heights are at the left ends, and then at the right. */
  ribbons: { top: Float32Array[]; height: Float32Array[]; colour: number[] }[];
  /** Columns and blocks, in the order in which their names get room. */
  naming: [number, number][];
  ribbonOpacity: number;
}

export interface Texts {
  labels: string[];
  /** Which node is which, where the labels are something else. */
  names: string[] | null;
}

export interface Scene {
  /** In the pixels of a nominal page of this `size`, from its centre and with y upwards. */
  x: Float32Array;
  y: Float32Array;
  size: [number, number];
  /** The nodes that have no place on the user's map, such as species. It then has no links. */
  hidden: Int32Array | null;
  areas: Areas | null;
  diagram: Diagram | null;
  nodeScale: Scale;
  mapScale: Scale;
  /** Whether the networks' nodes are states, and the scene's their physical nodes. */
  hasStates: boolean;
  /** With the scales of any one layer. */
  layers: { names: string[]; ofState: Int32Array; nodeScale: Scale; mapScale: Scale } | null;
  looks: Looks;
  mode: "search" | "partition" | "sweep" | "track" | "fixed";
  adjustable: string[];
  columns: number;
  networks: Network[];
  /** For each frame. */
  panels: { network: number; times: number; title: string | null }[];
}

export interface Network {
  directed: boolean;
  /** The scene's node for each of its own, if they differ. States can have the same. */
  node: Int32Array | null;
  source: Int32Array;
  target: Int32Array;
  /** At constant time 1, with both directions of an undirected link added. */
  linkFlow: Float32Array;
  nodeFlow: Float32Array;
  isFeature: Int32Array | null;
  /** For each node: how likely a walker is to jump from it, and a jump to land on it. */
  jumpChance: Float32Array | null;
  jumpLanding: Float32Array | null;
  /** Whether a jump is a step of the walk, and part of its flow. */
  recordsJumps: boolean;
  switching: Switching | null;
  routes: Routes | null;
}

/** As in results/switching.py. */
export interface Switching {
  portOf: Int32Array;
  state: Int32Array;
  port: Int32Array;
  share: Float32Array;
  along: Float32Array;
  against: Float32Array;
}

/** At Markov time 1. */
export interface Times {
  node: Float32Array;
  link: Float32Array;
  /** Of the links, by their flow. */
  mean: number;
}

export interface Level {
  /** For each node. */
  community: Int32Array;
  /** For each community: its place in the palette. */
  colour: Int32Array;
  /** For each community: its number among its siblings, or -1 where its branch ended higher up. */
  step: Int32Array;
}

export interface Frame {
  markovTime: number;
  damping: number | null;
  codelength: number;
  level: number;
  levels: Level[];
  support: Float32Array | null;
  /** In a track, each community's lasting number. */
  numbers: Int32Array | null;
}

interface Column {
  float: boolean;
  planes: boolean;
  data: DataView;
}

function inflate(data: DataView): Response {
  const stream = new Response(data as DataView<ArrayBuffer>).body as ReadableStream;
  return new Response(stream.pipeThrough(new DecompressionStream("deflate")));
}

async function decodeColumn({ float, planes, data }: Column): Promise<Float32Array | Int32Array> {
  let buffer = await inflate(data).arrayBuffer();
  if (planes) {
    const bytes = new Uint8Array(buffer);
    const count = bytes.length / 4;
    const words = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      words[i] =
        bytes[i] |
        (bytes[count + i] << 8) |
        (bytes[2 * count + i] << 16) |
        (bytes[3 * count + i] << 24);
    }
    buffer = words.buffer;
  }
  return float ? new Float32Array(buffer) : new Int32Array(buffer);
}

/** Replace every column in a message by its typed array. */
async function decode<Decoded>(message: unknown): Promise<Decoded> {
  if (message === null || typeof message !== "object") return message as Decoded;
  if ("planes" in message) return (await decodeColumn(message as Column)) as Decoded;
  const values = await Promise.all(Object.values(message).map(decode));
  if (Array.isArray(message)) return values as Decoded;
  return Object.fromEntries(Object.keys(message).map((key, i) => [key, values[i]])) as Decoded;
}

async function decodeScene(message: unknown): Promise<Scene> {
  const scene = await decode<Scene & { networks: { sourceStep: Int32Array }[] }>(message);
  for (const network of scene.networks as (Network & { sourceStep: Int32Array })[]) {
    const source = network.sourceStep;
    for (let link = 1; link < source.length; link++) source[link] += source[link - 1];
    network.source = source;
  }
  return scene;
}

/** For each trait that needs it. A message is decoded once, however many views show it. */
export const decoders = {
  _scene: memo(decodeScene),
  _labels: memo((message: Traits["_labels"]): Promise<Texts> => inflate(message.data).json()),
  _values: memo(decode<Values | Record<string, never>>),
  _times: memo(decode<Times[]>),
  _frames: memo(decode<Frame[]>),
};
