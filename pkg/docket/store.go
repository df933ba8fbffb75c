package docket

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"
)

// A Store keeps records and small documents. It knows keys, versions and order,
// and nothing of who may do what. A write that returns no error is durable.
// Tenants, names and ids may hold any bytes, and must never run into each other.
//
// A limit argument is at least 1. Package storetest is the full contract.
type Store interface {
	// Create stores r unless its key is taken, atomically, and returns whichever
	// record then holds the key.
	Create(ctx context.Context, r *Record) (*Record, error)
	// Get returns the latest version of a record, or ErrEntryNotFound.
	Get(ctx context.Context, key Key) (*Record, error)
	// Update replaces a record with next, atomically, only if the stored one
	// still has the status, version and Position of read: one that was deleted and
	// filed again is another record. next has the key, Position and
	// ConversationID of read. It may have another Audience, after a hand-over.
	Update(ctx context.Context, read, next *Record) (applied bool, err error)
	// Delete removes a record, atomically, under the same guard as Update.
	Delete(ctx context.Context, read *Record) (deleted bool, err error)
	// List returns the latest versions of up to q.Limit matching records, by
	// Position. next is the Position to go on after, or empty at the end; a short
	// page is not the end. A record written a moment ago may be left out.
	List(ctx context.Context, q Query) (records []*Record, next string, err error)
	// Due returns keys, across tenants and in any order, of records whose DueAt is
	// not after now. It may include some that are no longer due. The cursor is the
	// store's own: empty at the start, and returned empty at the end.
	Due(ctx context.Context, now time.Time, cursor string, limit int) (keys []Key, next string, err error)

	// PutDocument creates or replaces a document.
	PutDocument(ctx context.Context, d Document) error
	// SwapDocument stores next, atomically, only if the stored document still has
	// the Body of read. A nil read means that there is no document, expired or not.
	SwapDocument(ctx context.Context, read *Document, next Document) (swapped bool, err error)
	// GetDocument returns a document, expired or not, or nil if there is none.
	GetDocument(ctx context.Context, key DocumentKey) (*Document, error)
	// TakeDocument removes and returns a document, atomically, so that of any
	// racing callers one gets it and the rest get nil.
	TakeDocument(ctx context.Context, key DocumentKey) (*Document, error)
	// ListDocuments returns the next documents in the folder of after, in byte
	// order of name. It returns limit of them unless the folder ends first.
	ListDocuments(ctx context.Context, after DocumentKey, limit int) ([]Document, error)
	// DropExpiredDocuments frees what expired by now. A store that does so by
	// itself, however late, need do nothing.
	DropExpiredDocuments(ctx context.Context, now time.Time) error
}

// A Query chooses records of one tenant by what is stored. Filters left zero match everything.
type Query struct {
	TenantID       string
	ConversationID string
	// Statuses and Audience each match a record that has any one of them.
	Statuses  []Status
	Audience  []Reviewer
	Execution Execution
	// After is a Position, or the start of one. It is exclusive, in the direction of the list.
	After      string
	Descending bool
	// Limit is the most records to return. Zero means MaxPageSize.
	Limit int
}

// Matches reports whether r passes the filters of q. It leaves order and paging to the store.
func (q Query) Matches(r *Record) bool {
	return r.TenantID == q.TenantID &&
		(q.ConversationID == "" || r.ConversationID == q.ConversationID) &&
		anyOr(q.Statuses, r.Status) &&
		(q.Execution == "" || r.Execution != nil && *r.Execution == q.Execution) &&
		(len(q.Audience) == 0 || slices.ContainsFunc(r.Audience(), func(to Reviewer) bool { return slices.Contains(q.Audience, to) }))
}

func anyOr(statuses []Status, status Status) bool {
	return len(statuses) == 0 || slices.Contains(statuses, status)
}

// walk streams every record that q matches, a page in memory at a time.
func walk(ctx context.Context, store Store, q Query) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for q.Limit = MaxPageSize; ; {
			records, next, err := store.List(ctx, q)
			if err != nil {
				yield(nil, fmt.Errorf("listing entries: %w", err))
				return
			}
			for _, r := range records {
				if !yield(r, nil) {
					return
				}
			}
			if q.After = next; next == "" {
				return
			}
		}
	}
}
