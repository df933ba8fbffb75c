package docket

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// eraseBatch is how many entries are gathered before the documents that name them are looked for.
const eraseBatch = 2000

// An Erasure is what Erase did with one entry of the tenant.
type Erasure struct {
	Record *Record
	// Matched is false for an entry that the filter passed over. Skipped means that a
	// matching entry is claimed and has no report, so that its write may be under way.
	Matched, Skipped bool
}

// Erase deletes the entries of a tenant that a filter matches, with their contexts, drafts and queued messages. It first
// withdraws or revokes what is open. Unless it is told to apply, it changes nothing. It yields every entry that it reads.
// An entry is deleted after the documents that name it, so a run that is stopped early is completed by the next.
func Erase(ctx context.Context, store Store, filter Filter, apply bool, now time.Time) iter.Seq2[Erasure, error] {
	return func(yield func(Erasure, error) bool) {
		matches, err := filter.compile()
		if err != nil {
			yield(Erasure{}, err)
			return
		}
		e := &eraser{store: store, filter: filter, now: now, rejected: idSet{}}
		// The whole tenant is read, since an entry of another conversation may quote one that is erased.
		for r, failure := range walk(ctx, store, Query{TenantID: filter.TenantID}) {
			if err = cmp.Or(err, failure); err != nil {
				break
			}
			erasure := Erasure{Record: r.asOf(now), Matched: matches(r)}
			erasure.Skipped = erasure.Matched && r.Claim != nil && r.AwaitsExecution()
			switch {
			case apply && erasure.Matched:
				erasure.Skipped, err = e.erase(ctx, r)
			case apply:
				err = e.unquote(ctx, r)
			}
			if err == nil && !yield(erasure, nil) {
				return
			}
		}
		if apply && err == nil {
			err = e.finish(ctx)
		}
		if err != nil {
			yield(Erasure{}, err)
		}
	}
}

type eraser struct {
	store  Store
	filter Filter
	now    time.Time
	// batch holds the entries whose documents have yet to be dropped, with only their ids and status.
	batch []*Record
	// rejected holds the ids of the rejected entries, which a later revision may quote. They are deleted at the very end.
	rejected idSet
}

// erase closes an entry if it is open, and adds it to the batch.
func (e *eraser) erase(ctx context.Context, r *Record) (skipped bool, err error) {
	const by, reason = "docket erase", "The entry is being erased."
	for r.Status == Pending || r.AwaitsExecution() {
		var next *Record
		switch {
		case r.Claim != nil:
			return true, nil
		case r.Status == Pending:
			next = r.withdrawn(by, reason, e.now)
		default:
			next = r.revoked(by, reason)
		}
		if _, err = e.store.Update(ctx, r, next); err == nil {
			r, err = e.store.Get(ctx, r.Key())
		}
		if errors.Is(err, ErrEntryNotFound) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	if r.Status == Rejected {
		e.rejected[r.EntryID] = true
	}
	if e.batch = append(e.batch, &Record{Entry: Entry{EntryID: r.EntryID, ConversationID: r.ConversationID, Status: r.Status}}); len(e.batch) == eraseBatch {
		return false, e.flush(ctx)
	}
	return false, nil
}

// flush drops the documents of the batch, and then deletes its entries, except the rejected ones.
func (e *eraser) flush(ctx context.Context) error {
	ids, conversations := idSet{}, map[string]bool{e.filter.ConversationID: true}
	for _, r := range e.batch {
		ids[r.EntryID], conversations[r.ConversationID] = true, true
	}
	e.batch = nil
	if err := e.dropDocuments(ctx, ids, conversations); err != nil {
		return err
	}
	maps.DeleteFunc(ids, func(id string, _ bool) bool { return e.rejected[id] })
	return e.deleteAll(ctx, ids)
}

func (e *eraser) finish(ctx context.Context) error {
	if err := e.flush(ctx); err != nil {
		return err
	}
	if err := e.deleteAll(ctx, e.rejected); err != nil {
		return err
	}
	return e.store.DropExpiredDocuments(ctx, e.now)
}

// deleteAll deletes entries, and then looks for their webhooks once more. On AWS the table's stream
// queues a webhook for as long as its entry exists, and Erase's own withdrawals cause some.
func (e *eraser) deleteAll(ctx context.Context, ids idSet) error {
	for id := range ids {
		if err := e.delete(ctx, id); err != nil {
			return err
		}
	}
	return dropDocuments(ctx, e.store, e.filter.TenantID, webhookFolder, ids.namedIn)
}

func (e *eraser) delete(ctx context.Context, id string) error {
	for deleted := false; !deleted; {
		r, err := e.store.Get(ctx, Key{e.filter.TenantID, id})
		if errors.Is(err, ErrEntryNotFound) {
			return nil
		}
		if err == nil {
			err = leaveTombstone(ctx, e.store, r, e.now)
		}
		if err == nil {
			deleted, err = e.store.Delete(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unquote takes the values and the reason of an erased entry out of the entry that revises it.
func (e *eraser) unquote(ctx context.Context, r *Record) (err error) {
	if !e.rejected[r.revisedID()] {
		return nil
	}
	for applied := false; !applied && err == nil; {
		next := r.next(ChangeErased)
		next.Revises = &api.Revision{Rejection: api.Decision{Kind: Reject, At: r.Revises.Rejection.At}}
		if applied, err = e.store.Update(ctx, r, next); !applied && err == nil {
			r, err = e.store.Get(ctx, r.Key())
		}
	}
	return err
}

var entryIDs = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`) })

// An idSet holds the ids of entries.
type idSet map[string]bool

// namedIn reports whether a document has one of the ids in its name or its body.
func (ids idSet) namedIn(d Document) bool {
	return slices.ContainsFunc(entryIDs().FindAllString(d.Name+" "+string(d.Body), -1), func(id string) bool { return ids[id] })
}

// dropDocuments deletes what the store holds of some entries and their conversations, other than the records.
func (e *eraser) dropDocuments(ctx context.Context, ids idSet, conversations map[string]bool) error {
	tenant := e.filter.TenantID
	isDraft := func(d Document) bool {
		var draft storedDraft
		_ = wire.Unmarshal(d.Body, &draft) // One that cannot be read is nobody's.
		if e.filter.UserID == "" || len(draft.Words) == 0 {
			return conversations[draft.ConversationID]
		}
		// Another person's draft stays, even in a conversation that they shared.
		return slices.ContainsFunc(draft.Words, func(m trace.Message) bool {
			return m.UserID == e.filter.UserID || m.UserID == "" && conversations[draft.ConversationID]
		})
	}
	failures := []error{
		dropDocuments(ctx, e.store, tenant, draftFolder, isDraft),
		dropDocuments(ctx, e.store, tenant, rejectionFolder, ids.namedIn),
		dropDocuments(ctx, e.store, tenant, webhookFolder, ids.namedIn),
		dropDocuments(ctx, e.store, tenant, slackFolder, ids.namedIn),
		dropDocuments(ctx, e.store, "", outboxFolder, ids.namedIn),
	}
	for conversation := range conversations {
		if conversation != "" {
			_, err := e.store.TakeDocument(ctx, DocumentKey{tenant, contextFolder, conversation})
			failures = append(failures, err)
		}
	}
	// A budget keeps its total, and forgets which entries made it up.
	for d, err := range Documents(ctx, e.store, tenant, budgetFolder) {
		if err == nil && ids.namedIn(d) {
			err = UpdateDocument(ctx, e.store, d.DocumentKey, func(stored *Document) (*Document, error) { return withoutReservations(stored, ids) })
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func withoutReservations(stored *Document, ids idSet) (*Document, error) {
	var l ledger
	if stored == nil {
		return nil, nil
	}
	if err := wire.Unmarshal(stored.Body, &l); err != nil {
		return nil, err
	}
	l.Recent = slices.DeleteFunc(l.Recent, func(r reservation) bool { return ids[entryIDs().FindString(r.EntryID)] })
	body, err := wire.Marshal(l)
	return &Document{stored.DocumentKey, body, stored.ExpiresAt}, err
}
