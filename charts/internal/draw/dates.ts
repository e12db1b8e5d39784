// Ticks on the calendar: days, months or years.

import { formatValue } from "../../../engine/runtime";
import { roundUp, type Scale } from "./scale";
import { multiples, type Tick } from "./ticks";

const DAY = 86400;
const MONTH = 2629800; // a twelfth of 365.25 days
const MONTHS_TO_1970 = 23640;

const write = (seconds: number, style?: string): Tick => [
  seconds,
  formatValue({ kind: "date", style }, seconds).replace(/( \D{3})\D* /, "$1 "),
];

/** Ticks that are at least `least` seconds apart. */
export function dateTicks({ low, high }: Scale, least: number): Tick[] {
  const days = [1, 2, 7, 14].find((n) => n * DAY >= least);
  if (days) return multiples(low, high, days * DAY).map((seconds) => write(seconds));
  const months = [1, 3, 6].find((n) => n * MONTH >= least) ?? 12 * roundUp(Math.max(1, least / MONTH / 12));
  return multiples(low / MONTH + MONTHS_TO_1970 - 1, high / MONTH + MONTHS_TO_1970 + 1, months)
    .map((month) => Date.UTC(1970, month - MONTHS_TO_1970) / 1000)
    .filter((seconds) => seconds >= low && seconds <= high)
    .map((seconds) => write(seconds, months < 12 ? "short" : "year"));
}
