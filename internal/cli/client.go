package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/cli/termcard"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
)

// A terminal is one run of a command that calls the API.
type terminal struct {
	api    *client.Client
	screen *termcard.Screen
	cmd    *cobra.Command
	json   bool
}

// callsAPI gives cmd the flags that reach a service, and runs it with a client.
func callsAPI(cmd *cobra.Command, run func(ctx context.Context, t *terminal, args []string) error) *cobra.Command {
	addServiceFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print JSON, for scripts")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := connect(cmd, givenToken)
		if err != nil {
			return err
		}
		t := &terminal{api: c, screen: termcard.New(cmd.OutOrStdout()), cmd: cmd, json: *asJSON}
		err = run(cmd.Context(), t, args)
		if problem, ok := errors.AsType[*api.Problem](err); ok && t.json {
			return errors.Join(err, t.printJSON(problem))
		}
		return err
	}
	return cmd
}

func (t *terminal) printJSON(v any) error { return printJSON(t.screen, v) }

// printEntry prints answer, which holds r, as JSON, or else draws the card of r.
func (t *terminal) printEntry(ctx context.Context, r *api.Record, answer any) error {
	if t.json {
		return t.printJSON(answer)
	}
	card, err := t.api.Card(ctx, r.Entry.EntryID)
	if err != nil {
		return fmt.Errorf("entry %s is %s, but its card could not be read: %w", r.Entry.EntryID, r.Entry.Status, err)
	}
	t.screen.Card(card, time.Now())
	return nil
}

// printAnswer prints answer as JSON, or else says one line.
func (t *terminal) printAnswer(answer any, format string, args ...any) error {
	if t.json {
		return t.printJSON(answer)
	}
	t.say(format, args...)
	return nil
}

// say prints one line, of which any part may be someone else's text.
func (t *terminal) say(format string, args ...any) {
	fmt.Fprintln(t.screen, termcard.Line(fmt.Sprintf(format, args...)))
}
