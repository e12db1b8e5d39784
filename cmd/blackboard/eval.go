package main

import (
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/blackboard-reports/blackboard/site"
)

func evalCommand(c *console) *cobra.Command {
	var file string
	var settings []string
	var asJSON bool
	command := &cobra.Command{
		Use:   "eval EXPR",
		Short: "Print the value of an expression",
		Example: `  blackboard eval "671 GB / 8 TB/s -> ms"
  blackboard eval cost --in essay.md
  blackboard eval cost --in essay.md --set B=64 --set "L=32K token" --json`,
		Args:              exactlyOne("an expression"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			answer, problems, err := site.Eval(args[0], file, settings...)
			c.problems(problems)
			switch {
			case err != nil:
				return err
			case asJSON:
				return c.json(answer)
			}
			c.printf("%s", answer.Text)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&file, "in", "", "use the definitions of an essay or a .calc `FILE`")
	flags.StringArrayVar(&settings, "set", nil, "replace a name throughout, as `NAME=EXPR`; may be repeated")
	flags.BoolVar(&asJSON, "json", false, `print {"value", "unit", "text"}, with the value at full precision`)
	cobra.CheckErr(command.MarkFlagFilename("in", "md", "calc"))
	return command
}

var negative = regexp.MustCompile(`^-([^-h]|h.)`)

// protectNegative keeps an expression such as -2^2 from being read as flags. eval's only short flag is -h.
func protectNegative(args []string) []string {
	i := slices.IndexFunc(args, negative.MatchString)
	if i < 1 || args[0] != "eval" || slices.Contains(args, "--") || args[i-1] == "--in" || args[i-1] == "--set" {
		return args
	}
	return slices.Concat(args[:i], args[i+1:], []string{"--", args[i]})
}
