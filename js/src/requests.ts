import type { Request, Settings } from "./wire";

/** A search that takes longer than this waits for the slider to rest. */
const QUICK_MS = 120;
const LONGEST_REST_MS = 400;

/** Asks Python for one thing at a time, and always for the latest position of the controls. */
export class Requests {
  /** Settings that the user has chosen and Python has yet to answer. */
  wanted: Settings | null = null;
  private asked: (Request & { at: number }) | null = null;
  private widthsAsked = "";
  private changedAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly send: (request: Request) => void,
    private searchMs: number,
  ) {}

  want(settings: Settings, before: Settings): void {
    if (!this.wanted) this.widthsAsked = widthsOf(before);
    this.wanted = settings;
    this.changedAt = Date.now();
    this.askNext();
  }

  answered(id: number | undefined): void {
    const { asked } = this;
    if (!asked || asked.id !== id) return;
    this.asked = null;
    if (asked.search) {
      this.searchMs = Date.now() - asked.at;
      if (this.wanted === asked.settings) this.wanted = null;
    }
    this.askNext();
  }

  /** Nobody is left to answer. */
  abandon(): void {
    clearTimeout(this.timer);
    this.wanted = this.asked = null;
  }

  private askNext(): void {
    clearTimeout(this.timer);
    const settings = this.wanted;
    if (this.asked || !settings) return;
    const rest = this.searchMs > QUICK_MS ? Math.min(this.searchMs, LONGEST_REST_MS) : 0;
    const wait = this.changedAt + rest - Date.now();
    if (wait > 0 && widthsOf(settings) === this.widthsAsked) {
      this.timer = setTimeout(() => this.askNext(), wait);
      return;
    }
    // Random, because several views of one widget hear each other's replies.
    const request = { id: Math.random(), search: wait <= 0, settings };
    this.asked = { ...request, at: Date.now() };
    this.widthsAsked = widthsOf(settings);
    this.send(request);
  }
}

function widthsOf({ variable, damping }: Settings): string {
  return variable ? `${damping}` : "constant";
}
