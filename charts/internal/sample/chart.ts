// The twin of chart.go, curve.go, probe.go and table.go.

import { causeOf, DASH, evaluate, Failure, type Reading, read, tolerate, type Value, type World } from "../../../engine/runtime";
import { Axis, between, list, need, say } from "./axis";
import type { ChartSpec, Data, Mark, SeriesSpec, TableSpec, Trace } from "./data";
import { sampleHeatmap } from "./heatmap";
import { labelPoint, sampleRows } from "./rows";

const TOLERANCE = 0.001;
const MAX_SPLITS = 8;
const MAX_EXTRA = 1000;

type Column = [x: Value, ys: number[]];

export const optional = (x: number): number | undefined => (Number.isNaN(x) ? undefined : x);

export class Sampler {
  readonly x: Axis;
  readonly y: Axis;
  readonly data: Data;
  /** Why the first gap is there. */
  cause?: string;

  constructor(
    readonly world: World,
    readonly spec: ChartSpec,
  ) {
    this.x = new Axis(world, spec.x);
    this.y = new Axis(world, spec.y);
    this.data = { x: this.x.data, y: this.y.data, traces: [] };
  }

  /** Missing if the formula has no value here. */
  value(expr: number | undefined, ...args: Value[]): Value {
    const v = tolerate(() => evaluate(this.world, expr ?? 0, ...args));
    if (!(v instanceof Failure)) return v;
    this.cause ??= v.message;
    return NaN;
  }

  height(series: SeriesSpec, arg: Value): number {
    const y = +this.value(series.of, arg);
    return this.spec.y.log && y <= 0 ? NaN : y;
  }

  /** Samples all that needs no draws of the uncertain inputs. */
  sample(): Data {
    if (ALL_CHARTS && this.spec.type === "heatmap") sampleHeatmap(this);
    else this.plot();
    return this.withMarks();
  }

  withMarks(): Data {
    const { world, data } = this;
    for (const { axis, at, to, label } of this.spec.marks ?? []) {
      const locate = (expr: number): number => this[axis].locate(this.value(expr));
      const mark: Mark = { axis, at: locate(at), label: say(world, label) };
      if (to !== undefined) {
        mark.to = locate(to);
        if (Number.isNaN(mark.at) && !data[axis].names) mark.at = 0;
      }
      if (!Number.isNaN(mark.at) && !Number.isNaN(mark.to)) data.marks = [...(data.marks ?? []), mark];
    }
    for (const axis of [this.x, this.y]) {
      if (axis.spec.current !== undefined) axis.data.current = optional(axis.locate(this.value(axis.spec.current)));
    }
    return data;
  }

  private plot(): void {
    const { world, spec } = this;
    const swept = spec.series.filter((series) => series.rows === undefined);
    const columns = swept.length ? this.sweep(swept) : [];
    spec.series.forEach((series, index) => {
      if (ALL_CHARTS && series.rows !== undefined) {
        sampleRows(this, series, index, list(world, series.rows));
        return;
      }
      const trace: Trace = { series: index, name: say(world, series.label), x: [], y: [] };
      for (const [x, ys] of columns) {
        trace.x.push(this.x.position(x));
        trace.y.push(ys[swept.indexOf(series)]);
        if (ALL_CHARTS) labelPoint(this, series, trace, x);
      }
      if (spec.x.current !== undefined) trace.current = optional(this.height(series, need(world, spec.x.current)));
      this.data.traces.push(trace);
    });
  }

  private sweep(curves: SeriesSpec[]): Column[] {
    const { x, y, samples } = this.spec;
    const at = (point: Value): Column => [point, curves.map((series) => this.height(series, point))];
    const even = this.x.points(samples).map(at);
    if (ALL_CHARTS && (x.values !== undefined || x.step || curves.some((series) => series.scatter))) return even;

    const warp = y.log ? Math.log : Number;
    const bounds = this.data.y.range;
    let [lowest, highest] = [Infinity, -Infinity];
    for (const value of (bounds ?? even.flatMap(([, ys]) => ys)).map(warp)) {
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    const scaled = (value: number): number =>
      bounds ? Math.max(2 * lowest - highest, Math.min(warp(value), 2 * highest - lowest)) : warp(value);
    const allowed = TOLERANCE * Math.max(highest - lowest, 1e-6 * Math.abs(highest));
    const columns = [even[0]];
    let extra = 0;
    const split = (a: Column, b: Column, depth: number): void => {
      const middle = depth < MAX_SPLITS && extra < MAX_EXTRA ? at(between(+a[0], +b[0], 0.5, x.log)) : undefined;
      const misdrawn = middle?.[1].some((value, i) => {
        const ends = [a[1][i], b[1][i]];
        const gapStarts = ends.some((end) => Number.isNaN(end) !== Number.isNaN(value));
        return gapStarts || Math.abs(scaled(value) - (scaled(ends[0]) + scaled(ends[1])) / 2) > allowed;
      });
      if (middle && misdrawn) {
        extra++;
        split(a, middle, depth + 1);
        split(middle, b, depth + 1);
      } else columns.push(b);
    };
    for (let i = 1; i < even.length; i++) split(even[i - 1], even[i], 0);
    return columns;
  }
}

export function sampleTable(world: World, spec: TableSpec): Reading[][] {
  try {
    const rows = spec.axis ? new Axis(world, spec.axis).points(0) : list(world, spec.rows ?? 0);
    return rows.map((row) => spec.columns.map((column) => read(world, column, row)));
  } catch (error) {
    return [spec.columns.map(() => ({ text: DASH, cause: causeOf(error) }))];
  }
}
