package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docket/docket/pkg/docket"
)

func purgeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "purge --store URL --tenant T",
		Short: "Delete everything of a tenant, after asking",
		Long: `Delete all of a tenant's entries, pending and approved ones too, with its contexts and drafts.
Stop the tenant's agents first: what is filed meanwhile can be missed.`,
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	return worksOnStore(cmd, func(ctx context.Context, job storeJob) error {
		question := fmt.Sprintf("This deletes every entry, context and draft of tenant %q, and cannot be undone.\nType the tenant's id to go on: ", job.tenant)
		if !*yes && prompt(ctx, cmd, question) != job.tenant {
			return errors.New("nothing was deleted; answer with the tenant's id, or pass --yes")
		}
		count, err := countOff(cmd.ErrOrStderr(), "Deleted", docket.Purge(ctx, job.store, job.tenant), nil)
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Deleted %s of tenant %q, and its contexts and drafts.\n", countOfEntries(count), job.tenant)
		}
		return err
	})
}
