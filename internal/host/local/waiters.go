package local

import (
	"sync"

	"github.com/docket/docket/pkg/docket"
)

// waiters wakes long polls. It implements service.Watcher.
type waiters struct {
	mu     sync.Mutex
	byKey  map[docket.Key]map[chan struct{}]bool
	closed bool
}

func newWaiters() *waiters { return &waiters{byKey: map[docket.Key]map[chan struct{}]bool{}} }

func (w *waiters) Watch(key docket.Key) (<-chan struct{}, func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	changed := make(chan struct{}, 1)
	if w.closed {
		close(changed)
		return changed, func() {}
	}
	if w.byKey[key] == nil {
		w.byKey[key] = map[chan struct{}]bool{}
	}
	w.byKey[key][changed] = true
	return changed, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if delete(w.byKey[key], changed); len(w.byKey[key]) == 0 {
			delete(w.byKey, key)
		}
	}
}

func (w *waiters) wake(key docket.Key) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for changed := range w.byKey[key] {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
}

func (w *waiters) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, watchers := range w.byKey {
		for changed := range watchers {
			close(changed)
		}
	}
	w.byKey, w.closed = nil, true
}
