// A chart's data as a download.

import { formatValue } from "../../../engine/runtime";
import { type AxisData, type Data, isDrawn, type Trace } from "../sample/data";
import type { Cell } from "./kinds";
import type { AxisLook, Look } from "./look";

/** A heading in the form that `table()` reads. */
export const heading = (look: AxisLook, label: string): string => (look.unit ? `${label} [${look.unit}]` : label);

export function cell(look: AxisLook, { names, values }: Partial<AxisData>, at: number | null | undefined): Cell {
  if (!isDrawn(at)) return "";
  if (ALL_CHARTS && names && !values) return names[at];
  const value = values?.[at] ?? at;
  return ALL_CHARTS && look.format.kind === "date"
    ? formatValue({ kind: "date", style: "plain" }, value)
    : +(value / (look.size ?? 1)).toPrecision(10);
}

/** A column for each series if they share their points, and otherwise a row for each point. */
export function plotRows(look: Look, data: Data): Cell[][] {
  const traces = data.traces.flatMap((trace): Trace[] => {
    const { band, name } = trace;
    return band
      ? [trace, { series: 0, name: `${name}, 5%`, x: band.x, y: band.low }, { series: 0, name: `${name}, 95%`, x: band.x, y: band.high }]
      : [trace];
  });
  const xHeading = heading(look.x, data.x.label);
  const x = (trace: Trace, i: number): Cell => cell(look.x, data.x, trace.x[i]);
  const y = (trace: Trace, i: number): Cell => cell(look.y, data.y, trace.y[i]);
  const labelled = ALL_CHARTS && traces.some((trace) => trace.labels);
  const [first] = traces;
  if (first && !labelled && traces.every((trace) => `${trace.x}` === `${first.x}`)) {
    const name = (trace: Trace): string => heading(look.y, look.type === "distribution" ? data.y.label : trace.name);
    return [[xHeading, ...traces.map(name)], ...first.x.map((_, i) => [x(first, i), ...traces.map((trace) => y(trace, i))])];
  }
  const rows = traces.flatMap((trace) => trace.x.map((_, i) => [trace.name, x(trace, i), y(trace, i), trace.labels?.[i]]));
  return [["series", xHeading, heading(look.y, data.y.label || "value"), "label"], ...rows].map((row) => row.slice(0, labelled ? 4 : 3));
}

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
const quote = (value: Cell): Cell =>
  typeof value === "string"
    ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replace(/^.*[",;\t\r\n].*$/s, (all) => `"${all.replace(/"/g, '""')}"`)
    : value;

export const csvOf = (rows: Cell[][]): string => rows.map((row) => `${row.map(quote).join(",")}\r\n`).join("");
