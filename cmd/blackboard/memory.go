package main

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets garbage grow to 64 MB plus a quarter of what is in use, for as long as the ballast lives.
// Go would collect whenever the heap has doubled, which is too often for a small site and too seldom
// for a large one. The ballast counts as heap, but is never touched and so takes no memory.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(25)
	return make([]byte, 256<<20)
}
