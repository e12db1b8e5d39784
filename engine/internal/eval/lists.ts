// The twin of lists.go and aggregates.go, with the loops of compile.go.

import { fail, isMissing, type Value } from "../value/value";
import { atMost, equal, floor, TOO_LARGE } from "./scalar";
import { Limit, spend } from "./world";

const MAX_LIST_LENGTH = 1e6;
const MAX_TEXT_LENGTH = 1e5;

function reserve(length: number): void {
  if (length > MAX_LIST_LENGTH) throw new Limit(`this list is over the limit of ${MAX_LIST_LENGTH} items`);
  spend(length * 5);
}

function at(items: Value[], position: number): Value {
  if (!items.length) fail("the list is empty");
  const index = floor(position);
  if (!equal(index, position) || index < 0 || index >= items.length) {
    fail(`a position in this list is a whole number from 0 to ${items.length - 1}`);
  }
  return items[index];
}

function same(a: Value, b: Value): number {
  spend(1);
  if (isMissing(a) || isMissing(b)) return NaN;
  if (typeof a === "number") return +equal(a, b as number);
  if (typeof a === "string" || a.length !== (b as Value[]).length) return +(a === b);
  for (let i = 0; i < a.length; i++) {
    const result = same(a[i], (b as Value[])[i]);
    if (result !== 1) return result;
  }
  return 1;
}

const sum = (xs: number[]): number => xs.reduce((total, x) => total + x, 0);
const mean = (xs: number[]): number => sum(xs) / xs.length;
const squaresAround = (centre: number, xs: number[]): number => sum(xs.map((x) => (x - centre) * (x - centre)));

export function sorted(xs: number[]): Float64Array {
  spend(10 * xs.length);
  return Float64Array.from(xs).sort();
}

export function quantile(ordered: ArrayLike<number>, share: number): number {
  const position = share * (ordered.length - 1);
  const below = Math.floor(position);
  return ordered[below] + (position - below) * (ordered[Math.min(below + 1, ordered.length - 1)] - ordered[below]);
}

const aggregate = (least: number, of: (xs: number[], extra: number) => number) => (xs: number[], extra: number) => {
  spend(2 * xs.length);
  if (xs.includes(NaN)) return NaN;
  if (xs.length < least) fail(xs.length ? `stdev needs at least ${least} items` : "the list is empty");
  const result = of(xs, extra);
  return Number.isFinite(result) ? result : fail(TOO_LARGE);
};

const finiteSum = /* @__PURE__ */ aggregate(0, sum);

const general = {
  field: (fields: Value[], position: number) => fields[position],
  row(rows: Value[][], key: string, column: number) {
    spend(rows.length);
    const found = rows.filter((row) => row[column] === key);
    if (found.length !== 1) fail(`${found.length ? `${found.length} rows are` : "no row is"} called "${key}"`);
    return found[0];
  },
  about(a: number, b: number, factor: number) {
    if (factor < 1) fail("a factor must be at least 1");
    return +(atMost(Math.min(b / factor, b * factor), a) && atMost(a, Math.max(b / factor, b * factor)));
  },
  clamp: (x: number, low: number, high: number) =>
    atMost(low, high) ? Math.min(Math.max(x, low), high) : fail("a range must run from low to high"),
  min: aggregate(1, (xs) => xs.reduce((a, b) => Math.min(a, b))),
  max: aggregate(1, (xs) => xs.reduce((a, b) => Math.max(a, b))),
  len: (items: Value[]) => items.length,
  at,
  first: (items: Value[]) => at(items, 0),
  last: (items: Value[]) => at(items, items.length - 1),
  same,
  range(low: number, high: number, step: number) {
    if (step === 0) fail("a step can't be zero");
    const length = Math.max(0, floor((high - low) / step) + 1);
    reserve(length);
    return Array.from({ length }, (_, i) => low + i * step);
  },
  slice(items: Value[], from: number, to: number) {
    reserve(items.length);
    return items.slice(Math.max(0 - floor(-from), 0), Math.max(floor(to) + 1, 0));
  },
  reverse(items: Value[]) {
    reserve(items.length);
    return [...items].reverse();
  },
  flatten(lists: Value[][]) {
    if (lists.some(isMissing)) return NaN;
    reserve(sum(lists.map((list) => list.length)));
    return lists.flat();
  },
  sort(items: Value[], keys: number[]) {
    spend(30 * keys.length);
    if (keys.includes(NaN)) return NaN;
    return [...keys.keys()].sort((i, j) => keys[i] - keys[j] || i - j).map((i) => items[i]);
  },
  dot(xs: number[], ys: number[]) {
    if (xs.length !== ys.length) fail(`dot needs lists of one length, but these have ${xs.length} and ${ys.length} items`);
    return finiteSum(
      xs.map((x, i) => x * ys[i]),
      0,
    );
  },
  join(a: string, b: string) {
    spend(a.length + b.length);
    return a.length + b.length > MAX_TEXT_LENGTH ? fail(`this text is over the limit of ${MAX_TEXT_LENGTH} characters`) : a + b;
  },
  sum: finiteSum,
  mean: aggregate(1, mean),
  any: aggregate(0, (xs) => +xs.includes(1)),
  all: aggregate(0, (xs) => +!xs.includes(0)),
  norm: aggregate(0, (xs) => Math.sqrt(squaresAround(0, xs))),
  stdev: aggregate(2, (xs) => Math.sqrt(squaresAround(mean(xs), xs) / (xs.length - 1))),
  pstdev: aggregate(1, (xs) => Math.sqrt(squaresAround(mean(xs), xs) / xs.length)),
  product: aggregate(0, (xs) => xs.reduce((total, x) => total * x, 1)),
  median: aggregate(1, (xs) => quantile(sorted(xs), 0.5)),
  quantile: aggregate(1, (xs, share) => (share < 0 || share > 1 ? fail("a quantile is from 0% to 100%") : quantile(sorted(xs), share))),
  map(items: Value[], cost: number, filter: (item: Value) => Value, make: (item: Value) => Value) {
    spend((cost + 5) * items.length);
    const made: Value[] = [];
    for (const item of items) {
      const keep = filter(item);
      if (isMissing(keep)) return NaN;
      if (keep) made.push(make(item));
    }
    return made;
  },
};

type Step = (state: Value, item: Value) => Value;

/** The start may be missing, so it is left to the step. */
function scan(start: Value, list: Value, cost: number, step: Step): Value {
  if (!Array.isArray(list)) return NaN;
  spend((cost + 5) * list.length);
  let state = start;
  return list.map((item) => {
    state = step(state, item);
    return state;
  });
}

function fold(start: Value, list: Value, cost: number, step: Step): Value {
  const states = scan(start, list, cost, step);
  return Array.isArray(states) ? (states[states.length - 1] ?? start) : NaN;
}

export const lists: Record<string, unknown> = { known: (v: Value) => +!isMissing(v), scan, fold };
for (const [name, f] of Object.entries(general)) {
  lists[name] = (...args: Value[]) => (args.includes(NaN) ? NaN : (f as (...args: Value[]) => Value)(...args));
}
