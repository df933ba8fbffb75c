package httpapi

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
)

// A queue asks for turns, and notes the order in which they come.
type queue struct {
	turns
	served   chan string
	releases chan func()
}

func newQueue(total, perTenant int) *queue {
	return &queue{turns: turns{total: total, perTenant: perTenant}, served: make(chan string, 100), releases: make(chan func(), 100)}
}

func (q *queue) ask(ctx context.Context, tenants ...string) {
	for _, tenant := range tenants {
		go func() {
			if release, err := q.take(ctx, tenant); err == nil {
				q.served <- tenant
				q.releases <- release
			}
		}()
		synctest.Wait()
	}
}

// finishAll ends the turns one by one, oldest first.
func (q *queue) finishAll() {
	for len(q.releases) > 0 {
		(<-q.releases)()
		synctest.Wait()
	}
}

func (q *queue) wantServed(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for len(q.served) > 0 {
		got = append(got, <-q.served)
	}
	if !slices.Equal(got, want) {
		t.Errorf("served %v, want %v", got, want)
	}
}

func TestABusyNeighbourLeavesATurnFreeForOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(longTraces.total, longTraces.perTenant)
		q.ask(t.Context(), "busy", "busy", "busy", "busy", "quiet")
		q.wantServed(t, "busy", "quiet")
		q.finishAll()
		q.wantServed(t, "busy", "busy", "busy")
	})
}

func TestTenantsThatWaitAreServedInRotation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(1, 1)
		q.ask(t.Context(), "a", "a", "a", "b", "b", "c")
		q.finishAll()
		q.wantServed(t, "a", "b", "c", "a", "b", "a")
	})
}

func TestARequestThatGivesUpKeepsNoTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue(1, 1)
		impatient, giveUp := context.WithCancel(t.Context())
		q.ask(t.Context(), "a")
		q.ask(impatient, "b")
		q.ask(t.Context(), "c")
		giveUp()
		synctest.Wait()
		q.finishAll()
		q.wantServed(t, "a", "c")
		if q.taken != 0 || len(q.tenants) != 0 {
			t.Errorf("%d turns and %d tenants are left", q.taken, len(q.tenants))
		}
	})
}
