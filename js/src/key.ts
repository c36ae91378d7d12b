/** The key under the panels: what a width, a shape, an opacity and a colour mean. */
import type { Camera } from "./camera";
import { shortened } from "./labels";
import type { Marks } from "./marks";
import { LABEL_FONT } from "./overlay";
import type { TimeRange } from "./shades";
import type { Theme } from "./theme";
import type { Looks, Values } from "./wire";
import { counted, number, percent, roundValues, valueText } from "./words";

const WIDEST_SAMPLE = 7;
const ROW = 22;

interface Entry {
  text: string;
  /** The sample before the text is this wide, and is drawn from (0, 0) to the right. */
  room: number;
  draw?: (context: CanvasRenderingContext2D) => void;
}

export function keyEntries(
  marks: Marks,
  camera: Camera,
  looks: Looks,
  times: TimeRange | null,
  values: Values | null,
  recordsJumps: boolean,
) {
  const entries: Entry[] = [];
  if (marks.source.length) {
    // Flows in the key are time-scaled already.
    const scale = camera.widthScale / camera.markovTime;
    entries.push({ text: "Link flow", room: 0 });
    for (const flow of roundValues(WIDEST_SAMPLE / scale)) {
      const width = flow * scale;
      entries.push({
        text: percent(flow),
        room: 20,
        draw: (c) => c.fillRect(0, -width / 2, 20, width),
      });
    }
  }
  if (marks.linksLeftOut) {
    entries.push({ text: `(${counted(marks.linksLeftOut, "weaker link")} left out)`, room: 0 });
  }
  if (recordsJumps) entries.push({ text: "(jumps are not drawn)", room: 0 });
  if (marks.shares?.length && !times && !values) {
    entries.push({ text: "shares of flow", room: 10, draw: pie(looks) });
  }
  if (marks.isFeature) {
    entries.push({ text: "feature", room: 7, draw: (c) => c.strokeRect(0, -3.5, 7, 7) });
  }
  if (marks.support) {
    const draw = gradient([`${looks.grey}26`, looks.grey], 36);
    entries.push({ text: "support, 0 to 1", room: 36, draw });
  }
  if (times) {
    const [shortest, longest] = times.map(number);
    entries.push({ text: `Local time ${shortest}`, room: 0 });
    entries.push({ text: longest, room: 80, draw: gradient(looks.ramp, 80) });
  }
  return values ? [...entries, ...valueEntries(values, looks)] : entries;
}

function valueEntries(values: Values, looks: Looks): Entry[] {
  const dot = (text: string, colour: string): Entry => ({
    text,
    room: 10,
    draw(context) {
      context.fillStyle = colour;
      context.beginPath();
      context.arc(5, 0, 5, 0, 2 * Math.PI);
      context.fill();
    },
  });
  const name = shortened(values.name);
  const entries: Entry[] = values.categories
    ? values.colours.map((colour, place) => dot(valueText(values, place), colour))
    : [
        { text: valueText(values, values.span[0]), room: 0 },
        { text: valueText(values, values.span[1]), room: 80, draw: gradient(values.colours, 80) },
      ];
  if (name) entries.unshift({ text: name, room: 0 });
  return values.hasGaps ? [...entries, dot("no value", looks.noValue)] : entries;
}

function pie({ grey, noValue }: Looks): Entry["draw"] {
  return (context) => {
    for (const [colour, start] of [
      [grey, 0.5],
      [noValue, 1.5],
    ] as const) {
      context.fillStyle = colour;
      context.beginPath();
      context.arc(5, 0, 5, start * Math.PI, (start + 1) * Math.PI);
      context.fill();
    }
  };
}

function gradient(stops: string[], width: number): Entry["draw"] {
  return (context) => {
    const fill = context.createLinearGradient(0, 0, width, 0);
    for (const [i, stop] of stops.entries()) fill.addColorStop(i / (stops.length - 1), stop);
    context.fillStyle = fill;
    context.fillRect(0, -4, width, 8);
  };
}

export function drawKey(canvas: HTMLCanvasElement, entries: Entry[], grey: string, theme: Theme) {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const width = canvas.clientWidth;
  context.font = LABEL_FONT;
  let [x, y] = [10, ROW / 2];
  const placed = entries.map((entry) => {
    const indent = entry.room && entry.room + 5;
    const length = indent + context.measureText(entry.text).width + 10;
    if (x + length > width && x > 10) [x, y] = [10, y + ROW];
    x += length;
    return { ...entry, indent, x: x - length, y };
  });
  const height = y + ROW / 2;
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.ariaLabel = `Key: ${entries.map(({ text }) => text).join(", ")}`;
  Object.assign(context, { font: LABEL_FONT, textBaseline: "middle", lineWidth: 1.5 });
  for (const { text, draw, indent, x, y } of placed) {
    context.resetTransform();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(x, y);
    Object.assign(context, { fillStyle: grey, strokeStyle: grey });
    draw?.(context);
    context.fillStyle = theme.ink;
    context.fillText(text, indent, 0.5);
  }
}
