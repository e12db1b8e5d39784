// The twins of the types in data.go, and of those in the spec package.

import type { Format } from "../../../engine/runtime";

declare global {
  /**
   * False in the bundle for a page whose charts are all curves over a range of numbers: no heatmap,
   * tornado, bars, points, rows, stacks, dates, or axis of names or steps. Chart.Grids says which.
   */
  const ALL_CHARTS: boolean;
}

/** A gap is null from the build, and NaN from the browser's sampler. */
export type Numbers = (number | null)[];

export const isDrawn = (x: number | null | undefined): x is number => typeof x === "number" && !Number.isNaN(x);

export interface AxisData {
  label: string;
  range?: number[];
  names?: string[];
  values?: number[];
  current?: number;
}

export interface Trace {
  series: number;
  name: string;
  x: Numbers;
  y: Numbers;
  z?: Numbers;
  labels?: string[];
  current?: number;
  band?: { x: number[]; low: number[]; high: number[]; lost?: number };
}

export interface Mark {
  axis: "x" | "y";
  at: number;
  to?: number;
  label: string;
}

export interface Data {
  x: AxisData;
  y: AxisData;
  traces: Trace[];
  marks?: Mark[];
  legend?: string[];
}

/** Texts, and the IDs of expressions to put between them. */
export type Phrase = (string | number)[];

export interface AxisSpec {
  label: Phrase;
  log?: boolean;
  category?: boolean;
  format: Format;
  low?: number;
  high?: number;
  step?: number;
  values?: number;
  current?: number;
}

export interface SeriesSpec {
  label: Phrase;
  of: number;
  rows?: number;
  x?: number;
  y?: number;
  pointLabel?: number;
  group?: number;
  interval?: boolean;
  scatter?: boolean;
}

export interface ChartSpec {
  type: string;
  x: AxisSpec;
  y: AxisSpec;
  series: SeriesSpec[];
  marks?: { axis: "x" | "y"; at: number; to?: number; label?: Phrase }[];
  swings?: { name: string; label: string; of: number; low: number; high: number; range: string }[];
  samples: number;
}

export interface TableSpec {
  axis?: AxisSpec;
  rows?: number;
  columns: number[];
  labels: Phrase[];
}
