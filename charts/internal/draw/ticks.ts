// Round values to write along an axis, with their units.

import { type Format, formatValue } from "../../../engine/runtime";
import { roundUp, type Scale } from "./scale";

export type Tick = [value: number, label: string];

const DAY = 86400;
const MONTH = 30.4375 * DAY;

/** Splits an axis' unit between its ticks and its title, which takes a price's "per" and any long name. */
export function unitOf(scale: Scale, longest: number): [format: Format, note: string] {
  const { format } = scale.look;
  const { rungs = [], currency, per = "" } = format;
  if (currency) return [{ ...format, per: "" }, per && currency + per.replace("/", " per ")];
  const name = rungs.length === 1 ? ((rungs[0].many ?? rungs[0].one ?? "") + per).trim() : "";
  return name.length > longest ? [{ ...format, per: "", rungs: [{ size: rungs[0].size }] }, name] : [format, ""];
}

function multiples(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.min(Math.floor(high / step + 1e-9) - first + 1, 40) }, (_, i) => (first + i) * step);
}

function dateTicks({ low, high }: Scale, least: number): Tick[] {
  const write = (seconds: number, style?: string): Tick => [seconds, formatValue({ kind: "date", style }, seconds).replace(/( \w{3})\w* /, "$1 ")];
  const days = [1, 2, 7, 14].find((n) => n * DAY >= least);
  if (days) return multiples(low, high, days * DAY).map((seconds) => write(seconds));
  const months = [1, 3, 6].find((n) => n * MONTH >= least) ?? 12 * roundUp(Math.max(1, least / MONTH / 12));
  return multiples(low / MONTH + 1970 * 12 - 1, high / MONTH + 1970 * 12 + 1, months)
    .map((month) => Date.UTC(1970, month - 1970 * 12) / 1000)
    .filter((seconds) => seconds >= low && seconds <= high)
    .map((seconds) => write(seconds, months < 12 ? "short" : "year"));
}

/** The ticks of an axis. A higher `level` gives fewer. */
export function ticksOf(scale: Scale, format: Format, level: number): Tick[] {
  const { low, high, log, stops, data } = scale;
  if (data.names) {
    const stride = level < 2 ? level + 1 : data.names.length % 8 ? roundUp(1.5 ** level) : 2 ** level;
    // Counting from 1, it is the multiples that are round.
    const offset = +(data.values?.[0] === 1 && data.values[1] === 2);
    return data.names.map((name, i): Tick => [i, name]).filter(([i]) => (i + offset) % stride === 0);
  }
  const least = (scale.step || (high - low) / 9) * 1.5 ** level;
  if (format.kind === "date") return dateTicks(scale, least);

  const rungs = format.rungs ?? [{ size: 1 }];
  const largest = Math.max(-low, high) / rungs[rungs.length - 1].size;
  const extreme = log && (largest >= 1e15 || low < rungs[0].size * 1e-5);
  const style = format.style ?? (extreme && rungs.length === 1 ? "sci" : largest >= 1e4 ? "short" : undefined);
  const write = (value: number, units = rungs): Tick => [
    value,
    formatValue({ ...format, style, rungs: units, home: 0, decimals: undefined, digits: style === "hex" ? format.digits : 10 }, value).replace(/\b1 × /, ""),
  ];
  if (stops && !level) return stops.map((value) => [value, formatValue({ ...format, style }, value)]);
  if (!log || high < 5 * low) return multiples(low, high, scale.roundStep(least)).map((value) => write(value, [scale.rung()]));

  // Powers of ten of each unit in turn, so that times go 10 s, 1 min, 10 min, 1 hour.
  const coarseness = level + (high > 300 * low ? 2 : 0);
  const stride = coarseness < 5 ? Math.max(1, coarseness - 1) : 3 * 2 ** (coarseness - 4);
  const first = Math.min(0, Math.floor(Math.log10(low / rungs[0].size)));
  const found: [value: number, rung: number, place: number][] = [];
  let [place, home] = [0, 0];
  rungs.forEach(({ size }, i) => {
    const next = rungs[i + 1]?.size ?? Infinity;
    if (i === (format.home ?? 0)) home = place - (i ? 0 : first);
    for (let power = i ? 0 : first; size * 10 ** power < next / 4 || !power; power++, place++) {
      if (power > 0 && next === Infinity && size * 10 ** power > high * 1.001) break;
      for (const m of [[1, 2, 5], [1, 3], [1]][Math.min(coarseness, 2)]) {
        const value = m * size * 10 ** power;
        if (value >= low * 0.9999 && value <= high * 1.0001 && value < next * 0.7) found.push([value, i, place]);
      }
    }
  });
  return found.filter((tick) => (tick[2] - home) % stride === 0).map(([value, i]) => write(value, [rungs[i]]));
}
