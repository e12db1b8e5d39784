// The interface between a plot and each type of series.

import type { SeriesDesign } from "../draw/design";
import type { Key } from "../draw/frame";
import type { Ends } from "../draw/scale";
import type { Labeller, Scene } from "../draw/scene";
import type { Point } from "../draw/svg";
import type { Plot } from "../echarts/plot";
import type { Trace } from "../sample/data";

/** A trace, and how it is drawn. A gap is NaN. */
export interface Layer extends Omit<SeriesDesign, "colour"> {
  trace: Trace;
  /** Among the chart's traces. */
  index: number;
  painter: Painter;
  colour: string;
  /** Where each value ends and, if it is stacked, where it starts. */
  tops: number[];
  bases?: number[];
  points: Point[];
}

export interface Painter {
  /** Painters take their turns by this, whatever order they were imported in. */
  order: number;
  /** Its points make a curve, which is named at its end and described by its course. */
  joined?: boolean;
  /** The pointer picks one of its points, rather than all that share an x. */
  scattered?: boolean;
  /** Its values below zero stack downwards, apart from those above. */
  stacksBySign?: boolean;
  /** How the axes should end, if it matters to this type. */
  ends?: { x?: Ends; y?: Ends };
  /** The sample that stands for one of its layers in the legend. */
  key(layer: Layer, index: number): Key[1];
  /** Whether the chart should lie on its side, and the room to leave on its right, where no curve is then named. */
  arrange?(scene: Scene, layers: Layer[]): [turned: boolean, right: number];
  /** Draws the layers that are its own. */
  paint(scene: Scene, plot: Plot, layers: Layer[]): Labeller[];
}

/** The painters that have been imported, by the type of series. */
export const painters: Record<string, Painter> = {};
