package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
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
	var before cutoff
	cmd.Flags().Var(&before, "older-than", "an age such as 90d or 36h, or a date such as 2026-01-31, in UTC")
	secrets := cmd.Flags().Bool("secrets", false, "erase the sensitive values that settled entries still hold")
	cmd.MarkFlagsOneRequired("older-than", "secrets")
	cmd.MarkFlagsMutuallyExclusive("older-than", "secrets")
	return worksOnStore(cmd, func(ctx context.Context, job storeJob) error {
		if *secrets {
			count, err := countOff(cmd.ErrOrStderr(), "Erased the secrets of", docket.PruneSecrets(ctx, job.store, job.tenant, time.Now()))
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "Erased the sensitive values of %s of tenant %q.\n", countOfEntries(count), job.tenant)
			}
			return err
		}
		count, err := countOff(cmd.ErrOrStderr(), "Deleted", docket.Prune(ctx, job.store, job.tenant, before.at, time.Now()))
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Deleted %s of tenant %q settled before %s.\n", countOfEntries(count), job.tenant, &before)
		}
		return err
	})
}

// A cutoff is a flag that takes a moment in the past, as an age or a date.
type cutoff struct{ at time.Time }

var (
	ageInDays   = regexp.MustCompile(`^(\d{1,5})d(.*)$`)
	bareMinutes = regexp.MustCompile(`^\d+m$`)
)

func (c *cutoff) String() string {
	if c.at.IsZero() {
		return ""
	}
	return c.at.UTC().Format(time.RFC3339)
}

func (*cutoff) Type() string { return "age" }

func (c *cutoff) Set(text string) (err error) {
	c.at, err = parseCutoff(text, time.Now())
	return err
}

func parseCutoff(text string, now time.Time) (time.Time, error) {
	if bareMinutes.MatchString(text) {
		return time.Time{}, fmt.Errorf("that could be months or minutes; give days, or %s0s for minutes", text)
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if date, err := time.Parse(layout, text); err == nil && date.After(now) {
			return time.Time{}, errors.New("that is in the future")
		} else if err == nil {
			return date, nil
		}
	}
	var days int
	if parts := ageInDays.FindStringSubmatch(text); parts != nil {
		days, _ = strconv.Atoi(parts[1]) // The pattern leaves it nothing to refuse.
		text = cmp.Or(parts[2], "0")
	}
	rest, err := time.ParseDuration(text)
	if err != nil || rest < 0 {
		return time.Time{}, errors.New("give an age such as 90d or 36h, or a date such as 2026-01-31")
	}
	return now.UTC().AddDate(0, 0, -days).Add(-rest), nil
}
