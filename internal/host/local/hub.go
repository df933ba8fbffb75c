package local

import (
	"context"
	"slices"
	"sync"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/docket"
)

// A hub knows the open sockets by the addresses that reach them.
type hub struct {
	// stillWatches asks the config of the moment, which a reload may have narrowed.
	stillWatches func(*auth.Identity, *docket.Record) bool
	count        metric.Counter

	mu        sync.RWMutex
	all       map[*connection]bool
	byAddress map[push.Address]map[*connection]bool
	watched   map[docket.Key]*watch
	closed    bool
	open      sync.WaitGroup
}

func newHub(count metric.Counter, stillWatches func(*auth.Identity, *docket.Record) bool) *hub {
	return &hub{
		count:        count,
		stillWatches: stillWatches,
		all:          map[*connection]bool{},
		byAddress:    map[push.Address]map[*connection]bool{},
		watched:      map[docket.Key]*watch{},
	}
}

// join reports false once the hub has closed.
func (h *hub) join(c *connection) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return false
	}
	h.all[c] = true
	for _, at := range push.Addresses(c.who) {
		h.listen(c, at)
	}
	h.open.Add(1)
	return true
}

func (h *hub) leave(c *connection) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.all, c)
	for _, at := range push.Addresses(c.who) {
		h.unlisten(c, at)
	}
	for key := range c.watching {
		h.unwatch(c, key)
	}
	h.open.Done()
}

func (h *hub) listen(c *connection, at push.Address) {
	if h.byAddress[at] == nil {
		h.byAddress[at] = map[*connection]bool{}
	}
	h.byAddress[at][c] = true
}

func (h *hub) unlisten(c *connection, at push.Address) {
	if delete(h.byAddress[at], c); len(h.byAddress[at]) == 0 {
		delete(h.byAddress, at)
	}
}

// deliver queues a frame. It never waits for a socket.
func (h *hub) deliver(ctx context.Context, delivery push.Delivery) error {
	listeners := h.listeners(delivery)
	if len(listeners) == 0 {
		return nil
	}
	frame, err := delivery.Frame()
	if err != nil {
		return err
	}
	posted := 0
	for _, c := range listeners {
		if c.enqueue(frame) {
			posted++
		}
	}
	h.count(ctx, map[metric.Name]int{metric.FramesPosted: posted, metric.FramesDropped: len(listeners) - posted})
	return nil
}

func (h *hub) listeners(delivery push.Delivery) (listeners []*connection) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for i, at := range delivery.To {
		for c := range h.byAddress[at] {
			counted := slices.ContainsFunc(delivery.To[:i], func(earlier push.Address) bool { return h.byAddress[earlier][c] })
			if !counted && delivery.Reaches(c.who.UserID) && (at.EntryID == "" || h.stillWatches(c.who, delivery.Record)) {
				listeners = append(listeners, c)
			}
		}
	}
	return listeners
}

// each calls do once for every connection, in a goroutine of its own.
func (h *hub) each(do func(*connection)) {
	var done sync.WaitGroup
	h.mu.RLock()
	for c := range h.all {
		done.Go(func() { do(c) })
	}
	h.mu.RUnlock()
	done.Wait()
}

func (h *hub) close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.each((*connection).goAway)
	h.open.Wait()
}

func (h *hub) hasSockets() bool {
	h.mu.RLock()
	defer h.mu.RUnlock()
	return len(h.all) > 0
}
