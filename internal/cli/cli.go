// Package cli is the docket command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/buildinfo"
	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/internal/text/plaintext"
)

const (
	exitDone   = 0
	exitFailed = 1 // refused, or a check did not pass
	exitUsage  = 2 // wrong usage or config
)

// Run runs one command and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	started := false
	markStart(root, &started)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	fmt.Fprintln(stderr, "docket:", plaintext.Lines(err.Error()))
	if !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	}
	if _, ok := errors.AsType[usageError](err); ok || errors.Is(err, stores.ErrBadURL) {
		return exitUsage
	}
	return exitFailed
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "docket",
		Short:         "Docket holds the writes that AI agents propose until a person approves them",
		Version:       buildinfo.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Run the service:", demoCommand(), devCommand(), serveCommand(), tokenCommand(), packCommand(), slackCommand())
	addGroup(root, "Propose and review:", fileCommand(), listCommand(), inboxCommand(), showCommand(),
		approveCommand(), rejectCommand(), referCommand(), withdrawCommand(), revokeCommand(), resubmitCommand(), watchCommand())
	addGroup(root, "Gate an agent:", mcpCommand(), stopCommand(), reportCommand())
	addGroup(root, "Check:", verifyCommand(), suggestCommand(), backtestCommand(), conformanceCommand(), receiptCommand())
	addGroup(root, "Look after the store:", exportCommand(), pruneCommand(), eraseCommand(), purgeCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// markStart tells a command's own errors from those that cobra raises about its flags and arguments.
func markStart(root *cobra.Command, started *bool) {
	for _, command := range root.Commands() {
		run := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
		markStart(command, started)
	}
}

// A usageError is a mistake in the command line or in a config, and exits with status 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
