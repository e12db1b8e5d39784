// A chart in words, for a reader who can't see it.

import { type Data, isDrawn, type Trace } from "../sample/data";
import { type Look, valueText } from "./look";

const MOST_LISTED = 12;

export const listed = (items: string[]): string =>
  items.slice(0, MOST_LISTED).join("; ") + (items.length > MOST_LISTED ? `; and ${items.length - MOST_LISTED} more` : "");

export function describeMarks(look: Look, data: Data): string {
  const marks = (data.marks ?? []).map(({ axis, at, to, label }) => {
    const names = ALL_CHARTS ? data[axis].names : undefined;
    const text = (value: number): string =>
      names ? `${Number.isInteger(value) ? "" : "about "}${names[Math.round(value)]}` : valueText(look[axis], data[axis], value);
    return `${label || "unlabelled"}, ${to === undefined ? `at ${text(at)}` : `from ${text(at)} to ${text(to)}`}`;
  });
  return marks.length ? ` Marked: ${listed(marks)}.` : "";
}

function describeTrace(look: Look, data: Data, { series, name, x, y, labels, current, band }: Trace): string {
  const yText = (value: number): string => valueText(look.y, data.y, value);
  const xText = (value: number): string => valueText(look.x, data.x, value);
  const points = y.flatMap((value, i) => (isDrawn(value) ? [{ value, at: x[i] ?? 0, label: labels?.[i] }] : []));
  const say = ({ value, at, label }: (typeof points)[0]): string =>
    `${ALL_CHARTS && label ? `${label}, ` : ""}${yText(value)} ${ALL_CHARTS && data.x.names && !data.x.values ? "for" : "at"} ${xText(at)}`;
  if (!points.length) return `${name} has no values.`;
  if (ALL_CHARTS && (look.option.series[series].type !== "line" || labels)) return `${name}: ${listed(points.map(say))}.`;
  const [first, last] = [points[0], points[points.length - 1]];
  const [lowest, highest] = [-1, 1].map((sign) => points.reduce((best, point) => (sign * point.value > sign * best.value ? point : best)));
  // A difference too small to print isn't worth a mention.
  const differ = (a: typeof first, b: typeof first): boolean => a.value !== b.value && yText(a.value) !== yText(b.value);
  const isTurn = (point: typeof first): boolean => point !== last && differ(point, first) && differ(point, last);
  return [
    differ(lowest, highest) ? `${name} goes from ${say(first)} to ${say(last)}` : `${name} stays at ${yText(first.value)}`,
    isTurn(lowest) && `with a low of ${say(lowest)}`,
    isTurn(highest) && `with a high of ${say(highest)}`,
    band && "inside a shaded 90% interval",
    current !== undefined &&
      data.x.current !== undefined &&
      !data.x.names &&
      `and is ${yText(current)} at the chosen ${xText(data.x.current)}`,
  ]
    .filter(Boolean)
    .join(", ")
    .concat(".");
}

export function describePlot(look: Look, data: Data): string {
  const axis = (key: "x" | "y"): string =>
    (data[key].label || (key === "y" ? data.traces.map((trace) => trace.name).join(", ") : "names")) +
    (look[key].log ? " (log scale)" : "");
  const traces = look.type === "distribution" ? [] : data.traces.map((trace) => ` ${describeTrace(look, data, trace)}`);
  return `${look.type[0].toUpperCase() + look.type.slice(1)} chart of ${axis("y")} against ${axis("x")}.${traces.join("")}${describeMarks(look, data)}`;
}
