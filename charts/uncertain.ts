// The part of a live chart that takes draws of the uncertain inputs.

import { causeOf } from "../engine/runtime";
import { Sampler } from "./internal/sample/chart";
import type { Data } from "./internal/sample/data";
import { type Simulate, sampleUncertain } from "./internal/sample/uncertain";
import type { LiveChart } from "./live";

export type { Draws, Simulate } from "./internal/sample/uncertain";

/**
 * Completes a chart's last update, and redraws it. It yields often, and may be abandoned at any yield.
 * `isKnown` tells the inputs that the reader has set.
 */
export function* refine(chart: LiveChart, simulate: Simulate, isKnown: (name: string) => boolean): Generator<void, void> {
  const { sampler } = chart;
  if (!sampler) return;
  let data: Data | undefined;
  let cause: string | undefined;
  try {
    // A sampler of its own leaves the chart's data whole if this is abandoned.
    const fresh = new Sampler(sampler.world, sampler.spec);
    data = yield* sampleUncertain(fresh, simulate, isKnown);
    const lost = Math.max(0, ...data.traces.map((trace) => trace.band?.lost ?? 0));
    cause = fresh.cause ?? (lost ? `up to ${lost} draws can't be computed at a point, and are left out` : undefined);
  } catch (error) {
    cause = causeOf(error);
  }
  if (chart.sampler === sampler) chart.show(data, cause);
}
