import { h } from "./dom";
import type { Panel } from "./panel";
import { FONT, type Theme } from "./theme";

/** Download the panels, their headings and the key as they look now. */
export function savePng(panels: Panel[], key: HTMLCanvasElement, theme: Theme): void {
  const { left, top } = panels[0].element.getBoundingClientRect();
  const bottom = panels[panels.length - 1].stage.getBoundingClientRect().bottom - top;
  const canvas = h("canvas", {
    width: key.width,
    height: Math.ceil(bottom * devicePixelRatio) + key.height,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(key, 0, canvas.height - key.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { fillStyle: theme.ink, font: `13px ${FONT}`, textBaseline: "middle" });
  for (const { stage, picture, overlay, title, status } of panels) {
    const box = stage.getBoundingClientRect();
    for (const layer of [picture, overlay]) {
      context.drawImage(layer, box.left - left, box.top - top, box.width, box.height);
    }
    for (const words of [title, status]) {
      const { x, y, width, height } = words.getBoundingClientRect();
      context.fillText(words.textContent ?? "", x - left, y - top + height / 2, width);
    }
  }
  h("a", { href: canvas.toDataURL(), download: "flow-map.png" }).click();
}
