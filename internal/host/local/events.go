package local

import (
	"context"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/pkg/docket"
)

// beforeWrite does what the table's stream does on AWS. It stores a write's webhooks first, and tells the
// channels once the write has applied. A crash can lose a frame, but then the sockets die too and their clients catch up.
func (s *Server) beforeWrite(ctx context.Context, r *docket.Record) (after func(applied bool), err error) {
	e := channel.Last(r)
	return func(applied bool) {
		if applied {
			s.tell(ctx, e, s.outbox, s.metrics)
		}
	}, s.outbox.Prepare(ctx, e)
}

// tell takes a durable write, by this process or another, to whoever is waiting here, and to any more channels.
func (s *Server) tell(ctx context.Context, e channel.Event, more ...channel.Channel) {
	s.waiters.wake(e.Record.Key())
	if err := channel.Tell(ctx, e, append(more, push.Sockets(s.hub.deliver))...); err != nil {
		s.opts.Log.ErrorContext(ctx, "a change was not told", "entry.id", e.Record.EntryID, "error", err)
	}
	s.hub.told(e)
}
