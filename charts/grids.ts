// Everything but curves over numbers: heatmaps, tornadoes, bars, points, their labels, and dates.
// Importing this file is all it takes for a LiveChart to draw them.

import { bars } from "./internal/draw/bars";
import { dateTicks } from "./internal/draw/dates";
import { heatmap } from "./internal/draw/heatmap";
import { kinds } from "./internal/draw/kinds";
import { painters } from "./internal/draw/plot";
import { points } from "./internal/draw/points";
import { tickers } from "./internal/draw/ticks";
import { tornado } from "./internal/draw/tornado";
import { extraSamplers } from "./internal/sample/chart";
import { sampleHeatmap } from "./internal/sample/heatmap";

Object.assign(kinds, { heatmap, tornado });
Object.assign(painters, { scatter: points, bar: bars });
tickers.date = dateTicks;
extraSamplers.heatmap = sampleHeatmap;
