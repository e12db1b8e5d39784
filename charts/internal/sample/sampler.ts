// The twin of sampler.go and probe.go.

import {
  causeOf,
  DASH,
  evaluate,
  Failure,
  formatOf,
  formatValue,
  type Reading,
  read,
  tolerate,
  type Value,
  type World,
} from "../../../engine/runtime";
import { Axis, list, phraseText } from "./axis";
import type { ChartSpec, Data, Guide, SeriesSpec, TableSpec, Trace } from "./data";

export interface Draws {
  sorted: Float64Array;
  lost: number;
}

/** Evaluates expressions in every draw. It yields often, so that its caller can keep the page responsive. */
export type Simulate = (exprs: number[], ...args: Value[]) => Generator<void, Draws[]>;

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

  height(series: SeriesSpec, ...args: Value[]): number {
    const y = +this.value(series.of, ...args);
    return this.spec.y.log && y <= 0 ? NaN : y;
  }

  text(expr: number, ...args: Value[]): string {
    const v = this.value(expr, ...args);
    return Number.isNaN(v) ? "" : formatValue(formatOf(this.world, expr), v);
  }

  /** Adds a trace with no points yet, for the series at an index. */
  trace(series: number, name = phraseText(this.world, this.spec.series[series].label)): Trace {
    const trace = { series, name, x: [], y: [] };
    this.data.traces.push(trace);
    return trace;
  }

  /** Adds the label of a trace's last point, if its series has them. */
  label(trace: Trace, ...args: Value[]): void {
    const { pointLabel } = this.spec.series[trace.series];
    if (pointLabel === undefined) return;
    trace.labels ??= [];
    trace.labels.push(this.text(pointLabel, ...args));
  }

  /** Places the author's guides and the reader's inputs, once the traces are made. */
  finish(): Data {
    const { world, data } = this;
    for (const { axis, at, to, label } of this.spec.guides ?? []) {
      const locate = (expr: number): number => this[axis].locate(this.value(expr));
      const guide: Guide = { axis, at: locate(at), label: phraseText(world, label) };
      if (to !== undefined) {
        guide.to = locate(to);
        if (Number.isNaN(guide.at) && !data[axis].names) guide.at = 0;
      }
      if (!Number.isNaN(guide.at) && !Number.isNaN(guide.to)) data.guides = [...(data.guides ?? []), guide];
    }
    for (const axis of [this.x, this.y]) {
      if (axis.spec.current !== undefined) axis.data.current = optional(axis.locate(this.value(axis.spec.current)));
    }
    return data;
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
