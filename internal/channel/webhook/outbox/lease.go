package outbox

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/docket"
)

const (
	// leaseLife is how long a message waits for a process that died while sending it.
	leaseLife     = 10 * time.Second
	renewInterval = 3 * time.Second
)

// A lease keeps other processes from sending an intent.
type lease struct {
	// Holder lets an attempt recognise its own lease, also when the store's reply was lost.
	Holder string    `json:"holder"`
	Until  time.Time `json:"until"`
}

func (l lease) liveAt(now time.Time) bool { return now.Before(l.Until) }

// A holder takes, renews and releases the lease on an intent, for one attempt to send it.
type holder struct {
	*Outbox
	key   docket.DocumentKey
	token string
}

func (o *Outbox) newHolder(key docket.DocumentKey) holder { return holder{o, key, rand.Text()} }

// take gets or renews the lease. It fails if another has it, or the intent is gone.
func (h holder) take(ctx context.Context) (held bool, err error) {
	return h.set(ctx, lease{h.token, h.opts.Now().Add(leaseLife)})
}

func (h holder) release(ctx context.Context) error {
	_, err := h.set(ctx, lease{})
	return err
}

func (h holder) set(ctx context.Context, next lease) (held bool, _ error) {
	err := docket.UpdateDocument(ctx, h.opts.Store, h.key, func(stored *docket.Document) (*docket.Document, error) {
		if held = false; stored == nil {
			return nil, nil
		}
		var in intent
		if err := wire.Unmarshal(stored.Body, &in); err != nil {
			return nil, err
		}
		if held = in.Lease.Holder == h.token || !in.Lease.liveAt(h.opts.Now()); !held {
			return nil, nil
		}
		in.Lease = next
		body, err := wire.Marshal(in)
		return &docket.Document{DocumentKey: h.key, Body: body}, err
	})
	return held && err == nil, err
}

// renewMeanwhile keeps the lease for as long as a receiver takes to answer.
func (h holder) renewMeanwhile(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-time.After(renewInterval):
			case <-ctx.Done():
				return
			}
			renewal, cancel := context.WithTimeout(ctx, renewInterval)
			_, err := h.take(renewal)
			cancel()
			h.report(ctx, err)
		}
	})
	return func() {
		cancel()
		renewing.Wait()
	}
}
