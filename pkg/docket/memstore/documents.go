package memstore

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/docket/docket/pkg/docket"
)

type folder struct{ tenantID, name string }

func folderOf(key docket.DocumentKey) folder { return folder{key.TenantID, key.Folder} }

// PutDocument implements docket.Store.
func (s *Store) PutDocument(_ context.Context, d docket.Document) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.put(d)
	return nil
}

// SwapDocument implements docket.Store.
func (s *Store) SwapDocument(_ context.Context, read *docket.Document, next docket.Document) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stored, exists := s.documents[folderOf(next.DocumentKey)][next.Name]
	if exists != (read != nil) || exists && !bytes.Equal(stored.Body, read.Body) {
		return false, nil
	}
	s.put(next)
	return true, nil
}

func (s *Store) put(d docket.Document) {
	in := folderOf(d.DocumentKey)
	if s.documents[in] == nil {
		s.documents[in] = map[string]docket.Document{}
	}
	d.Body, d.ExpiresAt = bytes.Clone(d.Body), d.ExpiresAt.Truncate(time.Millisecond)
	s.documents[in][d.Name] = d
}

// GetDocument implements docket.Store.
func (s *Store) GetDocument(_ context.Context, key docket.DocumentKey) (*docket.Document, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.document(key), nil
}

// TakeDocument implements docket.Store.
func (s *Store) TakeDocument(_ context.Context, key docket.DocumentKey) (*docket.Document, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	taken := s.document(key)
	delete(s.documents[folderOf(key)], key.Name)
	return taken, nil
}

func (s *Store) document(key docket.DocumentKey) *docket.Document {
	d, ok := s.documents[folderOf(key)][key.Name]
	if !ok {
		return nil
	}
	d.Body = bytes.Clone(d.Body)
	return &d
}

// ListDocuments implements docket.Store.
func (s *Store) ListDocuments(_ context.Context, after docket.DocumentKey, limit int) (page []docket.Document, err error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	documents := s.documents[folderOf(after)]
	for _, name := range slices.Sorted(maps.Keys(documents)) {
		if name > after.Name && len(page) < limit {
			page = append(page, *s.document(documents[name].DocumentKey))
		}
	}
	return page, nil
}

// DropExpiredDocuments implements docket.Store.
func (s *Store) DropExpiredDocuments(_ context.Context, now time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for in, documents := range s.documents {
		maps.DeleteFunc(documents, func(_ string, d docket.Document) bool { return !d.LiveAt(now) })
		if len(documents) == 0 {
			delete(s.documents, in)
		}
	}
	return nil
}
