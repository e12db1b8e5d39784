// The part of a live chart that takes draws of the uncertain inputs.

import { causeOf } from "../engine/runtime";
import { Sampler } from "./internal/sample/chart";
import { type Simulate, sampleUncertain } from "./internal/sample/uncertain";
import type { LiveChart } from "./live";

export type { Draws, Simulate } from "./internal/sample/uncertain";

/**
 * Completes a chart's last update, and redraws it. It yields often, and may be abandoned at any yield.
 * `isKnown` tells the inputs that the reader has set.
 */
export function* refine(chart: LiveChart, simulate: Simulate, isKnown: (name: string) => boolean): Generator<void, void> {
  const { sampler } = chart;
  if (!sampler || chart.cause) return;
  // A sampler of its own leaves the chart's data whole if this is abandoned.
  const fresh = new Sampler(sampler.world, sampler.spec);
  let cause: string | undefined;
  try {
    yield* sampleUncertain(fresh, simulate, isKnown);
  } catch (error) {
    cause = causeOf(error);
  }
  if (chart.sampler !== sampler) return;
  chart.cause = cause;
  chart.complete(fresh.data);
}
