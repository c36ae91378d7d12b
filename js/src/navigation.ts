/** Pan and zoom, shared by all panels of a viewer. */
import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Transform } from "./camera";
import type { Panel } from "./panel";
import type { Store } from "./store";

const KEY_PAN = 60;
const HINT_MS = 1200;
export const ZOOM_STEP = 1.6;

export class Navigation {
  transform: Transform = zoomIdentity;
  /** While this is on, dragging draws a lasso instead of panning. */
  lassoMode = false;
  private readonly behaviour = zoom<HTMLElement, unknown>();

  constructor(
    private readonly store: Store,
    private readonly panels: Panel[],
  ) {
    this.behaviour
      .scaleExtent([0.5, 2000])
      .clickDistance(4)
      .filter((event) => this.isOurs(event))
      .wheelDelta((event: WheelEvent) => {
        const pixels = event.deltaY * (event.deltaMode ? 25 : 1);
        // A pinch sends many small steps, and a wheel few large ones.
        return Math.max(-0.5, Math.min(0.5, -0.02 * pixels));
      })
      .on("zoom", ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
        this.transform = transform;
        for (const panel of panels) {
          select(panel.stage).property("__zoom", transform);
          panel.pointer = null;
        }
        store.changed();
      });
    for (const panel of panels) {
      select<HTMLElement, unknown>(panel.stage).call(this.behaviour).on("dblclick.zoom", null);
      panel.stage.addEventListener("keydown", (event) => this.onKey(event));
      panel.stage.addEventListener("wheel", () => explainWheel(panel), { passive: true });
    }
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.stage, factor);
  }

  fit(): void {
    this.behaviour.transform(this.stage, zoomIdentity);
  }

  /** Bring nodes to the middle, near enough to tell them from their neighbours. */
  show(nodes: number[]): void {
    const { scene } = this.store;
    const camera = this.panels[0].view?.camera;
    const placed = nodes.filter((node) => !scene.hidden?.[node]);
    if (!camera || !placed.length) return;
    const count = scene.hidden?.filter((isHidden) => !isHidden).length ?? scene.x.length;
    const { k, x, y } = camera.framing(scene, placed, Math.sqrt(count) / 8);
    this.behaviour.transform(this.stage, k > 1.2 ? new ZoomTransform(k, x, y) : zoomIdentity);
  }

  private get stage() {
    return select<HTMLElement, unknown>(this.panels[0].stage);
  }

  /** A plain wheel and one finger belong to the page. A pinch arrives as a wheel with Ctrl. */
  private isOurs(event: MouseEvent | TouchEvent): boolean {
    if (event.type === "wheel") return event.ctrlKey || event.metaKey;
    if ("touches" in event) return event.touches.length > 1;
    return !event.button && !event.shiftKey && !this.lassoMode;
  }

  private onKey(event: KeyboardEvent): void {
    const pan = (x: number, y: number) => () => {
      const step = KEY_PAN / this.transform.k;
      this.behaviour.translateBy(this.stage, x * step, y * step);
    };
    const actions: Record<string, () => void> = {
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      "0": () => this.fit(),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

/** Only wheel events that the zoom has let pass get here. */
function explainWheel({ hint }: Panel): void {
  hint.textContent = "Hold Ctrl or ⌘ and scroll to zoom";
  hint.animate({ opacity: [1, 1, 0] }, HINT_MS);
}
