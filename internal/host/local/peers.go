package local

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/pkg/docket"
)

const (
	// A watched entry is read this often while a decision could otherwise go unheard.
	urgentRead = 900 * time.Millisecond
	// relaxedRead is for a report, and for a notification that its writer did not live to send.
	relaxedRead = 15 * time.Second
	// readsPerTick bounds what watches cost the store, however many there are.
	readsPerTick  = 250
	readTick      = 250 * time.Millisecond
	parallelReads = 8
)

// A listener is a store that tells of the writes of other processes, as PostgreSQL does.
type listener interface {
	Listen(ctx context.Context, heard func(key docket.Key, version int), listening func()) error
}

// peers brings the writes of other processes on the same store to this one's sockets and long polls.
type peers struct {
	*Server
	// notified means that the store tells of writes.
	notified atomic.Bool
}

func (p *peers) listen(ctx context.Context) {
	store, able := p.opts.Store.(listener)
	if !able {
		return
	}
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	_ = store.Listen(ctx, func(key docket.Key, version int) {
		if p.waiters.wake(key); p.hub.hasSockets() {
			reads.Go(func() error {
				p.report(ctx, p.relay(ctx, key, version))
				return nil
			})
		}
	}, func() {
		p.notified.Store(true)
		p.hub.doubtWatches()
	})
	_ = reads.Wait()
}

// relay tells of one write. By now the record may be newer, and frames then show it as it is.
func (p *peers) relay(ctx context.Context, key docket.Key, version int) error {
	r, err := p.opts.Store.Get(ctx, key)
	if err == nil && version >= 1 && version <= r.Version() {
		p.tell(ctx, channel.Since(version-1, r)[0])
	}
	return err
}

// readWatched finds the changes to watched entries that nothing else has told of.
func (p *peers) readWatched(ctx context.Context) {
	ticks := time.Tick(readTick)
	for {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		ifPending := urgentRead
		if p.notified.Load() {
			ifPending = relaxedRead
		}
		var reads errgroup.Group
		reads.SetLimit(parallelReads)
		for _, key := range p.hub.takeStale(ifPending, relaxedRead, readsPerTick) {
			reads.Go(func() error { return p.catchUp(ctx, key) })
		}
		p.report(ctx, reads.Wait())
	}
}

// catchUp reads through the gate, which expires an overdue entry as it would for a long poll.
func (p *peers) catchUp(ctx context.Context, key docket.Key) error {
	r, err := p.service().Gate().Get(ctx, key.TenantID, key.EntryID)
	if errors.Is(err, docket.ErrEntryNotFound) {
		p.hub.forget(key)
		return nil
	}
	if err != nil {
		return err
	}
	for _, e := range p.hub.untold(r) {
		p.tell(ctx, e)
	}
	return nil
}

func (p *peers) report(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil && !errors.Is(err, docket.ErrEntryNotFound) {
		p.opts.Log.WarnContext(ctx, "another process's change could not be read", "error", err)
	}
}
