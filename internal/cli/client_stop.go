package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

// A stopping is what docket stop has done so far, by entry id.
type stopping struct {
	Withdrawn []string `json:"withdrawn"`
	// Failed lists the approvals that were revoked. Their execution is now failed.
	Failed []string `json:"failed"`
	// Claimed entries are being written, and cannot be called back.
	Claimed []string `json:"claimed"`
	// Unstopped entries met an error.
	Unstopped []string `json:"unstopped"`

	t      *terminal
	reason string
	seen   map[string]bool
}

func stopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stop (AGENT | --all)",
		Short: "Clear away what an agent has filed, or all that is open, as an admin",
		Long: "Withdraw pending entries, and revoke unclaimed approvals.\n" +
			"An agent can still file more: first revoke its token, or put a Deny at the top of the policies.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	reason := cmd.Flags().String("reason", "", "why, in `words` that go in each record")
	all := cmd.Flags().Bool("all", false, "stop every agent's entries in the tenant")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		agent := strings.Join(args, "")
		if *all == (len(args) > 0) || !*all && strings.TrimSpace(agent) == "" {
			return usagef("name the agent, or give --all")
		}
		if *all {
			// An agent's token finds only some of the entries, so the rest would go on unnoticed.
			if me, err := t.api.Me(ctx); err != nil {
				return err
			} else if !slices.Contains(me.Roles, api.RoleAdmin) {
				return fmt.Errorf("%w: --all needs the role admin", api.ErrForbidden)
			}
		}
		s := &stopping{
			Withdrawn: []string{}, Failed: []string{}, Claimed: []string{}, Unstopped: []string{},
			t: t, reason: cmp.Or(*reason, "An admin stopped the agent"), seen: map[string]bool{},
		}
		// Approvals go first, since they could run at any moment, and again for those that came meanwhile.
		approved := client.Filter{FiledBy: agent, Status: docket.Approved, Execution: docket.Unexecuted}
		for _, filter := range []client.Filter{approved, {FiledBy: agent, Status: docket.Pending}, approved} {
			for record, err := range t.api.List(ctx, filter) {
				if err != nil {
					return fmt.Errorf("the list broke off, so run this again: %w", err)
				}
				s.stop(ctx, record)
			}
		}
		return s.report(cmp.Or(agent, "All agents"))
	})
}

func (s *stopping) stop(ctx context.Context, r *api.Record) {
	id := r.Entry.EntryID
	if s.seen[id] {
		return
	}
	var err error
	list, told := &s.Withdrawn, "Withdrew %s"
	switch {
	case r.Entry.Status == docket.Pending:
		_, err = s.t.api.Withdraw(ctx, id, s.reason)
	case !r.Entry.AwaitsExecution():
		return
	case r.Claim != nil:
		list, told = &s.Claimed, "Could not stop %s: it is claimed, so its write may be under way"
	default:
		_, err = s.t.api.Revoke(ctx, id, s.reason)
		list, told = &s.Failed, "Revoked %s"
	}
	if conflict, ok := errors.AsType[*api.Problem](err); ok && conflict.Record != nil &&
		(conflict.Record.Version > r.Version || conflict.Record.Entry.Status != r.Entry.Status) {
		s.stop(ctx, conflict.Record) // It has moved on since it was listed.
		return
	}
	if err != nil {
		list = &s.Unstopped
		s.t.printFailure(id, err)
	} else if !s.t.json {
		s.t.say(told, id)
	}
	*list, s.seen[id] = append(*list, id), true
}

func (s *stopping) report(agent string) error {
	err := s.t.printAnswer(s, "%s: %d withdrawn, %d revoked, %d already claimed.", agent, len(s.Withdrawn), len(s.Failed), len(s.Claimed))
	if len(s.Unstopped) > 0 {
		return fmt.Errorf("%d could not be stopped, so run this again", len(s.Unstopped))
	}
	return err
}
