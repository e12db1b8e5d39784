package main

import (
	"os"
	"runtime/debug"
)

// Go collects garbage whenever the heap has doubled, which is too often for a small site and too
// seldom for a large one. The ballast counts as heap but is never touched, so it takes no memory.
var ballast []byte

// tuneCollector lets garbage grow to 64 MB, plus a quarter of what is in use.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 256<<20)
		debug.SetGCPercent(25)
	}
}
