package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/pkg/docket"
)

// A storeJob is one run of a command that works straight on a tenant in a store.
type storeJob struct {
	cmd         *cobra.Command
	url, tenant string
	store       docket.Store
}

// worksOnStore gives cmd the flags that name a store and a tenant, and runs it with the store open.
func worksOnStore(cmd *cobra.Command, run func(ctx context.Context, job storeJob) error) *cobra.Command {
	job := storeJob{cmd: cmd}
	cmd.Args = cobra.NoArgs
	cmd.Flags().StringVar(&job.url, "store", "", "the store's `URL`: sqlite:PATH, postgres://… or dynamodb:TABLE (required)")
	cmd.Flags().StringVar(&job.tenant, "tenant", "", "the tenant's `id` (required)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if job.url == "" || job.tenant == "" {
			return usagef("name the store with --store and the tenant with --tenant")
		}
		store, closeStore, err := stores.OpenExisting(cmd.Context(), job.url)
		if err != nil {
			return err
		}
		job.store = store
		return errors.Join(run(cmd.Context(), job), closeStore())
	}
	return cmd
}
