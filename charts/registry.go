package charts

import (
	"slices"

	"github.com/blackboard-reports/blackboard/charts/internal/kinds"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/bar"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/distribution"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/heatmap"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/line"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/scatter"
	"github.com/blackboard-reports/blackboard/charts/internal/kinds/tornado"
	"github.com/blackboard-reports/blackboard/charts/internal/spec"
	"github.com/blackboard-reports/blackboard/internal/conf"
)

// registry lists the types of chart. The first is the default.
var registry = []kinds.Kind{
	line.Line,
	line.Area,
	bar.Kind,
	scatter.Kind,
	heatmap.Kind,
	distribution.Kind,
	tornado.Kind,
}

// kindOf returns the kind that a block's `type` names, or reports that there is none.
func kindOf(n *conf.Node) (kind kinds.Kind, ok bool) {
	var names []string
	for _, kind := range registry {
		names = append(names, kind.Name)
	}
	name := n.OneOf(names...)
	return registry[slices.Index(names, name)], n == nil || n.String() == name
}

func seriesTypes() (types []spec.SeriesType) {
	for _, kind := range registry {
		if kind.Series != nil {
			types = append(types, *kind.Series)
		}
	}
	return types
}

// modules lists the scripts of some kinds, as paths in Scripts.
func modules(wanted func(name string) bool) (paths []string) {
	for _, kind := range registry {
		if wanted(kind.Name) {
			paths = append(paths, "internal/kinds/"+kind.Module)
		}
	}
	return slices.Compact(paths)
}
