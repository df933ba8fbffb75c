package service

import (
	"cmp"
	"context"
	"time"

	"github.com/docket/docket/internal/card"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	// MaxWait keeps a long poll inside API Gateway's 30 seconds.
	MaxWait      = 25 * time.Second
	pollInterval = time.Second
)

// A Watcher sees the writes that its own process makes.
type Watcher interface {
	// Watch returns a channel that receives after each write to key, and is
	// closed when the host shuts down.
	Watch(key docket.Key) (changed <-chan struct{}, stop func())
}

// Get returns an entry. With a wait, it answers once the entry leaves pending
// or the wait is over.
func (s *Service) Get(ctx context.Context, who *auth.Identity, id string, wait time.Duration) (*api.Record, error) {
	r, err := s.read(ctx, who, id)
	if err == nil && wait > 0 && r.Status == docket.Pending {
		r, err = s.await(ctx, r, min(wait, MaxWait))
	}
	if err != nil {
		return nil, err
	}
	return s.show(who, r), nil
}

// Card returns an entry's whole card frame. A relay names the person for whom it reads.
func (s *Service) Card(ctx context.Context, who *auth.Identity, id, forPerson string) (*api.CardFrame, error) {
	p, read := access.Caller(who).Principal, s.read
	if forPerson != "" {
		p = s.relaying(who, &docket.Relay{MemberID: forPerson}).Principal
		read = func(ctx context.Context, who *auth.Identity, id string) (*docket.Record, error) {
			return s.readFor(ctx, who, p, id)
		}
	}
	r, err := read(ctx, who, id)
	if err != nil {
		return nil, err
	}
	frame := s.showCard(ctx, p, r)
	frame.Related, err = s.related(ctx, p, r)
	card.Relate(frame.View, frame.Related)
	return frame, err
}

func (s *Service) readFor(ctx context.Context, who *auth.Identity, person *docket.Principal, id string) (*docket.Record, error) {
	if !who.Has(api.RoleRelay) {
		return nil, docket.Refuse(api.ErrForbidden, "reading for someone else needs the relay role")
	}
	if err := cmp.Or(s.Allow(who, OpReadCard), identifier("for", person.ActingID())); err != nil {
		return nil, err
	}
	r, err := s.gate.Get(ctx, who.TenantID, id)
	if err == nil && !access.IsReviewerOf(person, r) {
		return nil, docket.Refuse(api.ErrForbidden, "%q may not decide this entry", person.ActingID())
	}
	return r, err
}

func (s *Service) read(ctx context.Context, who *auth.Identity, id string) (*docket.Record, error) {
	if err := s.Allow(who, OpRead); err != nil {
		return nil, err
	}
	r, err := s.gate.Get(ctx, who.TenantID, id)
	switch p := access.Caller(who).Principal; {
	case err != nil:
		return nil, err
	case s.agents.Hides(p, r):
		return nil, docket.Refuse(docket.ErrEntryNotFound, "there is no such entry")
	case !access.MayRead(p, r):
		return nil, docket.Refuse(api.ErrForbidden, "the entry was neither proposed by %q nor addressed to them", who.UserID)
	default:
		return r, nil
	}
}

// await polls even with a Watcher, since another process may share the store.
func (s *Service) await(ctx context.Context, r *docket.Record, wait time.Duration) (*docket.Record, error) {
	var changed <-chan struct{}
	pause := pollInterval
	if s.opts.Watcher != nil {
		var stop func()
		changed, stop = s.opts.Watcher.Watch(r.Key())
		defer stop()
		pause = 0 // A write may have come between the read and the watch.
	}
	for end, running := time.Now().Add(wait), true; ; pause = pollInterval {
		select {
		case _, running = <-changed:
		case <-time.After(min(pause, time.Until(end), r.ExpiresAt.Time().Sub(s.gate.Now()))):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		latest, err := s.gate.Get(ctx, r.TenantID, r.EntryID)
		if err != nil || latest.Status != docket.Pending || !running || !time.Now().Before(end) {
			return latest, err
		}
	}
}
