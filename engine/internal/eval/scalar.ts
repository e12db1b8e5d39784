// The twin of scalar.go.

import { fail } from "../value/value";

export const TOO_LARGE = "the result is too large to compute";
const WORD = 2 ** 32;

function cause(name: string, a: number, b: number, result: number): string {
  if (name === "pow" ? a === 0 : /div|mod/.test(name) && b === 0) return "division by zero";
  if (name === "pow" && Number.isNaN(result)) return "a negative number has no fractional power";
  if (name === "sqrt") return "a negative number has no square root";
  if (/^(ln|log)/.test(name)) return "a logarithm needs a number above zero";
  if (/asin|acos/.test(name)) return `${name} needs a number from -1 to 1`;
  if (/round|floor|ceil/.test(name) && b <= 0) return "a step must be above zero";
  if (/xor|bit|sh[lr]|popcount|random/.test(name)) return `${name} works on whole numbers from 0 to 2^53 - 1`;
  return TOO_LARGE;
}

/** Passes on a missing operand, and otherwise fails if the result isn't finite. */
function checked(name: string, a: number, b: number, result: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) return NaN;
  return Number.isFinite(result) ? result : fail(cause(name, a, b, result));
}

function snapped(log: number, x: number, base: number): number {
  const whole = Math.round(log);
  return Math.abs(log - whole) < 1e-12 && Math.abs(base ** whole / x - 1) < 1e-15 ? whole : log;
}

export function equal(a: number, b: number): boolean {
  const close = Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
  return a === b || (close && !(Number.isInteger(a) && Number.isInteger(b)));
}

export const atMost = (a: number, b: number): boolean => a < b || equal(a, b);

export function floor(x: number): number {
  const nearest = Math.floor(x + 0.5);
  return Math.abs(x) < 2 ** 52 && equal(x, nearest) ? nearest : Math.floor(x);
}

function round(x: number): number {
  const size = Math.abs(x);
  let whole = Math.floor(size);
  if (size - whole >= 0.5 || (size < 1e9 && equal(size, whole + 0.5))) whole++;
  return x < 0 ? 0 - whole : whole;
}

function inSteps(x: number, step: number, whole: (x: number) => number): number {
  if (step <= 0) return NaN;
  return Number.isInteger(1 / step) ? whole(x / step) / (1 / step) : whole(x / step) * step;
}

const isBits = (x: number): boolean => x >= 0 && Number.isSafeInteger(x);
const high = (x: number): number => Math.floor(x / WORD);
const onBits = (f: (a: number, b: number) => number) => (a: number, b: number) => (isBits(a) && isBits(b) ? f(a, b) : NaN);
const byWords = (op: (a: number, b: number) => number) => onBits((a, b) => op(high(a), high(b)) * WORD + (op(a, b) >>> 0));

export const random = /* @__PURE__ */ onBits((seed, i) => {
  let h = 0;
  for (const word of [seed, high(seed), i, high(i)]) {
    h = (h + 0x9e3779b9) ^ word;
    h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
    h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
    h ^= h >>> 16;
  }
  return (h >>> 0) / WORD;
});

type Scalar = (a: number, b: number) => number;

const unchecked: Record<string, Scalar> = {
  neg: (x) => 0 - x,
  not: (x) => 1 - x,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  ln: Math.log,
  pow: (a, b) => a ** b,
  eq: (a, b) => +equal(a, b),
  ne: (a, b) => +!equal(a, b),
  lt: (a, b) => +!atMost(b, a),
  gt: (a, b) => +!atMost(a, b),
  le: (a, b) => +atMost(a, b),
  ge: (a, b) => +atMost(b, a),
  round: (x, step) => inSteps(x, step, round),
  floor: (x, step) => inSteps(x, step, floor),
  ceil: (x, step) => 0 - inSteps(-x, step, floor),
  log2: (x) => snapped(Math.log2(x), x, 2),
  log10: (x) => snapped(Math.log10(x), x, 10),
  popcount: onBits((x) => x.toString(2).replace(/0/g, "").length),
  mod: (a, b) => {
    let r = a % b;
    if (r !== 0 && r < 0 !== b < 0) r += b;
    return r === b || (Math.abs(a / b) < 1e9 && equal(a / b, floor(a / b))) ? 0 : r + 0;
  },
  random,
  atan2: (y, x) => Math.atan2(y + 0, x + 0),
  xor: byWords((a, b) => a ^ b),
  bitand: byWords((a, b) => a & b),
  bitor: byWords((a, b) => a | b),
  shr: onBits((a, b) => Math.floor(a / 2 ** b)),
  shl: onBits((a, b) => {
    const shifted = a * 2 ** Math.min(b, 64);
    return isBits(shifted) ? shifted : NaN;
  }),
};
for (const name of "cbrt sin cos tan asin acos atan sinh cosh tanh sign hypot".split(" ")) unchecked[name] = Math[name as "hypot"];

export const scalars: Record<string, Scalar> = {
  add: (a, b) => checked("add", a, b, a + b),
  sub: (a, b) => checked("sub", a, b, a - b),
  mul: (a, b) => checked("mul", a, b, a * b),
  div: (a, b) => checked("div", a, b, a / b),
};
for (const [name, f] of Object.entries(unchecked)) {
  scalars[name] = (a, b = 0) => checked(name, a, b, f(a, b));
}
