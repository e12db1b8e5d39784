// Heatmaps and tornadoes. Importing this file is all it takes for a LiveChart to draw them.

import { heatmap } from "./internal/draw/heatmap";
import { kinds } from "./internal/draw/kinds";
import { tornado } from "./internal/draw/tornado";
import { extraSamplers } from "./internal/sample/chart";
import { sampleHeatmap } from "./internal/sample/heatmap";

Object.assign(kinds, { heatmap, tornado });
extraSamplers.heatmap = sampleHeatmap;
