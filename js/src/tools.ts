/** The controls that change only what is in sight. */
import { button, h, icon } from "./dom";
import { type Control, choice, toggle } from "./inputs";
import { shortened } from "./labels";
import { withPlaces } from "./marks";
import { type Navigation, ZOOM_STEP } from "./navigation";
import { selectedDiscs } from "./paint";
import type { Panel } from "./panel";
import { searchBox } from "./search";
import type { Store } from "./store";
import type { Traits } from "./wire";

const ICONS = {
  lasso: "M4.5 10.5C1 9 1 2.5 8.5 2.5s7.5 8.5-1 8.5c-4 0-4.5 1.5-2.5 3.5",
  zoomIn: "M3 8h10M8 3v10",
  zoomOut: "M3 8h10",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  save: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
};

export function toolControls(
  store: Store,
  panels: Panel[],
  navigation: Navigation,
  save: () => void,
): Control[] {
  const search = searchBox(store, (ofScene) => {
    const found = store.visit(ofScene);
    const { hidden } = store.scene;
    const nodes = hidden ? withPlaces(found, store.shown(0).network, hidden) : found;
    store.select(nodes);
    if (store.get("modules")) for (const panel of panels) panel.reveal(nodes);
    navigation.show(nodes);
  });
  const colour = choice(
    "Colour",
    () => {
      const options: [string, string][] = [
        ["community", "community"],
        ["time", "local time"],
      ];
      if (store.values) options.push(["values", shortened(store.values.name, 18) || "values"]);
      return { options, value: store.get("colour_by") };
    },
    (value) => store.set("colour_by", value as Traits["colour_by"]),
  );
  const layers = (store.whole.mode !== "track" && store.whole.layers?.names) || [];
  const layerOptions = layers.map((name, at): [string, string] => [`${at}`, shortened(name, 30)]);
  const layer = choice(
    "Layer",
    () => ({ options: [["", "all"], ...layerOptions], value: `${store.get("_layer") ?? ""}` }),
    (value) => store.set("_layer", value ? Number(value) : null),
  );
  const switchFor = (name: string, key: "modules" | "walkers") =>
    toggle(
      name,
      () => store.get(key),
      (value) => store.set(key, value),
    );
  return [
    { element: search, refresh() {} },
    ...(layers.length ? [layer] : []),
    colour,
    // Walkers need links to walk on, and steps between layers have none.
    ...(store.scene.hidden || store.scene.layers ? [] : [switchFor("Walkers", "walkers")]),
    switchFor("Modules", "modules"),
    moduleButtons(store, panels, navigation),
    viewButtons(store, panels, navigation, save),
  ];
}

function moduleButtons(store: Store, panels: Panel[], navigation: Navigation): Control {
  const open = button("Open selected", () => {
    const [nodes] = panels.map((panel) => {
      const isSelected = panel.view && selectedDiscs(panel.view.marks, store.selected);
      return panel.open((disc) => isSelected?.[disc] === 1);
    });
    navigation.show(nodes);
  });
  const close = button("Close selected", () => {
    for (const panel of panels) panel.close(store.selected);
  });
  const closeAll = button("Close all", () => {
    for (const panel of panels) panel.close();
    navigation.fit();
  });
  const element = h("span", { class: "buttons" }, open, close, closeAll);
  return {
    element,
    refresh() {
      element.hidden = !store.get("modules");
      open.disabled = close.disabled = !store.selected.length;
    },
  };
}

function viewButtons(store: Store, panels: Panel[], navigation: Navigation, save: () => void) {
  const toggleLasso = () => {
    navigation.lassoMode = !navigation.lassoMode;
    store.changed();
  };
  const lasso = button("Lasso", toggleLasso, icon(ICONS.lasso));
  lasso.title = "Lasso (or hold Shift and drag)";
  return {
    element: h(
      "span",
      { class: "buttons icons" },
      lasso,
      button("Zoom in", () => navigation.zoomBy(ZOOM_STEP), icon(ICONS.zoomIn)),
      button("Zoom out", () => navigation.zoomBy(1 / ZOOM_STEP), icon(ICONS.zoomOut)),
      button("Fit", () => navigation.fit(), icon(ICONS.fit)),
      button("Save as PNG", save, icon(ICONS.save)),
    ),
    refresh() {
      lasso.ariaPressed = `${navigation.lassoMode}`;
      for (const panel of panels) panel.stage.classList.toggle("lasso", navigation.lassoMode);
    },
  } satisfies Control;
}
