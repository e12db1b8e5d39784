package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/blackboard-reports/blackboard/site"
)

const defaultPort = 4747

func serveCommand(c *console) *cobra.Command {
	var port int
	command := &cobra.Command{
		Use:   "serve [DIR | FILE.md]",
		Short: "Preview the site, updating it on each save",
		Long: `Preview the site on 127.0.0.1, drafts included. Each save updates the open pages.
An error shows over the last good page until it is mended. Nothing is written to public/.`,
		Example: `  blackboard serve
  blackboard serve essay.md --port 8000`,
		Args:              atMostOne,
		ValidArgsFunction: completeFiles("md"),
		RunE: func(_ *cobra.Command, args []string) error {
			address := ""
			return site.Serve(untilInterrupted(), pathOf(args), port, func(update site.Update) {
				c.problems(update.Problems)
				c.printf("%s", summary(update))
				if update.URL != address {
					address = update.URL
					c.printf("Serving at %s (Ctrl-C to stop)", address)
				}
			})
		},
	}
	command.Flags().IntVarP(&port, "port", "p", defaultPort, "listen on port `N`; 0 picks a free one")
	return command
}

func summary(update site.Update) string {
	cause := ""
	if len(update.Changed) > 0 {
		cause = " after a change to " + update.Changed[0]
	}
	if len(update.Changed) > 1 {
		cause += fmt.Sprintf(" and %d more", len(update.Changed)-1)
	}
	switch {
	case update.Rendering:
		return fmt.Sprintf("Found %s in rendering.", tally(update.Problems))
	case slices.ContainsFunc(update.Problems, site.Problem.IsError):
		return fmt.Sprintf("Found %s%s.", tally(update.Problems), cause)
	case cause == "":
		return fmt.Sprintf("Loaded %s in %s%s.", count(update.Pages, "page"), elapsed(update.Took), warningsOf(update.Problems))
	}
	return fmt.Sprintf("Updated in %s%s%s.", elapsed(update.Took), cause, warningsOf(update.Problems))
}
