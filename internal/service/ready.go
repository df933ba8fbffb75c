package service

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const probeTimeout = 2 * time.Second

var probeKey = docket.DocumentKey{Folder: "probe", Name: "ready"}

// probeWrites stores as much as a large entry would, since a full disk may still have room for a few bytes.
func (s *Service) probeWrites(ctx context.Context) error {
	body := make([]byte, api.MaxBodyBytes)
	_, _ = rand.Read(body) // Random bytes cannot be compressed, and reading them never fails.
	if err := s.opts.Store.PutDocument(ctx, docket.Document{DocumentKey: probeKey, Body: body}); err != nil {
		return err
	}
	_, err := s.opts.Store.TakeDocument(ctx, probeKey)
	return err
}

// Ready refuses while the store does not answer or takes no writes, or the host's own work is stalled.
func (s *Service) Ready(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if _, err := s.opts.Store.GetDocument(ctx, probeKey); err != nil {
		s.opts.Log.WarnContext(ctx, "the store does not answer", "error", err)
		return docket.Refuse(api.ErrUnavailable, "the store does not answer")
	}
	if s.opts.ProbeWrites && s.failing.Load() {
		if err := s.probeWrites(ctx); err != nil {
			s.opts.Log.WarnContext(ctx, "the store takes no writes", "error", err)
			return docket.Refuse(api.ErrUnavailable, "the store takes no writes; its disk may be full")
		}
		s.failing.Store(false)
	}
	if s.opts.Stalled == nil {
		return nil
	}
	if what := s.opts.Stalled(ctx); what != "" {
		return docket.Refuse(api.ErrUnavailable, "%s", what)
	}
	return nil
}
