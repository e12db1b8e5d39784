// The twin of uncertain.go. It yields often, so that its caller can keep the page responsive.

import { Failure, formatValue, quantile, type Value } from "../../../engine/runtime";
import { between, say } from "./axis";
import { optional, type Sampler } from "./chart";
import type { Data, Trace } from "./data";

const BINS = 40;
const BAND_POINTS = 17;

export interface Draws {
  sorted: Float64Array;
  lost: number;
}

export type Simulate = (exprs: number[], ...args: Value[]) => Generator<void, Draws[]>;

/** Samples a chart that takes draws. `isKnown` tells the inputs that the reader has set. */
export function* sampleUncertain(sampler: Sampler, simulate: Simulate, isKnown: (name: string) => boolean): Generator<void, Data> {
  const { spec, data } = sampler;
  if (spec.type === "distribution" || spec.type === "tornado") {
    if (ALL_CHARTS && spec.type === "tornado") tornado(sampler, isKnown);
    else distribution(sampler, (yield* simulate([spec.series[0].of]))[0].sorted);
    return sampler.withMarks();
  }
  for (const trace of sampler.sample().traces.filter(({ series }) => spec.series[series].interval)) {
    const band: NonNullable<Trace["band"]> = { x: [], low: [], high: [] };
    for (const x of sampler.x.points(BAND_POINTS)) {
      const [{ sorted, lost }] = yield* simulate([spec.series[trace.series].of], x);
      if (lost) band.lost = Math.max(band.lost ?? 0, lost);
      if (!sorted.length) continue;
      band.x.push(sampler.x.position(x));
      band.low.push(quantile(sorted, 0.05));
      band.high.push(quantile(sorted, 0.95));
    }
    trace.band = band;
  }
  return data;
}

/** The twin of spec.Interval. */
function interval(from: string, to: string): string {
  const [, rest, word] = from.match(/^(.*)( [^ \d]+)$/) ?? [];
  return `${word && to.endsWith(word) && !/llion$|thousand$/.test(to) ? rest : from} to ${to}`;
}

function distribution({ spec, data, world }: Sampler, sorted: Float64Array): void {
  if (!sorted.length) throw new Failure("no draw can be computed");
  const at = (share: number): number => quantile(sorted, share);
  let [low, high] = data.x.range ?? [at(0.005), at(0.995)];
  const pad = Math.max(Math.abs(low) / 10, 1e-300);
  if (high - low <= pad * 1e-9) [low, high] = [low - pad, high + pad];
  if (spec.x.log && low <= 0) throw new Failure("some draws are zero or below, which a log scale can't show");
  let counted = 0;
  const below = (share: number): number => {
    const edge = between(low, high, share, spec.x.log);
    while (sorted[counted] < edge) counted++;
    return counted;
  };
  const trace: Trace = { series: 0, name: say(world, spec.series[0].label), x: [], y: [] };
  for (let i = 0; i < BINS; i++) {
    const before = below(i / BINS);
    trace.x.push(between(low, high, (i + 0.5) / BINS, spec.x.log));
    trace.y.push((below((i + 1) / BINS) - before) / sorted.length);
  }
  const text = (share: number): string => formatValue(spec.x.format, at(share));
  data.traces = [trace];
  data.marks = [
    { axis: "x", at: at(0.05), to: at(0.95), label: `90%: ${interval(text(0.05), text(0.95))}` },
    { axis: "x", at: at(0.5), label: `median ${text(0.5)}` },
  ];
}

function tornado(sampler: Sampler, isKnown: (name: string) => boolean): void {
  const { spec, data, world } = sampler;
  const current = +sampler.value(spec.series[0].of);
  const bars = (spec.swings ?? [])
    .map(({ name, label, of, low, high, range }) => {
      const known = isKnown(name);
      const [from, to] = [low, high].map((end) => (known ? current : +sampler.value(of, end)));
      return { label, from, to, range: known ? "taken as known" : range, width: Math.abs(spec.x.log ? Math.log(to / from) : to - from) };
    })
    .filter((bar) => !Number.isNaN(bar.width))
    .sort((a, b) => Math.fround(b.width) - Math.fround(a.width));
  data.y.names = bars.map((bar) => bar.label);
  data.x.current = optional(current);
  data.traces = [
    {
      series: 0,
      name: say(world, spec.series[0].label),
      x: bars.map((bar) => bar.from),
      y: bars.map((_, i) => i),
      z: bars.map((bar) => bar.to),
      labels: bars.map((bar) => bar.range),
    },
  ];
}
