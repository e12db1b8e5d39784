package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector collects less often while there is room, and more often as a site nears 1 GB.
// With Go's own setting, 10,000 essays peak at 974 MB; with these, at 860 MB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(800 << 20)
	}
}
