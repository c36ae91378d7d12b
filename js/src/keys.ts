/** Which keys are the viewer's, and which the notebook's around it. */

function isOurs(event: KeyboardEvent): boolean {
  const isChord = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return !isChord && !event.shiftKey && !event.altKey;
  if (!isChord) return true;
  // The place of a key tells it on a keyboard without Latin letters.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
  const [target] = event.composedPath();
  const isTyping = target instanceof HTMLInputElement && target.type === "search";
  // Undo and redo would change a cell's code, unseen. In a text box all chords edit, but Save.
  return isTyping ? letter !== "S" : letter === "Z" || letter === "Y";
}

/** A notebook would take plain keys as commands on its cells. Save and Run stay its own. */
export function keepKeys(host: HTMLElement, signal: AbortSignal): void {
  const tellJupyterLab = (event: KeyboardEvent) =>
    host.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
  window.addEventListener("keydown", tellJupyterLab, { capture: true, signal });
  host.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation());
}
