// The twin of draws.go. Only pages with uncertain inputs load it.

import { say } from "../../locale";
import { random } from "../builtin/numbers";
import { Failure, fail, type Value } from "../value/value";
import { planFor, type Spread, spend, tolerate, World } from "./world";

export const DRAW_COUNT = 10_000;
const Z90 = 1.6448536269514722;

const density = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The standard normal's distribution function, by its series: ½ + φ(z)·(z + z³/3 + z⁵/15 + …). */
function shareBelow(z: number): number {
  if (Math.abs(z) > 8) return +(z > 0);
  let total = z;
  for (let term = z, n = 3; Math.abs(term) > 1e-17 * Math.abs(total); n += 2) {
    term *= (z * z) / n;
    total += term;
  }
  return 0.5 + total * density(z);
}

/** Each stratum starts Newton's method from its neighbour, so a step or two is enough. */
function strata(from: number, to: number): number[] {
  let z = 0;
  return Array.from({ length: DRAW_COUNT }, (_, i) => {
    const share = from + ((to - from) * (i + 0.5)) / DRAW_COUNT;
    for (let step = 1, tries = 0; Math.abs(step) > 1e-8 && tries < 50; tries++) {
      step = (share - shareBelow(z)) / density(z);
      z += step;
    }
    return z;
  });
}

const drawn = new WeakMap<Spread, number[]>();
let unbounded: number[] | undefined;

function drawsOf(spread: Spread): number[] {
  const known = drawn.get(spread);
  if (known) return known;
  const { low, high, seed, min = -Infinity, max = Infinity } = spread;
  const forward = (x: number): number => (low > 0 ? Math.log(Math.max(x, 0)) : x);
  const centre = (forward(low) + forward(high)) / 2;
  const deviation = (forward(high) - forward(low)) / (2 * Z90);
  const [from, to] = [min, max].map((x) => shareBelow((forward(x) - centre) / deviation));
  const bounded = from > 0 || to < 1;
  if (!bounded) unbounded ??= strata(0, 1);
  const draws: number[] = [];
  ((!bounded && unbounded) || strata(from, to)).forEach((z, i) => {
    const j = Math.floor(random(seed, i) * (i + 1));
    const x = centre + deviation * z;
    draws[i] = draws[j];
    draws[j] = Math.min(Math.max(low > 0 ? Math.exp(x) : x, min), max);
  });
  drawn.set(spread, draws);
  return draws;
}

/** Returns a way to open the world of each draw. A name that a what-if or the reader has set is known. */
export function drawWorlds(world: World): (draw: number) => World {
  const { program } = world;
  const free = program.spreads.filter((spread) => world.pinning(spread.def)?.drawn !== false);
  const ids = free.map((spread) => spread.def);
  const columns = free.map(drawsOf);
  const plan = planFor(program, ids, true);
  return (draw) =>
    new World(
      program,
      ids,
      columns.map((column) => column[draw]),
      world,
      plan,
      true,
    );
}

export class Sample {
  values: number[] = [];
  lost = 0;
  cause = "";

  add(run: () => Value): void {
    const v = tolerate(run);
    if (typeof v === "number" && !Number.isNaN(v)) this.values.push(v);
    else if (++this.lost === 1) this.cause = v instanceof Failure ? v.message : say("cause.missing");
  }
}

/** What quantile and chance read. */
export function draws(world: World, cost: number, body: (world: World) => Value, onLoss?: (sample: Sample) => void): Value {
  spend(cost * DRAW_COUNT);
  const open = drawWorlds(world);
  const sample = new Sample();
  for (let i = 0; i < DRAW_COUNT; i++) sample.add(() => body(open(i)));
  if (!sample.values.length) return sample.cause === say("cause.missing") ? NaN : fail("cause.no_draw", { cause: sample.cause });
  if (sample.lost) onLoss?.(sample);
  return sample.values;
}
