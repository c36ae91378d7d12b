/** Finding nodes by their labels. */
import { h } from "./dom";
import { shortened } from "./labels";
import { memo } from "./memo";
import type { Store } from "./store";

const MOST_SUGGESTIONS = 12;

/** Without case or accents, so that "eponine" finds "Éponine". */
export function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** The nodes whose labels hold the query, and of them those that are just that. */
export function matches(plainLabels: string[], query: string): { all: number[]; exact: number[] } {
  const wanted = plain(query);
  const all = wanted ? [...plainLabels.keys()].filter((n) => plainLabels[n].includes(wanted)) : [];
  return { all, exact: all.filter((node) => plainLabels[node] === wanted) };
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
  const plainLabels = memo((labels: string[]) => labels.map(plain));
  const found = () => matches(plainLabels(store.labels), input.value);
  const go = () => {
    const { all, exact } = found();
    input.setCustomValidity(all.length || !input.value ? "" : "No node has that in its label.");
    if (input.reportValidity()) onFound(exact.length ? exact : all);
  };
  input.addEventListener("input", (event) => {
    input.setCustomValidity("");
    const flow = store.shown(0).network.nodeFlow;
    const best = found().all.sort((a, b) => flow[b] - flow[a]);
    const values = best.slice(0, MOST_SUGGESTIONS).map((n) => shortened(store.labels[n], 200));
    suggestions.replaceChildren(...values.map((value) => h("option", { value })));
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isPicked) go();
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && go());
  return h("span", {}, input, suggestions);
}
