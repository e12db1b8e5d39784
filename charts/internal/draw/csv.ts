// A chart's data as a download.

import { formatValue } from "../../../engine/runtime";
import { type AxisData, isDrawn } from "../sample/data";
import type { AxisDesign } from "./design";

export type Cell = string | number | null | undefined;

/** A heading in the form that `table()` reads. */
export const heading = (design: AxisDesign, label: string): string => (design.unit ? `${label} [${design.unit}]` : label);

export function cell(design: AxisDesign, { names, values }: Partial<AxisData>, at: number | null | undefined): Cell {
  if (!isDrawn(at)) return "";
  if (names && !values) return names[at];
  const value = values?.[at] ?? at;
  return design.format.kind === "date"
    ? formatValue({ kind: "date", style: "plain" }, value)
    : +(value / (design.size ?? 1)).toPrecision(10);
}

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
const quote = (value: Cell): Cell =>
  typeof value === "string"
    ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replace(/^.*[",;\t\r\n].*$/s, (all) => `"${all.replace(/"/g, '""')}"`)
    : value;

export const csvOf = (rows: Cell[][]): string => rows.map((row) => `${row.map(quote).join(",")}\r\n`).join("");
