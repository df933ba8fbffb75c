package docket

import (
	"context"
	"fmt"
	"iter"
	"time"
)

// indexLag is how long a store's lists are allowed to trail its writes.
const indexLag = time.Minute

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

// Prune deletes a tenant's records that left Pending before olderThan, and
// yields each key as it goes. It never deletes an approved write that has not
// been executed, nor an entry still pending at now.
func Prune(ctx context.Context, store Store, tenantID string, olderThan, now time.Time) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		for r, err := range walk(ctx, store, Query{TenantID: tenantID}) {
			if err != nil {
				yield(Key{}, err)
				return
			}
			if r.FiledAt.Time().After(olderThan.Add(indexLag)) {
				return
			}
			read := r.asOf(now)
			if read.Status == Pending || read.AwaitsExecution() || !read.DecidedAt.Time().Before(olderThan) {
				continue
			}
			// A record that changed since it was read is left for the next run.
			deleted, err := store.Delete(ctx, r)
			if err != nil {
				yield(r.Key(), fmt.Errorf("deleting entry: %w", err))
				return
			}
			if deleted && !yield(r.Key(), nil) {
				return
			}
		}
	}
}

// Purge deletes all of a tenant's records, whatever their state, yielding each
// key as it goes, and then the tenant's contexts and drafts.
func Purge(ctx context.Context, store Store, tenantID string) iter.Seq2[Key, error] {
	return func(yield func(Key, error) bool) {
		for changed := true; changed; {
			changed = false
			for r, err := range walk(ctx, store, Query{TenantID: tenantID}) {
				deleted := false
				if err == nil {
					deleted, err = store.Delete(ctx, r)
				}
				if err != nil {
					yield(Key{}, fmt.Errorf("purging entries: %w", err))
					return
				}
				if changed = changed || !deleted; deleted && !yield(r.Key(), nil) {
					return
				}
			}
		}
		for _, folder := range []string{contextFolder, draftFolder} {
			if err := emptyFolder(ctx, store, tenantID, folder); err != nil {
				yield(Key{}, fmt.Errorf("purging documents: %w", err))
				return
			}
		}
	}
}

func emptyFolder(ctx context.Context, store Store, tenantID, folder string) error {
	for d, err := range Documents(ctx, store, tenantID, folder) {
		if err == nil {
			_, err = store.TakeDocument(ctx, d.DocumentKey)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
