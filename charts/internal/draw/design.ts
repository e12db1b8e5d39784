// The twins of the types in design.go. A test compares their fields.

import { type Format, formatValue } from "../../../engine/runtime";
import type { Option } from "../echarts/plot";
import type { AxisData } from "../sample/data";

export interface AxisDesign {
  format: Format;
  log?: boolean;
  discrete?: boolean;
  unit?: string;
  size?: number;
}

export interface SeriesDesign {
  type: string;
  colour: number;
  dash?: string;
  filled?: boolean;
  stacked?: boolean;
}

export interface Design {
  type: string;
  x: AxisDesign;
  y: AxisDesign;
  z?: AxisDesign;
  series: SeriesDesign[];
  spare: number[];
  option: Option;
}

/** The text of a place on an axis. */
export const valueText = (design: AxisDesign, data: AxisData, at: number): string => data.names?.[at] ?? formatValue(design.format, at);

export const themeColour = (number: number): string => `var(--q${number})`;

export const spareColour = ({ spare }: Design, index: number): string => themeColour(spare[index % spare.length]);
