/** The panels, their headings and the key as they look now: to download, and for the notebook. */
import { h } from "./dom";
import type { Panel } from "./panel";
import type { Store } from "./store";
import { FONT, type Theme } from "./theme";

const REST_MS = 300;
const LINE_HEIGHT = 17.5;

export function snapshot(
  panels: Panel[],
  key: HTMLCanvasElement,
  theme: Theme,
  diagram?: HTMLCanvasElement,
): HTMLCanvasElement {
  const { left, top } = (diagram ?? panels[0].element).getBoundingClientRect();
  const bottom = panels[panels.length - 1].stage.getBoundingClientRect().bottom - top;
  const canvas = h("canvas", {
    width: key.width,
    height: Math.ceil(bottom * devicePixelRatio) + key.height,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(key, 0, canvas.height - key.height);
  if (diagram) context.drawImage(diagram, 0, 0);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { fillStyle: theme.ink, font: `13px ${FONT}`, textBaseline: "middle" });
  for (const { stage, picture, overlay, title, status } of panels) {
    const box = stage.getBoundingClientRect();
    for (const layer of [picture, overlay]) {
      context.drawImage(layer, box.left - left, box.top - top, box.width, box.height);
    }
    for (const words of [title, status]) {
      const { x, y, width } = words.getBoundingClientRect();
      for (const [row, line] of wrapped(context, words.textContent ?? "", width + 1).entries()) {
        context.fillText(line, x - left, y - top + (row + 0.5) * LINE_HEIGHT, width);
      }
    }
  }
  return canvas;
}

function wrapped(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && context.measureText(longer).width <= width) lines.splice(-1, 1, longer);
      else lines.push(word);
    }
    return lines;
  });
}

export function download(canvas: HTMLCanvasElement): void {
  h("a", { href: canvas.toDataURL(), download: "flow-map.png" }).click();
}

/** Hides the picture that a saved notebook shows (widget/saved_picture.py), and keeps it current. */
export class SavedPicture {
  private readonly style = h("style");
  private drawnFrom?: unknown[];
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    host: HTMLElement,
    private readonly store: Store,
    private readonly take: () => HTMLCanvasElement,
    signal: AbortSignal,
  ) {
    // Outside the shadow root, and gone with the viewer.
    host.after(this.style);
    signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      this.style.remove();
    });
  }

  hide(): void {
    const name = this.store.get("_picture_name");
    const rule =
      name && `.${name}, .jp-OutputArea-child:has(.${name}) { display: none !important }`;
    if (this.style.textContent !== rule) this.style.textContent = rule;
  }

  /** Send a new picture once `causes` have changed and come to rest. Python drew the first. */
  follow(causes: unknown[]): void {
    const before = this.drawnFrom;
    this.drawnFrom = causes;
    if (!this.store.get("_picture_name") || (before ?? causes).every((c, i) => c === causes[i])) {
      return;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), REST_MS);
  }

  private send(): void {
    const { store } = this;
    // A notebook hides the cells that are out of sight, and those have no measures.
    if (store.isSearching || store.hasLostKernel || !this.style.parentElement?.clientWidth) return;
    const canvas = this.take();
    const width = Math.round(canvas.width / devicePixelRatio);
    canvas.toBlob(async (png) => png && store.send({ width }, await png.arrayBuffer()));
  }
}
