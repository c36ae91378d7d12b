import { memo } from "./memo";
import { type Rgb, rgbOf } from "./paint";
import type { Traits } from "./wire";

export interface Theme {
  name: "light" | "dark";
  ink: string;
  paper: string;
  paperRgb: Rgb;
}

export const FONT = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

function theme(name: Theme["name"], ink: string, paper: string): Theme {
  return { name, ink, paper, paperRgb: rgbOf(paper) };
}

const THEMES = {
  light: theme("light", "#22252a", "#ffffff"),
  dark: theme("dark", "#e8eaed", "#16181d"),
};

/** Front ends name their themes in many ways, but a dark one always has light text. */
export function themeOf(host: Element, choice: Traits["theme"]): Theme {
  return THEMES[choice === "auto" ? themeWithText(getComputedStyle(host).color) : choice];
}

const themeWithText = memo((colour: string): Theme["name"] => {
  // A canvas reads every notation of colour that CSS has.
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return "light";
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "dark" : "light";
});
