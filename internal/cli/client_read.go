package cli

import (
	"context"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func listCommand() *cobra.Command {
	var l listFlags
	cmd := &cobra.Command{Use: "list", Short: "List the tenant's entries", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	cmd.Flags().StringVar(&l.filter.ConversationID, "conversation", "", "only the conversation with this `id`")
	l.addTo(cmd)
	return callsAPI(cmd, func(ctx context.Context, t *terminal, _ []string) error {
		return t.printList(t.api.List(ctx, l.chosen()), t.api.ListCards(ctx, l.chosen()), l.limit, "No entries.")
	})
}

var emptyShelves = map[client.Shelf]string{
	client.ShelfWaiting:   "Nothing is waiting for you.",
	client.ShelfSettled:   "Nothing of yours is settled yet.",
	client.ShelfAddressed: "You have not voted on anything, and nothing of yours is settled yet.",
	client.ShelfProposed:  "You have not proposed or handed over anything.",
}

func inboxCommand() *cobra.Command {
	var (
		l     listFlags
		shelf client.Shelf
	)
	cmd := &cobra.Command{
		Use: "inbox", Short: "List what is yours to decide, or your history", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		Example: "  docket inbox --tool 'pay_*'\n" +
			"  docket inbox --history addressed --from 7d    # what came to you and is settled, and your votes\n" +
			"  docket inbox --history proposed               # what you proposed or handed over",
	}
	settled := cmd.Flags().Bool("settled", false, "list what was addressed to you and is settled, newest first")
	choiceFlag(cmd, &shelf, "history", client.ShelfAddressed, client.ShelfProposed)
	cmd.MarkFlagsMutuallyExclusive("settled", "history")
	l.addTo(cmd)
	return callsAPI(cmd, func(ctx context.Context, t *terminal, _ []string) error {
		if *settled {
			shelf = client.ShelfSettled
		}
		ifEmpty := emptyShelves[shelf]
		if l.filter != (client.Filter{NewestFirst: l.filter.NewestFirst}) {
			ifEmpty = "Nothing matches."
		}
		return t.printList(t.api.Shelf(ctx, shelf, l.chosen()), t.api.ShelfCards(ctx, shelf, l.chosen()), l.limit, ifEmpty)
	})
}

func showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Draw an entry's Evidence Card", Args: cobra.ExactArgs(1), ValidArgsFunction: completeEntries("")}
	all := cmd.Flags().Bool("all", false, "unfold defaults, unchanged rows and long texts")
	return callsAPI(cmd, func(ctx context.Context, t *terminal, args []string) error {
		t.screen.Unfolded = *all
		return t.show(ctx, args[0])
	})
}

func (t *terminal) show(ctx context.Context, id string) error {
	record, err := t.api.Get(ctx, id)
	if err != nil {
		return err
	}
	return t.printEntry(ctx, record, record)
}

// printList reads one of two views of a list: the records for a script, or the cards for a person.
func (t *terminal) printList(records iter.Seq2[*api.Record, error], cards iter.Seq2[*api.CardFrame, error], limit uint, ifEmpty string) error {
	if t.json {
		items, err := collect(records, limit)
		if err != nil {
			return err
		}
		return t.printJSON(map[string]any{"items": items})
	}
	frames, err := collect(cards, limit)
	switch {
	case err != nil:
		return err
	case len(frames) == 0:
		t.say("%s", ifEmpty)
		return nil
	default:
		return t.screen.Entries(frames, time.Now())
	}
}

// collect returns the first entries, or all of them if limit is 0.
func collect[Entry any](entries iter.Seq2[Entry, error], limit uint) ([]Entry, error) {
	all := []Entry{}
	for entry, err := range entries {
		if err != nil {
			return nil, err
		}
		if all = append(all, entry); uint(len(all)) == limit {
			break
		}
	}
	return all, nil
}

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
	flags.Func("from", "only what was filed since `when`: a day in UTC, a time, or an age such as 7d", func(text string) (err error) {
		l.filter.From, _, err = parseMoment(text, time.Now())
		return err
	})
	flags.Func("to", "only what was filed up to `when`: the end of a day in UTC, a time or an age", func(text string) (err error) {
		_, l.filter.To, err = parseMoment(text, time.Now())
		return err
	})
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
