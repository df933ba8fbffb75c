package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/text/duration"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

// listFlags are the flags that list and inbox share.
type listFlags struct {
	filter  client.Filter
	order   string
	limit   uint
	unknown bool
}

func (l *listFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	choiceFlag(cmd, &l.filter.Status, "status", docket.Pending, docket.Approved, docket.Rejected, docket.Expired, docket.Withdrawn)
	choiceFlag(cmd, &l.filter.Execution, "execution", docket.Unexecuted, docket.Executed, docket.Failed)
	choiceFlag(cmd, &l.filter.Outcome, "outcome", api.OutcomeUnseen, api.OutcomeApproved, api.OutcomeAmended, api.OutcomeObserved)
	flags.BoolVar(&l.unknown, "unknown", false, "only writes that were claimed and never reported, and so may have been made")
	flags.StringVarP(&l.filter.Search, "search", "q", "", "only entries in which each of these `words` starts a word of a value, the heading or a reason")
	flags.StringVar(&l.filter.Field, "field", "", "with --equals: a JSON `pointer` such as /vendor or '/lines/*/sku'")
	flags.StringVar(&l.filter.Equals, "equals", "", "only entries whose --field has this `value`")
	cmd.MarkFlagsRequiredTogether("field", "equals")
	flags.StringVar(&l.filter.Tool, "tool", "", "only the tool with this `name`; a final * matches by prefix")
	flags.StringVar(&l.filter.FiledBy, "filed-by", "", "only what the agent with this `id` filed")
	flags.StringVar(&l.filter.UserID, "user", "", "only what was proposed for the person with this `id`")
	flags.StringVar(&l.filter.DecidedBy, "decided-by", "", "only what the person with this `id` decided, voted on or withdrew")
	flags.Var(bound{&l.filter.From, 0}, "from", "only what was filed since a day in UTC, a time, or an age such as 7d")
	flags.Var(bound{&l.filter.To, 1}, "to", "only what was filed up to the end of a day in UTC, or before a time or an age")
	choiceFlag(cmd, &l.order, "order", "asc", "desc")
	flags.BoolVar(&l.filter.NewestFirst, "newest", false, "put the newest first, as --order desc does")
	flags.UintVar(&l.limit, "limit", 0, "stop after this `many` entries (default all)")
	cmd.MarkFlagsMutuallyExclusive("order", "newest")
}

func (l *listFlags) chosen() client.Filter {
	filter := l.filter
	if l.unknown {
		filter.Execution, filter.Claimed = docket.Unexecuted, true
	}
	filter.NewestFirst, filter.OldestFirst = filter.NewestFirst || l.order == "desc", l.order == "asc"
	return filter
}

// A bound is a flag for one end of a range of time.
type bound struct {
	at *time.Time
	// days are added to a whole day, so that the range takes in its last one.
	days int
}

func (bound) Type() string { return "when" }

func (b bound) String() string {
	if b.at.IsZero() {
		return ""
	}
	return b.at.Format(time.RFC3339)
}

func (b bound) Set(text string) error {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		*b.at = day.AddDate(0, 0, b.days)
	} else if at, err := time.Parse(time.RFC3339, text); err == nil {
		*b.at = at
	} else if age, err := duration.Parse(text); err == nil && age > 0 {
		*b.at = time.Now().Add(-age)
	} else {
		return errors.New("give a day such as 2026-01-31, a time such as 2026-01-31T09:00:00+01:00, or an age such as 7d or 36h")
	}
	return nil
}
