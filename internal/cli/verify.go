package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/harness"
)

var verifyFormats = map[string]func(io.Writer, harness.Suite, *harness.Result) error{
	"text":  writeVerifyText,
	"json":  writeVerifyJSON,
	"junit": writeVerifyJUnit,
}

func verifyCommand() *cobra.Command {
	var configPath, fixturesDir string
	format, strict := "text", false
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check that every tool has fixtures, and that its affidavits swear to something",
		Long: `Verify runs recorded tool calls through the same gate as the service, with no model and no store.
It exits with 1 if a tool has no fixture, a case fails or an affidavit is hollow, and with 2 if a file has a mistake.`,
		Example: "  docket verify --config docket.yaml --fixtures fixtures --format junit > docket.xml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			suite, err := loadSuite(configPath, fixturesDir)
			if err != nil {
				return usageError{err}
			}
			suite.Strict = strict
			result, err := harness.Verify(cmd.Context(), suite)
			if err != nil {
				return err
			}
			if err := verifyFormats[format](cmd.OutOrStdout(), suite, result); err != nil || result.Passed {
				return err
			}
			counts := fmt.Sprintf("missing fixtures: %d, fixture failures: %d, substance failures: %d",
				len(result.MissingFixtures), len(result.FixtureFailures), len(result.SubstanceFailures))
			if strict {
				counts += fmt.Sprint(", unreached policies: ", len(result.UnreachedPolicies))
			}
			return fmt.Errorf("the check failed (%s)", counts)
		},
	}
	command.Flags().StringVar(&configPath, "config", defaultConfigFile, "the `file` that declares the tools and policies")
	command.Flags().StringVar(&fixturesDir, "fixtures", "fixtures", "the `folder` of YAML fixtures")
	choiceFlag(command, &format, "format", "text", "json", "junit")
	command.Flags().BoolVar(&strict, "strict", false, "also fail if no case reaches a policy")
	return command
}

func loadSuite(configPath, fixturesDir string) (harness.Suite, error) {
	c, err := config.Load(configPath)
	if err != nil {
		return harness.Suite{}, err
	}
	fixtures, err := harness.LoadFixtures(fixturesDir)
	return harness.Suite{Tools: c.Tools, Gate: c.Gate(), Fixtures: fixtures, Policies: c.Policies}, err
}

func writeVerifyText(w io.Writer, suite harness.Suite, result *harness.Result) error {
	text := result.String()
	if result.Passed {
		cases := 0
		for _, fixture := range suite.Fixtures {
			cases += len(fixture.Cases)
		}
		text += fmt.Sprintf(" (tools: %d, cases: %d)", len(suite.Tools), cases)
	}
	_, err := fmt.Fprintln(w, text)
	return err
}

func writeVerifyJSON(w io.Writer, _ harness.Suite, result *harness.Result) error {
	return printJSON(w, result)
}
