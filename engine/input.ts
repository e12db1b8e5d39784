// A reader's inputs: where a slider stands, and how a value is typed or written in a link.

export interface Slider {
  start: number;
  min: number;
  max: number;
  step?: number;
  log?: boolean;
}

/** The twin of input in script.go. It has a slider, or else the labels of a choice. */
export interface Input {
  name: string;
  def: number;
  expr: number;
  slider?: Slider;
  /** The base units, as a link writes them. */
  base?: string;
  /** The size of the unit that stands beside the box. */
  unit?: number;
  units?: Record<string, number>;
  currency?: string;
  labels?: string[];
  start?: number;
  values?: number;
}

const POWERS: Record<string, number> = { k: 3, K: 3, M: 6, B: 9, T: 12, thousand: 3, million: 6, billion: 9, trillion: 12 };
const NUMBER = /^([-+]?)([$€£]?)((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e([-+]?\d{1,3}))?(.*)$/i;

/** Removes the noise that multiplying by a unit's size leaves in the last digits. */
export const tidy = (x: number, digits = 15): number => Number(x.toPrecision(digits));

/** Reads "32K", "32,000 tokens" or "20ms", in base units. A number alone is in `bareUnit`. NaN if it can't. */
export function parseAmount(input: Input, text: string, bareUnit: number): number {
  const match = NUMBER.exec(text.trim().replace("−", "-").replace(/_/g, "").replace(/\s+/g, " "));
  if (!match) return NaN;
  const [, sign, currency, digits, exponent = 0, after] = match;
  if (/^0+,/.test(digits) || (currency && currency !== input.currency)) return NaN;
  const sizeOf = (written: string): number | undefined => {
    const name = written.trim().replace(/^[uμ]/, "µ");
    if (!name) return bareUnit;
    return Object.entries(input.units ?? {}).find(([unit]) => unit === name || unit === written.trim())?.[1];
  };
  let size = sizeOf(after);
  let power = Number(exponent);
  if (size === undefined) {
    const [, scale, rest] = /^ ?(thousand|[mb]illion|trillion|[kKMBT]|)(.*)$/.exec(after) ?? [];
    size = sizeOf(rest);
    power += POWERS[scale];
  }
  const amount = Number(`${sign}${digits.replace(/,/g, "")}e${power}`);
  return size === 1 ? amount : tidy(amount * (size ?? NaN));
}

/** Writes a value for the box beside a slider, with as many digits as it has, up to six. */
export function entryText(input: Input, value: number): string {
  const amount = tidy(value / (input.unit ?? 1), Number.isInteger(value) && Math.abs(value) < 1e9 ? 9 : 6);
  const size = Math.abs(amount);
  const scale = size < 1e15 && ["T", "B", "M"].find((letter) => size >= 10 ** POWERS[letter]);
  if (scale) return tidy(amount / 10 ** POWERS[scale]) + scale;
  if (size >= 1e15 || (size < 1e-4 && size > 0)) return amount.toExponential().replace("+", "");
  // Four digits take no comma, since they may be a year. toLocaleString would cost a page's start 30 ms.
  return String(amount).replace(/^(-?\d{2,3})(\d{3})\b/, "$1,$2");
}

/** Links use base units, so they outlive a change in how the author shows the value. */
export function linkText(input: Input, value: number): string {
  if (input.labels) return input.labels[value];
  return String(value).replace("+", "") + (input.base ?? "").replace(/^1\//, "/");
}

/** The reverse of linkText: a value in the slider's range or the index of an option. NaN if it is neither. */
export function parseLink(input: Input, text: string): number {
  if (input.labels) return input.labels.includes(text) ? input.labels.indexOf(text) : NaN;
  const base = (input.base ?? "").replace(/^1\//, "/");
  const value = parseAmount({ ...input, units: { ...input.units, [base]: 1 } }, text, base ? NaN : 1);
  return input.slider && allows(input.slider, value) ? value : NaN;
}

export function allows({ min, max, step, start }: Slider, value: number): boolean {
  const steps = step ? (value - origin(min, step)) / step : 0;
  const onStep = Math.abs(steps - Math.round(steps)) <= 1e-9 * Math.max(1, Math.abs(steps) * 1e-3);
  return value === start || value === max || (value >= min && value <= max && onStep);
}

/** Steps count from the low end, or from zero if that is the same thing and rounds better. */
const origin = (min: number, step: number): number => (Number.isInteger(tidy(min / step, 12)) ? 0 : min);

export function snap({ min, max, step }: Slider, value: number): number {
  const stepped = step ? tidy(origin(min, step) + Math.round((value - origin(min, step)) / step) * step, 14) : value;
  return Math.min(Math.max(stepped, min), max);
}

/** How far along its track a value lies, from 0 to 1. */
export function shareOf({ min, max, log }: Slider, value: number): number {
  return log ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
}

/** The round value at a point of the track. Both ends and the start are exact. */
export function valueAt(slider: Slider, share: number, unit = 1): number {
  const { min, max, log, start } = slider;
  if (share <= 0 || share >= 1) return share <= 0 ? min : max;
  if (Math.abs(share - shareOf(slider, start)) <= 0.0005) return start;
  const exact = (log ? min * (max / min) ** share : min + share * (max - min)) / unit;
  // Keep the digits that a thousandth of the track can tell apart.
  const resolution = log ? (exact * Math.log(max / min)) / 1000 : (max - min) / unit / 1000;
  const grain = 10 ** Math.ceil(Math.log10(resolution) - 0.3);
  return snap(slider, tidy(Math.round(exact / grain) * grain * unit, 13));
}

/** The next different value, some hundredths of the track away. A single press always moves at least a step. */
export function nudged(slider: Slider, value: number, hundredths: number, unit = 1): number {
  const { step, min, max } = slider;
  if (step && Math.abs(hundredths) === 1 && (max - min) / step <= 200) return snap(slider, value + hundredths * step);
  const next = valueAt(slider, shareOf(slider, value) + hundredths / 100, unit);
  return next === value && step ? snap(slider, value + Math.sign(hundredths) * step) : next;
}
