/** The controls that change the communities. */
import { type Control, choice, slider, toggle } from "./inputs";
import { shortened } from "./labels";
import type { Store } from "./store";
import type { Diagram } from "./wire";
import { number } from "./words";

const STEPS_PER_DOUBLING = 12;
const STEPS_PER_DAMPING = 20;
const USUAL_MOST_DAMPING = 3;

export function settingControls(store: Store): Control[] {
  const { mode, adjustable, diagram } = store.scene;
  const controls: Control[] = [];
  if (diagram) controls.push(stepSlider(store, diagram));
  else if (mode === "sweep") controls.push(stopSlider(store));
  else if (adjustable.includes("markov_time")) controls.push(timeSlider(store));
  const switchFor = (name: string, key: "variable" | "hierarchical") =>
    toggle(
      name,
      () => store.settings[key],
      (value) => store.adjust({ [key]: value }),
    );
  if (store.hasKernel && adjustable.includes("variable")) {
    controls.push(switchFor("Variable time", "variable"), dampingSlider(store));
  }
  if (store.hasKernel && adjustable.includes("hierarchical")) {
    controls.push(switchFor("Hierarchical", "hierarchical"));
  }
  if (adjustable.includes("level")) controls.push(levelChoice(store));
  return controls;
}

function timeSlider(store: Store): Control {
  const stepOf = (time: number) => Math.round(Math.log2(time) * STEPS_PER_DOUBLING);
  // The range widens to take in a time from Python, and never narrows under the user's hand.
  let [min, max] = [-2 * STEPS_PER_DOUBLING, 4 * STEPS_PER_DOUBLING];
  return slider(
    "Markov time",
    () => {
      const time = store.settings.markov_time;
      const value = stepOf(time);
      if (value < min) min = value - STEPS_PER_DOUBLING;
      if (value > max) max = value + STEPS_PER_DOUBLING;
      return { min, max, value, text: number(time) };
    },
    (value) => {
      // Without a kernel there must be a way back to the very time of the communities.
      const own = store.frames[0].markovTime;
      const time = Number((2 ** (value / STEPS_PER_DOUBLING)).toPrecision(3));
      store.adjust({ markov_time: !store.hasKernel && value === stepOf(own) ? own : time });
    },
  );
}

function dampingSlider(store: Store): Control {
  let max = USUAL_MOST_DAMPING * STEPS_PER_DAMPING;
  return slider(
    "Damping",
    () => {
      const { damping, variable } = store.settings;
      const state = { min: 0, max, disabled: !variable };
      if (damping === null) return { ...state, value: max, text: "∞" };
      if (damping === "auto") return { ...state, value: STEPS_PER_DAMPING, text: "auto" };
      const value = Math.round(damping * STEPS_PER_DAMPING);
      max = Math.max(max, value);
      return { ...state, max, value, text: number(damping) };
    },
    (value) => store.adjust({ damping: value / STEPS_PER_DAMPING }),
  );
}

function stopSlider(store: Store): Control {
  const alongDamping = store.scene.adjustable.includes("damping");
  return slider(
    alongDamping ? "Damping" : "Markov time",
    () => {
      const { damping, markovTime } = store.shown(0).frame;
      const text = number(alongDamping ? (damping ?? Infinity) : markovTime);
      return { min: 0, max: store.frames.length - 1, value: store.get("_stop"), text };
    },
    (value) => store.set("_stop", value),
  );
}

function stepSlider(store: Store, { axis, columns }: Diagram): Control {
  return slider(
    axis.replace(/^./, (first) => first.toUpperCase()) || "Step",
    () => {
      const value = store.get("_stop");
      return { min: 0, max: columns.length - 1, value, text: shortened(columns[value].title) };
    },
    (value) => store.set("_stop", value),
  );
}

function levelChoice(store: Store): Control {
  return choice(
    "Level",
    () => {
      const depth = Math.max(...store.frames.map((frame) => frame.levels.length));
      const level = store.get("level") ?? -1;
      const upper = Array.from({ length: depth - 1 }, (_, i): [string, string] => [
        `${i + 1}`,
        i ? `${i + 1}` : "1 (top)",
      ]);
      return { options: [...upper, ["-1", "finest"]], value: `${level < depth ? level : -1}` };
    },
    (value) => store.set("level", Number(value)),
  );
}
