// Series that plot the rows of a table, and the labels of points. Their twins are in chart.go.

import { formatOf, formatValue, type Value } from "../../../engine/runtime";
import { say } from "./axis";
import type { Sampler } from "./chart";
import type { SeriesSpec, Trace } from "./data";

function text(sampler: Sampler, expr: number, ...args: Value[]): string {
  const v = sampler.value(expr, ...args);
  return Number.isNaN(v) ? "" : formatValue(formatOf(sampler.world, expr), v);
}

export function labelPoint(sampler: Sampler, series: SeriesSpec, trace: Trace, ...args: Value[]): void {
  if (series.pointLabel === undefined) return;
  trace.labels ??= [];
  trace.labels.push(text(sampler, series.pointLabel, ...args));
}

export function sampleRows(sampler: Sampler, series: SeriesSpec, index: number, rows: Value[]): void {
  const groups = new Map<string, Trace>();
  for (const row of rows) {
    const x = sampler.x.position(sampler.value(series.x, row));
    if (Number.isNaN(x)) continue;
    const name = series.group === undefined ? say(sampler.world, series.label) : text(sampler, series.group, row);
    const trace = groups.get(name) ?? { series: index, name, x: [], y: [] };
    groups.set(name, trace);
    trace.x.push(x);
    trace.y.push(sampler.height(series, row));
    labelPoint(sampler, series, trace, row);
  }
  sampler.data.traces.push(...groups.values());
}
