package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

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
		if !*yes && !job.confirmPurge(ctx) {
			return errors.New("nothing was deleted; answer with the tenant's id, or pass --yes")
		}
		count, err := countOff(cmd.ErrOrStderr(), "Deleted", docket.Purge(ctx, job.store, job.tenant))
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Deleted %s of tenant %q, and its contexts and drafts.\n", countOfEntries(count), job.tenant)
		}
		return err
	})
}

func (job storeJob) confirmPurge(ctx context.Context) bool {
	fmt.Fprintf(job.cmd.ErrOrStderr(),
		"This deletes every entry, context and draft of tenant %q, and cannot be undone.\nType the tenant's id to go on: ", job.tenant)
	// A read cannot be interrupted, and Ctrl-C should not have to wait for Enter.
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(job.cmd.InOrStdin()).ReadString('\n') // No answer is a no.
		answers <- strings.TrimRight(answer, "\r\n")
	}()
	select {
	case answer := <-answers:
		return answer == job.tenant
	case <-ctx.Done():
		return false
	}
}
