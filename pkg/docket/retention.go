package docket

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	// indexLag is how long a store's lists are allowed to trail its writes.
	indexLag = time.Minute
	// parallelDeletes lets deletes share a sync of the disk, or a wait on the network.
	parallelDeletes = 16
	// The service keeps the bodies of unsent webhooks, and where each entry is posted in Slack, in
	// the tenant's own folders. outboxFolder belongs to no tenant, and names the entries whose messages wait.
	webhookFolder = "webhook.2"
	slackFolder   = "slack.3"
	outboxFolder  = "intent.2"
)

// Export streams a tenant's records in filing order, as they read at now. A
// cursor can pass a record that an index had not yet seen, so the newest stretch
// is read twice, and any such record comes at the end.
func Export(ctx context.Context, store Store, tenantID string, now time.Time) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		recent := positionAt(now.Add(-indexLag).UnixMicro())
		seen := map[string]bool{}
		for _, after := range []string{"", recent} {
			for r, err := range walk(ctx, store, Query{TenantID: tenantID, After: after}) {
				if err != nil {
					yield(nil, err)
					return
				}
				if seen[r.EntryID] {
					continue
				}
				if r.Position() > recent {
					seen[r.EntryID] = true
				}
				if !yield(r.asOf(now), nil) {
					return
				}
			}
		}
	}
}

// Prune deletes a tenant's settled records whose last activity was before olderThan, and
// yields each key as it goes. It never deletes an approved write that has not
// been executed, nor an entry still pending at now. A record that changes
// meanwhile is left for the next run.
func Prune(ctx context.Context, store Store, tenantID string, olderThan, now time.Time) iter.Seq2[Key, error] {
	prunable := func(yield func(*Record, error) bool) {
		for r, err := range walk(ctx, store, Query{TenantID: tenantID}) {
			if err != nil {
				yield(nil, err)
				return
			}
			// Positions follow the clocks of several gates, so only roughly the time of filing.
			if r.FiledAt.Time().After(olderThan.Add(indexLag)) {
				return
			}
			read := r.asOf(now)
			if read.Status != Pending && !read.AwaitsExecution() && read.quietSince(olderThan) && !yield(r, leaveTombstone(ctx, store, r, now)) {
				return
			}
		}
	}
	return func(yield func(Key, error) bool) { deleteEach(ctx, store, prunable, yield) }
}

// leaveTombstone comes before a record is deleted. It keeps a new filing of the same id from passing for a retry, which budgets count only once.
func leaveTombstone(ctx context.Context, store Store, r *Record, now time.Time) error {
	if now.Sub(r.asOf(now).DecidedAt.Time()) > 2*retryWithin {
		return nil
	}
	return store.PutDocument(ctx, Document{tombstoneOf(r.Key()), []byte("deleted"), now.Add(2 * retryWithin)})
}

// PruneSecrets erases the sensitive values that a tenant's settled records no longer need, and yields the key of each such record.
// The sweep does the same, but it does not find the records that an earlier release settled.
func PruneSecrets(ctx context.Context, store Store, tenantID string, now time.Time) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		for r, err := range walk(ctx, store, Query{TenantID: tenantID}) {
			erased := false
			if err == nil && r.Status != Pending {
				if next := r.tick(now); next != nil {
					next.Writes[len(next.Writes)-1].At = affidavit.At(now)
					erased, err = store.Update(ctx, r, next)
				}
			}
			if err != nil {
				yield(Key{}, err)
				return
			}
			if erased && !yield(r.Key(), nil) {
				return
			}
		}
	}
}

func (r *Record) quietSince(t time.Time) bool {
	return r.DecidedAt.Time().Before(t) && (r.PreservedAmendments == nil || r.PreservedAmendments.At.Time().Before(t)) &&
		!slices.ContainsFunc(r.History(), func(a Activity) bool { return a.Kind != api.ActivityErased && a.At != nil && !a.At.Time().Before(t) })
}

// Purge deletes all of a tenant's records, whatever their state, yielding each
// key as it goes, and then the tenant's documents. It can miss what
// is filed while it runs.
func Purge(ctx context.Context, store Store, tenantID string) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		for missed := true; missed; {
			var ok bool
			if missed, ok = deleteEach(ctx, store, walk(ctx, store, Query{TenantID: tenantID}), yield); !ok {
				return
			}
		}
		for _, folder := range []string{contextFolder, draftFolder, rejectionFolder, budgetFolder, tombstoneFolder, webhookFolder, slackFolder} {
			if err := dropDocuments(ctx, store, tenantID, folder, func(Document) bool { return true }); err != nil {
				yield(Key{}, fmt.Errorf("purging documents: %w", err))
				return
			}
		}
	}
}

// deleteEach deletes records, several at a time, and yields the key of each.
// missed means that one had changed since it was read, and ok that it got to the end.
func deleteEach(ctx context.Context, store Store, records iter.Seq2[*Record, error], yield func(Key, error) bool) (missed, ok bool) {
	var batch []*Record
	flush := func(failure error) bool {
		deleted, err := deleteBatch(ctx, store, batch)
		missed, batch = missed || len(deleted) < len(batch), nil
		for _, key := range deleted {
			if !yield(key, nil) {
				return false
			}
		}
		if failure = cmp.Or(failure, err); failure != nil {
			yield(Key{}, failure)
		}
		return failure == nil
	}
	for r, err := range records {
		if err == nil {
			batch = append(batch, r)
		}
		if (err != nil || len(batch) == parallelDeletes) && !flush(err) {
			return missed, false
		}
	}
	ok = flush(nil)
	return missed, ok
}

// deleteBatch returns what it deleted, also when part of the batch fails.
func deleteBatch(ctx context.Context, store Store, batch []*Record) (keys []Key, err error) {
	deleted := make([]bool, len(batch))
	var deletes errgroup.Group
	for i, r := range batch {
		deletes.Go(func() (err error) {
			if deleted[i], err = store.Delete(ctx, r); err != nil {
				return fmt.Errorf("deleting entry %s: %w", r.EntryID, err)
			}
			return nil
		})
	}
	err = deletes.Wait()
	for i, r := range batch {
		if deleted[i] {
			keys = append(keys, r.Key())
		}
	}
	return keys, err
}

func dropDocuments(ctx context.Context, store Store, tenantID, folder string, chosen func(Document) bool) error {
	for d, err := range Documents(ctx, store, tenantID, folder) {
		if err == nil && chosen(d) {
			_, err = store.TakeDocument(ctx, d.DocumentKey)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
