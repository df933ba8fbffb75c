package conformance

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/docket/docket/pkg/docket"
)

// maxListLag is how long a store's lists may take to show a write.
const maxListLag = 10 * time.Second

// A sandbox is a Store within a Store. The gate sees the fixture's own tenants,
// on which ids and hashes depend, and the store sees tenants that nobody else uses.
type sandbox struct {
	store  docket.Store
	prefix string
	// Both are in the store's terms, and noted before the write, which may land even if it fails.
	records   map[docket.Key]bool
	documents map[docket.DocumentKey]bool
}

func newSandbox(store docket.Store) *sandbox {
	return &sandbox{store, "conformance-" + rand.Text() + "-", map[docket.Key]bool{}, map[docket.DocumentKey]bool{}}
}

func (s *sandbox) empty(ctx context.Context) error {
	var failures []error
	for key := range s.records {
		r, err := s.store.Get(ctx, key)
		if err == nil {
			var deleted bool
			if deleted, err = s.store.Delete(ctx, r); err == nil && !deleted {
				err = errors.New("the store did not delete an entry")
			}
		}
		if !errors.Is(err, docket.ErrEntryNotFound) {
			failures = append(failures, err)
		}
	}
	for key := range s.documents {
		_, err := s.store.TakeDocument(ctx, key)
		failures = append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("emptying the tenants %s*: %w", s.prefix, err)
	}
	return nil
}

func (s *sandbox) in(r *docket.Record) *docket.Record {
	moved := *r
	moved.TenantID = s.prefix + r.TenantID
	return &moved
}

func (s *sandbox) out(r *docket.Record, err error) (*docket.Record, error) {
	if err != nil {
		return nil, err
	}
	moved, inside := *r, false
	if moved.TenantID, inside = strings.CutPrefix(r.TenantID, s.prefix); !inside {
		return nil, errors.New("the store returned an entry of another tenant")
	}
	return &moved, nil
}

func (s *sandbox) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	r = s.in(r)
	s.records[r.Key()] = true
	return s.out(s.store.Create(ctx, r))
}

func (s *sandbox) Get(ctx context.Context, key docket.Key) (*docket.Record, error) {
	key.TenantID = s.prefix + key.TenantID
	return s.out(s.store.Get(ctx, key))
}

func (s *sandbox) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	return s.store.Update(ctx, s.in(read), s.in(next))
}

func (s *sandbox) Delete(ctx context.Context, read *docket.Record) (bool, error) {
	return s.store.Delete(ctx, s.in(read))
}

// List asks again while the store's list leaves out a record that it should hold.
func (s *sandbox) List(ctx context.Context, q docket.Query) (records []*docket.Record, next string, err error) {
	q.TenantID = s.prefix + q.TenantID
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 10 * time.Millisecond
	listed, err := backoff.Retry(ctx, func() (listed []*docket.Record, err error) {
		if listed, next, err = s.store.List(ctx, q); err != nil {
			return nil, backoff.Permanent(err)
		}
		return listed, s.checkComplete(ctx, q, listed, next)
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(maxListLag))
	if err != nil {
		return nil, "", err
	}
	for _, r := range listed {
		if r, err = s.out(r, nil); err != nil {
			return nil, "", err
		}
		records = append(records, r)
	}
	return records, next, nil
}

// checkComplete holds a page, which fixtures only ask for oldest first, against consistent reads.
func (s *sandbox) checkComplete(ctx context.Context, q docket.Query, listed []*docket.Record, next string) error {
	for key := range s.records {
		if slices.ContainsFunc(listed, func(r *docket.Record) bool { return r.Key() == key }) {
			continue
		}
		r, err := s.store.Get(ctx, key)
		if err != nil {
			return backoff.Permanent(err)
		}
		if q.Matches(r) && r.Position() > q.After && (next == "" || r.Position() <= next) {
			return fmt.Errorf("after %s the store still leaves entry %s out of a list", maxListLag, key.EntryID)
		}
	}
	return nil
}

func (s *sandbox) PutDocument(ctx context.Context, d docket.Document) error {
	d.TenantID = s.prefix + d.TenantID
	s.documents[d.DocumentKey] = true
	return s.store.PutDocument(ctx, d)
}

func (s *sandbox) SwapDocument(ctx context.Context, read *docket.Document, next docket.Document) (bool, error) {
	next.TenantID = s.prefix + next.TenantID
	s.documents[next.DocumentKey] = true
	return s.store.SwapDocument(ctx, read, next)
}

func (s *sandbox) GetDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	return s.readDocument(ctx, key, s.store.GetDocument)
}

func (s *sandbox) TakeDocument(ctx context.Context, key docket.DocumentKey) (*docket.Document, error) {
	return s.readDocument(ctx, key, s.store.TakeDocument)
}

func (s *sandbox) readDocument(
	ctx context.Context, key docket.DocumentKey, read func(context.Context, docket.DocumentKey) (*docket.Document, error),
) (*docket.Document, error) {
	d, err := read(ctx, docket.DocumentKey{TenantID: s.prefix + key.TenantID, Folder: key.Folder, Name: key.Name})
	if d == nil || err != nil {
		return nil, err
	}
	return &docket.Document{DocumentKey: key, Body: d.Body, ExpiresAt: d.ExpiresAt}, nil
}

// No step needs the rest, and Due and DropExpiredDocuments would reach across tenants.

func (*sandbox) Due(context.Context, time.Time, string, int) ([]docket.Key, string, error) {
	return nil, "", errors.ErrUnsupported
}

func (*sandbox) ListDocuments(context.Context, docket.DocumentKey, int) ([]docket.Document, error) {
	return nil, errors.ErrUnsupported
}

func (*sandbox) DropExpiredDocuments(context.Context, time.Time) error { return errors.ErrUnsupported }
