// Package pagetest holds only tests. They build sites and use the pages in Chromium as a reader would:
// small sites in testdata for each behaviour, and the flagship for the sweeps over every page.
package pagetest
