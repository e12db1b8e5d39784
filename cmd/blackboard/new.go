package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/blackboard-reports/blackboard/site"
)

func initCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Start a site",
		Long:  "Write a small starter site into DIR, which may be new. Nothing is overwritten.",
		Example: `  blackboard init my-site
  blackboard init .`,
		Args:              exactlyOne("a folder, such as my-site or ."),
		ValidArgsFunction: completeFolders,
		RunE: func(_ *cobra.Command, args []string) error {
			written, err := site.Init(args[0])
			for _, path := range written {
				c.printf("Wrote %s", path)
			}
			if dir := args[0]; err == nil {
				if strings.ContainsAny(dir, " '&()") {
					dir = strconv.Quote(dir)
				}
				c.printf("Preview it with: blackboard serve %s", dir)
			}
			return err
		},
	}
}

func newCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "new",
		Short: "Start an episode or an essay",
		Example: `  blackboard new episode heat-pumps
  blackboard new claim heat-pumps/running-cost`,
	}
	command.AddCommand(newEpisodeCommand(c), newClaimCommand(c))
	return command
}

func newEpisodeCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "episode NAME",
		Short: "Start an episode",
		Long: `Write an episode's page, NAME/index.md, in the site's content. If the folder already holds
a transcript, the page names it. Nothing is overwritten.`,
		Example: `  blackboard new episode heat-pumps
  blackboard new episode "Heat pumps in winter"`,
		Args:              exactlyOne("a name"),
		ValidArgsFunction: completeFolders,
		RunE: func(_ *cobra.Command, args []string) error {
			path, err := site.NewEpisode(args[0])
			if err == nil {
				c.printf("Wrote %s", path)
			}
			return err
		},
	}
}

func newClaimCommand(c *console) *cobra.Command {
	var quote string
	command := &cobra.Command{
		Use:   "claim PATH",
		Short: "Start an essay that tests a claim",
		Long:  "Write an essay at PATH, as seen from here or from the site's content. Nothing is overwritten.",
		Example: `  blackboard new claim heat-pumps/running-cost
  blackboard new claim content/heat-pumps/running-cost.md --quote "half as much"`,
		Args:              exactlyOne("a path, such as my-episode/my-claim"),
		ValidArgsFunction: completeFolders,
		RunE: func(_ *cobra.Command, args []string) error {
			path, problems, err := site.NewClaim(args[0], quote)
			c.problems(problems)
			if err == nil {
				c.printf("Wrote %s", path)
			}
			return err
		},
	}
	command.Flags().StringVar(&quote, "quote", "", "start from the sentence of the transcript that has these `WORDS`")
	return command
}

func momentsCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:   "moments EPISODE",
		Short: "List the numerical claims in an episode's transcript",
		Long:  "List the passages of an episode's transcript that make numerical claims, and the essays that quote them.",
		Example: `  blackboard moments heat-pumps
  blackboard moments my-site/content/heat-pumps`,
		Args:              exactlyOne("an episode's folder"),
		ValidArgsFunction: completeFolders,
		RunE: func(_ *cobra.Command, args []string) error {
			moments, problems, err := site.Moments(args[0])
			if c.problems(problems); err != nil {
				return err
			}
			covered := 0
			for _, moment := range moments {
				c.printf("%s", moment)
				for _, essay := range moment.Essays {
					c.printf("      essay: %s", essay)
				}
				covered += min(1, len(moment.Essays))
			}
			c.printf("%s, %d with an essay.", count(len(moments), "moment"), covered)
			return nil
		},
	}
}
