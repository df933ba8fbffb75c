package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/docket"
)

func pruneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prune --store URL --tenant T (--older-than AGE | --secrets)",
		Short: "Delete a tenant's old, settled entries",
		Long: `Delete a tenant's entries that were settled before a given time.
Pending entries are kept, and so are approved ones that have not been executed.
With --secrets it deletes no entry. It erases the sensitive values of those that an earlier release settled.`,
		Example: "  docket prune --store sqlite:.docket/docket.db --tenant acme --older-than 90d",
	}
	var before time.Time
	cmd.Flags().Func("older-than", "an `age` such as 90d or 36h, or a date such as 2026-01-31, in UTC", func(text string) (err error) {
		before, err = parseCutoff(text, time.Now())
		return err
	})
	secrets := cmd.Flags().Bool("secrets", false, "erase the sensitive values that settled entries still hold")
	cmd.MarkFlagsOneRequired("older-than", "secrets")
	cmd.MarkFlagsMutuallyExclusive("older-than", "secrets")
	return worksOnStore(cmd, func(ctx context.Context, job storeJob) error {
		if *secrets {
			count, err := countOff(cmd.ErrOrStderr(), "Erased the secrets of", docket.PruneSecrets(ctx, job.store, job.tenant, time.Now()), nil)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Erased the sensitive values of %s of tenant %q.\n", countOfEntries(count), job.tenant)
			}
			return err
		}
		count, err := countOff(cmd.ErrOrStderr(), "Deleted", docket.Prune(ctx, job.store, job.tenant, before, time.Now()), nil)
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Deleted %s of tenant %q settled before %s.\n", countOfEntries(count), job.tenant, before.UTC().Format(time.RFC3339))
		}
		return err
	})
}

var bareMinutes = regexp.MustCompile(`^\d+m$`)

// parseCutoff is parseMoment for a deletion, where a slip could take far more than was meant.
func parseCutoff(text string, now time.Time) (time.Time, error) {
	if bareMinutes.MatchString(text) {
		return time.Time{}, fmt.Errorf("that could be months or minutes; give days, or %s0s for minutes", text)
	}
	at, _, err := parseMoment(text, now)
	if at.After(now) {
		return time.Time{}, errors.New("that is in the future")
	}
	return at, err
}
