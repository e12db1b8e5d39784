// The twin of heatmap.go.

import { Failure, formatOf, type Value } from "../../../engine/runtime";
import { Axis, isNumeric, list, MAX_POINTS, say } from "./axis";
import type { Sampler } from "./chart";
import type { Trace } from "./data";
import { labelPoint } from "./rows";

export function sampleHeatmap(sampler: Sampler): void {
  const { world, spec, data } = sampler;
  const [series] = spec.series;
  const format = formatOf(world, series.of);
  const legend = new Axis(world, { label: [], format, category: !isNumeric(format) });
  const z: number[] = [];
  const trace: Trace = { series: 0, name: say(world, series.label), x: [], y: [], z };
  const cell = (x: Value, y: Value, ...args: Value[]): void => {
    z.push(legend.position(sampler.value(series.of, ...args)));
    trace.x.push(sampler.x.position(x, true));
    trace.y.push(sampler.y.position(y, true));
    labelPoint(sampler, series, trace, ...args);
  };
  if (format.kind === "bool") for (const truth of [0, 1]) legend.position(truth);
  if (series.rows !== undefined) {
    const rows = list(world, series.rows);
    const [xs, ys] = (["x", "y"] as const).map((key) => {
      const values = rows.map((row) => sampler.value(series[key], row));
      if (isNumeric(spec[key].format)) for (const v of Float64Array.from(values as number[]).sort()) sampler[key].position(v, true);
      return values;
    });
    for (const [i, row] of rows.entries()) cell(xs[i], ys[i], row);
  } else {
    const [xs, ys] = [sampler.x.points(spec.samples), sampler.y.points(spec.samples)];
    if (xs.length * ys.length > MAX_POINTS) throw new Failure(`this is over the limit of ${MAX_POINTS} cells`);
    for (const y of ys) for (const x of xs) cell(x, y, x, y);
  }
  data.traces = [trace];
  data.legend = legend.data.names;
}
