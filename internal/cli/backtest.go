package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/cli/backtest"
	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/pkg/config"
)

func backtestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backtest EXPORT.jsonl",
		Short: "Show what other policies would have done with past entries",
		Long: `Backtest files each entry of an export again, at its own time, through the policies of a config. Budgets
start empty. It changes nothing, and needs no service or store. With - it reads standard input.`,
		Example: "  docket backtest --config next.yaml acme.jsonl",
		Args:    cobra.ExactArgs(1),
	}
	configPath := cmd.Flags().String("config", defaultConfigFile, "the `file` with the policies to try")
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON, with every entry that changes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := config.Load(*configPath)
		if err != nil {
			return usageError{err}
		}
		export, err := openInput(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		defer export.Close()
		var report backtest.Report
		defer report.Close()
		_, err = countOff(cmd.ErrOrStderr(), "Tried", backtest.Replay(cmd.Context(), c, exportfile.Read(args[0], export)), report.Add)
		switch {
		case cmd.Context().Err() != nil:
			return cmd.Context().Err()
		case err != nil:
			return usageError{errors.Unwrap(err)}
		case *asJSON:
			return report.PrintJSON(cmd.OutOrStdout(), printableJSON)
		default:
			return report.Print(cmd.OutOrStdout())
		}
	}
	return cmd
}
