import { h } from "./dom";
import { sharedContext } from "./gl";
import { offlineModel } from "./offline";
import { Store } from "./store";
import { Viewer } from "./viewer";
import { decoders, type Model } from "./wire";

/** Show a viewer in an element, and return what takes it down. */
async function mount(element: HTMLElement, model: Model, hasKernel: boolean): Promise<() => void> {
  const lifetime = new AbortController();
  const host = h("div", { class: "multifocal-viewer" });
  element.replaceChildren(host);
  new Viewer(host, await Store.open(model, hasKernel, lifetime.signal), lifetime.signal);
  return () => lifetime.abort();
}

export function renderOffline(element: HTMLElement, state: string): Promise<() => void> {
  return mount(element, offlineModel(state), false);
}

export default {
  /** Get ahead while the output is on its way. */
  initialize({ model }: { model: Model }): void {
    decoders._scene(model.get("_scene"));
    decoders._labels(model.get("_labels"));
    decoders._times(model.get("_times"));
    decoders._frames(model.get("_frames"));
    sharedContext();
  },
  render: ({ model, el }: { model: Model; el: HTMLElement }) => mount(el, model, true),
};
