import type { Model, Traits } from "./wire";

/** The model of an exported page, which has no kernel behind it. */
export function offlineModel(json: string): Model {
  const traits: Traits = JSON.parse(json, (_, value) => {
    if (typeof value?.base64 !== "string") return value;
    const text = atob(value.base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new DataView(bytes.buffer);
  });
  // Only the viewer itself changes anything, so there is nothing to send or to hear.
  return {
    get: (name) => traits[name],
    set(name, value) {
      traits[name] = value;
    },
    save_changes() {},
    send() {},
    on() {},
    off() {},
  };
}
