package local

import (
	"context"

	"github.com/docket/docket/pkg/docket"
)

// observedStore is this host's stream: it reports each write once it is
// durable. A report lost to a crash costs nothing, because the sockets die too
// and their clients sync.
type observedStore struct {
	docket.Store
	written func(*docket.Record)
}

func (s observedStore) Create(ctx context.Context, r *docket.Record) (*docket.Record, error) {
	stored, err := s.Store.Create(ctx, r)
	if err == nil && stored.Includes(r.LastWrite()) {
		s.written(r)
	}
	return stored, err
}

func (s observedStore) Update(ctx context.Context, read, next *docket.Record) (bool, error) {
	applied, err := s.Store.Update(ctx, read, next)
	if err == nil && !applied {
		// A write whose reply was lost looks like one that lost the race.
		latest, unread := s.Get(ctx, read.Key())
		applied = unread == nil && latest.Includes(next.LastWrite())
	}
	if applied {
		s.written(next)
	}
	return applied, err
}
