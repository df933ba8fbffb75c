// Package memstore is a docket.Store in memory, for tests and trials. It loses
// everything when the process ends, and its lists walk a tenant's records.
package memstore

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// Store implements docket.Store.
type Store struct {
	mu      sync.RWMutex
	rows    map[docket.Key]*row
	ordered map[string][]*row // by tenant, sorted by position
	due     map[docket.Key]*row

	documents map[folder]map[string]docket.Document
}

var _ docket.Store = (*Store)(nil)

type row struct {
	position string
	record   *docket.Record
}

// New returns an empty Store.
func New() *Store {
	return &Store{
		rows:      map[docket.Key]*row{},
		ordered:   map[string][]*row{},
		due:       map[docket.Key]*row{},
		documents: map[folder]map[string]docket.Document{},
	}
}

// Create implements docket.Store.
func (s *Store) Create(_ context.Context, r *docket.Record) (*docket.Record, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if existing, ok := s.rows[r.Key()]; ok {
		return existing.record, nil
	}
	added := &row{position: r.Position()}
	i, _ := search(s.ordered[r.TenantID], added.position)
	s.ordered[r.TenantID] = slices.Insert(s.ordered[r.TenantID], i, added)
	s.rows[r.Key()] = added
	s.set(added, r)
	return r, nil
}

func (s *Store) set(at *row, r *docket.Record) {
	at.record = r
	if _, ok := r.DueAt(); ok {
		s.due[r.Key()] = at
	} else {
		delete(s.due, r.Key())
	}
}

// Get implements docket.Store.
func (s *Store) Get(_ context.Context, key docket.Key) (*docket.Record, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	found, ok := s.rows[key]
	if !ok {
		return nil, docket.ErrEntryNotFound
	}
	return found.record, nil
}

// Update implements docket.Store.
func (s *Store) Update(_ context.Context, read, next *docket.Record) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found, ok := s.unchanged(read)
	if ok {
		s.set(found, next)
	}
	return ok, nil
}

// Delete implements docket.Store.
func (s *Store) Delete(_ context.Context, read *docket.Record) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found, ok := s.unchanged(read)
	if ok {
		i, _ := search(s.ordered[read.TenantID], found.position)
		s.ordered[read.TenantID] = slices.Delete(s.ordered[read.TenantID], i, i+1)
		delete(s.rows, read.Key())
		delete(s.due, read.Key())
	}
	return ok, nil
}

// unchanged is the guard. The position tells a record from one that was filed
// under its id after it was deleted.
func (s *Store) unchanged(read *docket.Record) (*row, bool) {
	found, ok := s.rows[read.Key()]
	return found, ok && found.position == read.Position() && found.record.Status == read.Status && found.record.Version() == read.Version()
}

// List implements docket.Store.
func (s *Store) List(_ context.Context, q docket.Query) (records []*docket.Record, next string, err error) {
	q.Limit = cmp.Or(q.Limit, docket.MaxPageSize)
	s.mu.RLock()
	defer s.mu.RUnlock()
	rows := s.ordered[q.TenantID]
	i, exact := search(rows, q.After)
	walk := slices.All(rows[i:])
	switch {
	case q.Descending && q.After == "":
		walk = slices.Backward(rows)
	case q.Descending:
		walk = slices.Backward(rows[:i])
	case exact:
		walk = slices.All(rows[i+1:])
	}
	for _, at := range walk {
		if !q.Matches(at.record) {
			continue
		}
		if records = append(records, at.record); len(records) == q.Limit {
			return records, at.position, nil
		}
	}
	return records, "", nil
}

// Due implements docket.Store.
func (s *Store) Due(_ context.Context, now time.Time, cursor string, limit int) (keys []docket.Key, next string, err error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	due := map[string]docket.Key{}
	for key, at := range s.due {
		if dueAt, _ := at.record.DueAt(); !dueAt.After(now) && at.position+key.TenantID > cursor {
			due[at.position+key.TenantID] = key
		}
	}
	for _, place := range slices.Sorted(maps.Keys(due)) {
		if keys = append(keys, due[place]); len(keys) == limit {
			return keys, place, nil
		}
	}
	return keys, "", nil
}

func search(rows []*row, position string) (int, bool) {
	return slices.BinarySearchFunc(rows, position, func(at *row, position string) int { return cmp.Compare(at.position, position) })
}
