type Child = Node | string | null | false;

/** Make an element. Strings become text nodes, so nothing of the user's is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function button(name: string, onClick: (event: MouseEvent) => void, content?: Node) {
  const element = h("button", { type: "button" }, content ?? name);
  if (content) Object.assign(element, { title: name, ariaLabel: name });
  element.addEventListener("click", (event) => {
    // Not every browser focuses a button that is clicked, and keys would then go to the page.
    element.focus({ preventScroll: true });
    onClick(event);
  });
  return element;
}

export function icon(path: string): SVGElement {
  const [svg, outline] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  outline.setAttribute("d", path);
  svg.append(outline);
  return svg;
}

/** Screen readers announce a live region whenever it is written to, changed or not. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Fill a tooltip, and put it beside the pointer where it has room. */
export function showTooltip(
  tooltip: HTMLElement,
  heading: string,
  facts: [string, string][],
  [x, y]: [number, number],
  [width, height]: [number, number],
): void {
  tooltip.replaceChildren(
    h("b", {}, heading),
    ...facts.flatMap(([name, value]) => [h("span", {}, name), h("span", {}, value)]),
  );
  const beside = (at: number, size: number, room: number) =>
    `${Math.max(0, at + 14 + size < room ? at + 14 : at - 14 - size)}px`;
  tooltip.style.left = beside(x, tooltip.offsetWidth, width);
  tooltip.style.top = beside(y, tooltip.offsetHeight, height);
}
