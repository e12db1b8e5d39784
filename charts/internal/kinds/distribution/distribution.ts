// An uncertain result's draws, as an area. Its sampling is the twin of distribution.go's.

import { say } from "../../../../engine/locale";
import { Failure, type Format, formatValue, quantile } from "../../../../engine/runtime";
import { describeAxes, plotRows } from "../../plot/describe";
import { drawPlot } from "../../plot/draw";
import { between } from "../../sample/axis";
import type { Sampler, Simulate } from "../../sample/sampler";
import { kinds } from "../kind";

const BINS = 40;

/** The twin of spec.Interval. */
function interval(format: Format, low: number, high: number): string {
  const [from, to] = [formatValue(format, low), formatValue(format, high)];
  const units = (format.rungs ?? []).map(({ one = "", many = one }) => many + (format.per ?? ""));
  const shared = units.find((unit) => unit.startsWith(" ") && from.endsWith(unit) && to.endsWith(unit));
  return say("chart.interval", { from: shared ? from.slice(0, -shared.length) : from, to });
}

function* refine(sampler: Sampler, simulate: Simulate): Generator<void, void> {
  const { spec, data } = sampler;
  const { format, log } = spec.x;
  const [{ sorted }] = yield* simulate([spec.series[0].of]);
  if (!sorted.length) throw new Failure(say("chart.cause.no_draws"));
  let [low, high] = data.x.range ?? [quantile(sorted, 0.005), quantile(sorted, 0.995)];
  const pad = Math.max(Math.abs(low) / 10, 1e-300);
  if (high - low <= pad * 1e-9) [low, high] = [low - pad, high + pad];
  if (log && low <= 0) throw new Failure(say("chart.cause.log_draws"));
  let counted = 0;
  const below = (edge: number): number => {
    const value = between(low, high, edge / BINS, log);
    while (sorted[counted] < value) counted++;
    return counted;
  };
  const trace = sampler.trace(0);
  for (let i = 0; i < BINS; i++) {
    const before = below(i);
    trace.x.push(between(low, high, (i + 0.5) / BINS, log));
    trace.y.push((below(i + 1) - before) / sorted.length);
  }
  const [from, median, to] = [0.05, 0.5, 0.95].map((share) => quantile(sorted, share));
  data.guides = [
    { axis: "x", at: from, to, label: say("chart.distribution.interval", { interval: interval(format, from, to) }) },
    { axis: "x", at: median, label: say("chart.distribution.median", { value: formatValue(format, median) }) },
  ];
}

// The trace has the result's name, but its heights are shares, so a tooltip and a download give it the y axis' name.
kinds.distribution = {
  refine,
  draw: (scene) => drawPlot(scene, () => scene.data.y.label),
  describe: (design, data) => [describeAxes("chart.summary.distribution", design, data)],
  rows: (design, data) => plotRows(design, { ...data, traces: data.traces.map((trace) => ({ ...trace, name: data.y.label })) }),
};
