package main

import "os"

func flushDisk() {}

// peakMemory is unknown, since Windows keeps no such figure for a process that has ended.
func peakMemory(*os.ProcessState) int64 { return 0 }
