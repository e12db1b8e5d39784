// The twins of the types in look.go, and the part of ECharts that we call.

import { type Format, formatValue } from "../../../engine/runtime";
import type { AxisData } from "../sample/data";

export interface AxisLook {
  format: Format;
  log?: boolean;
  discrete?: boolean;
  unit?: string;
  size?: number;
}

export interface SeriesOption {
  type: "line" | "bar" | "scatter";
  color?: string;
  lineStyle?: { type?: string; [other: string]: unknown };
  areaStyle?: object;
  [other: string]: unknown;
}

export interface Look {
  type: string;
  x: AxisLook;
  y: AxisLook;
  z?: AxisLook;
  stacked?: boolean[];
  spare: number[];
  option: { series: SeriesOption[]; xAxis: object[]; yAxis: object[]; tooltip: object };
}

export interface Plotter {
  setOption(option: object, replace: boolean): void;
  resize(size: object): void;
  dispatchAction(action: object): void;
  dispose(): void;
  renderToSVGString(): string;
}

declare global {
  const echarts: { init(host: HTMLElement | null, theme: null, options: object): Plotter };
}

/** The text of a place on an axis. */
export const valueText = (look: AxisLook, data: AxisData, at: number): string => data.names?.[at] ?? formatValue(look.format, at);

export const spareColour = ({ spare }: Look, index: number): string => `var(--q${spare[index % spare.length]})`;
