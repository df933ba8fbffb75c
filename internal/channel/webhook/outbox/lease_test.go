package outbox

import (
	"sync"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

func TestOutboxesOnOneStoreSendEachMessageOnce(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		r := newRig(t, store)
		const messages = 10
		for range messages {
			r.File()
		}
		var racing sync.WaitGroup
		for range 3 {
			r.open(store, r.outbox.endpoints()...)
			other := r.outbox
			racing.Go(func() { r.sendDue(other) })
		}
		if racing.Wait(); r.receiver.Unread() != messages || r.left() != 0 {
			t.Errorf("%d sent and %d left, of %d", r.receiver.Unread(), r.left(), messages)
		}
	})
}

func TestAMessageWaitsForTheLeaseOfAProcessThatDied(t *testing.T) {
	r := newRig(t, memstore.New())
	r.File()
	intents, _ := r.outbox.list(t.Context(), keyNamed(""), 1)
	if held, err := r.outbox.newHolder(intents[0].DocumentKey).take(t.Context()); !held {
		t.Fatalf("no lease: %v", err)
	}
	r.pass(leaseLife-time.Second, 0, 1)
	r.pass(time.Second, 1, 0)
}
