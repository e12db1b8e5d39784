// Heatmaps and tornadoes, for the pages that have one.

import "../../charts/grids";
