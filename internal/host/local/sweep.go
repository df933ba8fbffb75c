package local

import (
	"context"
	"errors"
	"time"

	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/docket"
)

const (
	sweepInterval = 30 * time.Second
	// sweepRetry is the wait after a sweep that got nowhere.
	sweepRetry = 2 * time.Second
	// sweepTimeout ends a sweep however the store behaves. The next goes on with what is left.
	sweepTimeout = time.Minute
)

func (s *Server) sweepUntilDone(ctx context.Context) {
	for {
		next := time.Now().Add(sweepInterval)
		if swept, err := s.Sweep(ctx); err != nil && ctx.Err() == nil {
			s.opts.Log.ErrorContext(ctx, "sweep failed", "entries", swept.Failed, "error", err)
		}
		if s.sweepStalled.Load() {
			next = time.Now().Add(sweepRetry)
		}
		select {
		case <-time.After(time.Until(next)):
		case <-ctx.Done():
			return
		}
	}
}

// Sweep runs one sweep now.
func (s *Server) Sweep(ctx context.Context) (docket.Swept, error) {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	swept, err := s.service().Gate().Sweep(ctx)
	s.metrics.Count(ctx, metric.OfSweep(swept, err))
	// An entry that cannot be swept is logged, but is no stall: it would make every process unready for good.
	movedNone := swept.Expired+swept.Warned+swept.Escalated == 0
	s.sweepStalled.Store(err != nil && movedNone && (swept.Failed == 0 || errors.Is(err, context.DeadlineExceeded)))
	return swept, err
}

// stalled is for /readyz.
func (s *Server) stalled(context.Context) string {
	switch {
	case s.sweepStalled.Load():
		return "the sweep is stalled, since the store is failing it"
	case s.outbox.Stalled():
		return "the webhooks are stalled, since the store is failing them"
	default:
		return ""
	}
}
