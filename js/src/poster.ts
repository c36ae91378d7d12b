import { h } from "./dom";
import { memo } from "./memo";
import type { Store } from "./store";
import { outcome } from "./words";

const WHY = "This is a static picture, because WebGL 2 is off or missing in this browser.";

/** Python's picture, for a browser that can't draw its own. */
export class Poster {
  private readonly image = h("img");
  readonly element = h("div", { class: "poster" }, h("p", {}, WHY), this.image);
  private readonly show = memo((data: DataView | undefined) => {
    URL.revokeObjectURL(this.image.src);
    if (data)
      this.image.src = URL.createObjectURL(new Blob([data as BlobPart], { type: "image/png" }));
  });

  constructor(private readonly store: Store) {
    store.set("_needs_poster", true);
  }

  refresh(): void {
    this.image.alt = `Flow map: ${outcome(this.store.shown(0))}`;
    this.show(this.store.get("_poster").data);
  }
}
