package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/pkg/docket"
)

func eraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "erase --store URL --tenant T (--user ID | --conversation ID | --field POINTER --equals VALUE)",
		Short: "Delete the entries of one person, conversation or value",
		Long: `List the entries that match. With --yes, delete them, with their contexts, drafts and queued messages.
What is open is first withdrawn or revoked. An entry that is claimed and has no report is skipped.`,
		Example: "  docket erase --store sqlite:.docket/docket.db --tenant acme --field /email --equals mia@example.com --yes",
	}
	var filter docket.Filter
	cmd.Flags().StringVar(&filter.UserID, "user", "", "what was proposed for the person with this `id`")
	cmd.Flags().StringVar(&filter.ConversationID, "conversation", "", "the conversation with this `id`")
	cmd.Flags().StringVar(&filter.Field, "field", "", "with --equals: a JSON `pointer` such as /email or '/lines/*/sku'")
	cmd.Flags().StringVar(&filter.Equals, "equals", "", "entries whose --field has this `value`")
	yes := cmd.Flags().BoolP("yes", "y", false, "delete what is listed")
	return worksOnStore(cmd, func(ctx context.Context, job storeJob) error {
		// A flag that is given an empty variable would be ignored, and more would be erased than was meant.
		for _, name := range []string{"user", "conversation", "field", "equals"} {
			if flag := cmd.Flag(name); flag.Changed && strings.TrimSpace(words.Fold(flag.Value.String())) == "" {
				return usagef("--%s is empty; say what to erase", name)
			}
		}
		if filter.TenantID = job.tenant; filter.UserID+filter.ConversationID+filter.Field == "" {
			return usagef("say what to erase with --user, --conversation, or --field and --equals")
		}
		var matched, skipped int64
		out := cmd.OutOrStdout()
		_, err := countOff(cmd.ErrOrStderr(), "Read", docket.Erase(ctx, job.store, filter, *yes, time.Now()), func(e docket.Erasure) error {
			switch r := e.Record; {
			case e.Skipped:
				skipped++
				fmt.Fprintf(out, "%s  skipped: it is claimed, and has no report\n", r.EntryID)
			case e.Matched:
				matched++
				fmt.Fprintf(out, "%s  %s  %s  %s\n", r.EntryID, r.FiledAt, plaintext.Line(r.ToolName), r.ReviewStatus())
			}
			return nil
		})
		switch {
		case errors.Is(err, docket.ErrInvalidRequest):
			return usageError{errors.Unwrap(err)}
		case err != nil:
			return err
		case *yes:
			fmt.Fprintf(out, "Erased %s of tenant %q.\n", countOfEntries(matched), job.tenant)
		default:
			fmt.Fprintf(out, "Nothing was deleted. Run this again with --yes to erase %s.\n", countOfEntries(matched))
		}
		if skipped > 0 {
			fmt.Fprintf(out, "Skipped %s. Say what became of each with `docket report`, and run this again.\n", countOfEntries(skipped))
		}
		return nil
	})
}
