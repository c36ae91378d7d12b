/** Native inputs with their names, so that keyboards and screen readers know them. */
import { h, setText } from "./dom";

export interface Control {
  element: HTMLElement;
  /** Show the current value. */
  refresh(): void;
}

interface SliderState {
  min: number;
  max: number;
  value: number;
  text: string;
  disabled?: boolean;
}

export function slider(name: string, read: () => SliderState, write: (value: number) => void) {
  const input = h("input", { type: "range", step: 1, "aria-label": name });
  const output = h("span", { class: "value", "aria-hidden": "true" });
  input.addEventListener("input", () => write(input.valueAsNumber));
  return {
    element: h("label", {}, name, input, output),
    refresh() {
      const { min, max, value, text, disabled = false } = read();
      Object.assign(input, { min, max, value, disabled, ariaValueText: text });
      setText(output, text);
    },
  } satisfies Control;
}

export function toggle(name: string, read: () => boolean, write: (value: boolean) => void) {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => write(input.checked));
  return {
    element: h("label", {}, input, name),
    refresh() {
      input.checked = read();
    },
  } satisfies Control;
}

/** `read` gives each option's value and text, and the chosen value. One option is no choice. */
export function choice(
  name: string,
  read: () => { options: [string, string][]; value: string },
  write: (value: string) => void,
) {
  const select = h("select", { "aria-label": name });
  const element = h("label", {}, name, select);
  let listed = "";
  select.addEventListener("change", () => write(select.value));
  return {
    element,
    refresh() {
      const { options, value } = read();
      if (listed !== options.join()) {
        listed = options.join();
        select.replaceChildren(...options.map(([value, text]) => h("option", { value }, text)));
      }
      if (select.value !== value) select.value = value;
      element.hidden = options.length < 2;
    },
  } satisfies Control;
}
