// The kinds of chart that this bundle can draw. grids.ts adds to them.

import type { Data } from "../sample/data";
import { describePlot } from "./describe";
import type { Look } from "./look";
import { drawPlot } from "./plot";
import type { Scene } from "./scene";

export type Cell = string | number | null | undefined;

export interface Kind {
  draw(scene: Scene): void;
  describe(look: Look, data: Data): string;
  /** The rows of its download, if they aren't those of a plot. */
  rows?(look: Look, data: Data): Cell[][];
}

export const kinds: Record<string, Kind> = {};

export const kindOf = (look: Look): Kind => kinds[look.type] ?? { draw: drawPlot, describe: describePlot };
