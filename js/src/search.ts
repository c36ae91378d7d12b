/** Finding nodes by their labels. */
import { h } from "./dom";
import { shortened } from "./labels";
import { memo } from "./memo";
import type { Store } from "./store";
import type { Texts } from "./wire";

const MOST_SUGGESTIONS = 12;
const LONGEST_SUGGESTION = 200;

/** Without case, accents or odd spacing, so that "eponine" finds "Éponine". */
export function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\s+/g, " ").toLowerCase().trim();
}

/** The nodes whose labels hold the query, and of them those that are just that. */
export function matches(plainLabels: string[], query: string): { all: number[]; exact: number[] } {
  // A suggestion that was cut short stands for the labels that start with it.
  const isCut = query.endsWith("…");
  const wanted = plain(isCut ? query.slice(0, -1) : query);
  const all = wanted ? [...plainLabels.keys()].filter((n) => plainLabels[n].includes(wanted)) : [];
  const isExact = (label: string) =>
    isCut ? label !== wanted && label.startsWith(wanted) : label === wanted;
  return { all, exact: all.filter((node) => isExact(plainLabels[node])) };
}

export function searchBox(store: Store, onFound: (nodes: number[]) => void): HTMLElement {
  const name = "Find a node";
  const input = h("input", {
    type: "search",
    placeholder: name,
    "aria-label": name,
    list: "found",
  });
  const suggestions = h("datalist", { id: "found" });
  const plainTexts = memo(({ labels, names }: Texts) => [...labels, ...(names ?? [])].map(plain));
  // Names follow the labels, so that a node is found by either.
  const found = () => matches(plainTexts(store.allTexts), input.value);
  const nodeOf = (place: number) => place % store.allTexts.labels.length;
  const go = () => {
    const { all, exact } = found();
    input.setCustomValidity(all.length || !input.value ? "" : "No node has that in its label.");
    if (input.reportValidity()) onFound([...new Set((exact.length ? exact : all).map(nodeOf))]);
  };
  input.addEventListener("input", (event) => {
    input.setCustomValidity("");
    const { node, nodeFlow } = store.shown(0).network;
    const flow = new Float32Array(store.whole.x.length);
    for (const [own, visits] of nodeFlow.entries()) flow[node?.[own] ?? own] += visits;
    const { labels, names } = store.allTexts;
    const best = found().all.sort((a, b) => flow[nodeOf(b)] - flow[nodeOf(a)]);
    const values = best
      .slice(0, MOST_SUGGESTIONS)
      .map((place) => shortened(labels[place] ?? names?.[nodeOf(place)], LONGEST_SUGGESTION));
    suggestions.replaceChildren(...values.map((value) => h("option", { value })));
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isPicked) go();
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && go());
  return h("span", {}, input, suggestions);
}
