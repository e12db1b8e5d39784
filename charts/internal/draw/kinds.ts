// The kinds of chart.

import type { Data } from "../sample/data";
import { describePlot } from "./describe";
import { heatmap } from "./heatmap";
import type { Look } from "./look";
import { drawPlot } from "./plot";
import type { Scene } from "./scene";
import { tornado } from "./tornado";

export type Cell = string | number | null | undefined;

export interface Kind {
  draw(scene: Scene): void;
  describe(look: Look, data: Data): string;
  /** The rows of its download, if they aren't those of a plot. */
  rows?(look: Look, data: Data): Cell[][];
}

export const kindOf = (look: Look): Kind => (ALL_CHARTS && { heatmap, tornado }[look.type]) || { draw: drawPlot, describe: describePlot };
