// Bench generates the same site for Blackboard and for Hugo, builds them in turn, and compares the
// times with the targets in docs/performance.md. Run it in the repository, on an idle machine:
//
//	go run ./tools/bench
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
)

type settings struct {
	hugo, blackboard, keep, only string
	essays, rounds               int
}

func main() {
	var s settings
	flag.StringVar(&s.hugo, "hugo", "hugo", "Hugo's `program`, 0.146 or later")
	flag.StringVar(&s.blackboard, "blackboard", "", "Blackboard's `program`, if not one built from this checkout")
	flag.StringVar(&s.keep, "keep", "", "work in this new `folder` and keep it, to profile its sites")
	flag.StringVar(&s.only, "only", "hugo,boards,tex,everything,tenfold", "the `sites` to build")
	flag.IntVar(&s.essays, "essays", 1000, "the `number` of essays")
	flag.IntVar(&s.rounds, "rounds", 5, "the `number` of times to build each site")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := s.run(ctx, os.Stdout)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func (s settings) run(ctx context.Context, out io.Writer) (err error) {
	if s.essays < 1 || s.rounds < 1 {
		return fmt.Errorf("-essays and -rounds must be at least 1, not %d and %d", s.essays, s.rounds)
	}
	var dir string
	if s.keep == "" {
		dir, err = os.MkdirTemp("", "bench")
		defer func() { _ = os.RemoveAll(dir) }()
	} else if dir, err = filepath.Abs(s.keep); err == nil {
		err = os.Mkdir(dir, 0o755)
	}
	if err != nil {
		return err
	}
	if s.blackboard == "" {
		s.blackboard = filepath.Join(dir, "blackboard.exe")
		build := exec.CommandContext(ctx, "go", "build", "-o", s.blackboard, "github.com/blackboard-reports/blackboard/cmd/blackboard")
		if printed, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building Blackboard: %w\n%s", err, printed)
		}
	}
	sites := slices.DeleteFunc([]*site{
		hugoSite(s.hugo, s.essays),
		blackboardSite(s.blackboard, "boards", s.essays, false, false),
		blackboardSite(s.blackboard, "tex", s.essays, true, false),
		blackboardSite(s.blackboard, "everything", s.essays, false, true),
		blackboardSite(s.blackboard, "tenfold", 10*s.essays, false, false),
	}, func(site *site) bool { return !slices.Contains(strings.Split(s.only, ","), site.name) })

	results := map[string]*result{}
	for _, site := range sites {
		results[site.name] = &result{}
		if err := site.generate(filepath.Join(dir, site.name)); err != nil {
			return err
		}
	}
	// Nothing is removed until the end, since some file systems are slow to reuse what was just freed.
	for round := 1; round <= s.rounds; round++ {
		log.Printf("round %d of %d", round, s.rounds)
		for _, site := range sites {
			scratch := filepath.Join(dir, fmt.Sprintf("%s-%d", site.name, round))
			if err := results[site.name].round(ctx, site, filepath.Join(dir, site.name), scratch); err != nil {
				return err
			}
		}
	}
	return report(out, s.essays, sites, results)
}

func report(out io.Writer, essays int, sites []*site, results map[string]*result) error {
	var text strings.Builder
	text.WriteString("Site\tBuild\tMedian time (range)\tCPU time\tPeak memory\tOutput\n")
	for _, site := range sites {
		r := results[site.name]
		fmt.Fprintf(&text, "%s, %d essays\tcold\t%s\t%d files, %d MB\n\tagain\t%s\t\n", site.name, site.essays, r.cold, r.files, r.bytes/1e6, r.again)
	}
	text.WriteString("\nRatio\tMeasured\tTarget\n")
	row := func(name string, measured float64, target string) {
		fmt.Fprintf(&text, "%s\t%.2f\t%s\n", name, measured, target)
	}
	ratio := func(a, b runs) float64 { return a.median().wall.Seconds() / b.median().wall.Seconds() }
	for _, name := range []string{"boards", "tex"} {
		if hugo, ours := results["hugo"], results[name]; hugo != nil && ours != nil {
			row("hugo / "+name+", cold", ratio(hugo.cold, ours.cold), "at least 3")
			row("hugo / "+name+", again", ratio(hugo.again, ours.again), "at least 1.5")
		}
	}
	if r := results["everything"]; r != nil {
		cold := r.cold.median()
		row("everything, cold / again", ratio(r.cold, r.again), "at least 10")
		row("everything, cold: cores in use", cold.cpu.Seconds()/cold.wall.Seconds(), fmt.Sprint(runtime.GOMAXPROCS(0)))
		if plain := results["boards"]; plain != nil {
			row("CPU ms for a chart and half a card", 1000*(cold.cpu-plain.cold.median().cpu).Seconds()/float64(2*essays), "38 for the chart")
		}
	}
	if large, small := results["tenfold"], results["boards"]; large != nil && small != nil {
		row("tenfold / boards, cold", ratio(large.cold, small.cold), "at most 12")
		row("tenfold / boards, again", ratio(large.again, small.again), "at most 12")
		row("tenfold: peak memory in GB", float64(slices.Concat(large.cold, large.again).median().peak)/1e9, "under 1")
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}
