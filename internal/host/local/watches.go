package local

import (
	"slices"
	"time"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/pkg/docket"
)

const maxWatchesPerSocket = 10_000

// A watch records which writes to one entry the sockets that watch it have been sent.
type watch struct {
	// told is the version up to which they have missed nothing.
	told    int
	pending bool
	readAt  time.Time
}

func (h *hub) watch(c *connection, r *docket.Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	key := r.Key()
	if len(c.watching) >= maxWatchesPerSocket && !c.watching[key] {
		return docket.Refuse(docket.ErrTooLarge, "a socket watches at most %d unfinished entries; open another", maxWatchesPerSocket)
	}
	if c.watching == nil {
		c.watching = map[docket.Key]bool{}
	}
	if h.watched[key] == nil {
		h.watched[key] = &watch{told: r.Version(), pending: r.Status == docket.Pending, readAt: time.Now()}
	}
	c.watching[key] = true
	h.listen(c, push.Watchers(key))
	return nil
}

func (h *hub) unwatch(c *connection, key docket.Key) {
	delete(c.watching, key)
	if h.unlisten(c, push.Watchers(key)); h.byAddress[push.Watchers(key)] == nil {
		delete(h.watched, key)
	}
}

// told notes that e has been delivered. An event that comes after a gap does not
// count, so that the next read of the entry finds what was missed.
func (h *hub) told(e channel.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	w := h.watched[e.Record.Key()]
	if w == nil || e.Version != w.told+1 {
		return
	}
	if w.told, w.pending = e.Version, e.Record.Status == docket.Pending; w.told == e.Record.Version() && push.Finished(e.Record) {
		h.release(e.Record.Key())
	}
}

func (h *hub) release(key docket.Key) {
	for c := range h.byAddress[push.Watchers(key)] {
		h.unwatch(c, key)
	}
}

// forget ends the watches of an entry that was deleted.
func (h *hub) forget(key docket.Key) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.release(key)
}

// untold returns the events of r that its watchers have not had.
func (h *hub) untold(r *docket.Record) []channel.Event {
	h.mu.RLock()
	defer h.mu.RUnlock()
	if w := h.watched[r.Key()]; w != nil && w.told < r.Version() {
		return channel.Since(w.told, r)
	}
	return nil
}

// takeStale returns up to limit watched entries that were last read longer ago
// than their state allows, those that have waited longest first.
func (h *hub) takeStale(ifPending, ifDecided time.Duration, limit int) (keys []docket.Key) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	for key, w := range h.watched {
		if age := now.Sub(w.readAt); w.pending && age >= ifPending || age >= ifDecided {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b docket.Key) int { return h.watched[a].readAt.Compare(h.watched[b].readAt) })
	keys = keys[:min(len(keys), limit)]
	for _, key := range keys {
		h.watched[key].readAt = now
	}
	return keys
}

// doubtWatches makes every watched entry stale, for when a change may have gone unheard.
func (h *hub) doubtWatches() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, w := range h.watched {
		w.readAt = time.Time{}
	}
}
