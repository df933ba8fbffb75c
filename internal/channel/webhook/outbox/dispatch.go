package outbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/docket"
)

// bookkeepingTimeout lets an attempt's outcome be stored during a shutdown.
const bookkeepingTimeout = 5 * time.Second

// dispatch does what is due for an intent as it was listed.
func (o *Outbox) dispatch(ctx context.Context, d docket.Document) error {
	reading, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	var in intent
	if err := wire.Unmarshal(d.Body, &in); err != nil {
		o.report(ctx, fmt.Errorf("dropping the unreadable %s: %w", d.Name, err))
		return o.remove(reading, d.DocumentKey)
	}
	if in.Lease.liveAt(o.opts.Now()) {
		return nil
	}
	switch fate, err := o.fateOf(reading, in); fate {
	case abandoned:
		return o.discard(reading, d.DocumentKey, in)
	case inFlight:
		return err
	}
	held := o.newHolder(d.DocumentKey)
	if got, err := held.take(reading); !got {
		return err
	}
	return o.attempt(ctx, held, in)
}

func (o *Outbox) attempt(ctx context.Context, held holder, in intent) error {
	stopRenewing := held.renewMeanwhile(ctx)
	failure, err := o.send(ctx, in.Message)
	stopRenewing()
	interrupted := failure != nil && ctx.Err() != nil

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), bookkeepingTimeout)
	defer cancel()
	if err != nil || interrupted {
		return errors.Join(err, held.release(ctx))
	}
	if notYet, ok := errors.AsType[*pace.NotYet](failure); ok {
		in.Applied = true
		// A name keeps whole milliseconds. Rounding up ensures that the new copy does not get the old one's name.
		return o.postpone(ctx, held, in, notYet.Until.Add(time.Millisecond))
	}
	if failure != nil {
		in.Attempts++
		if wait, again := webhook.AfterFailure(ctx, o.opts.Log, in.Message, in.Attempts, failure); again {
			return o.postpone(ctx, held, in, o.opts.Now().Add(wait))
		}
	}
	return o.discard(ctx, held.key, in)
}

// send returns the receiver's failure, or else the store's. A message that was purged has neither.
func (o *Outbox) send(ctx context.Context, m webhook.Message) (failure, err error) {
	reading, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if m.Body, err = o.bodies.Fetch(reading, m); m.Body == nil {
		return nil, err
	}
	failure = o.sender.Load().Send(ctx, m)
	o.opts.Count(ctx, webhook.Counts(m, failure))
	return failure, nil
}

// postpone stores the new copy first, so that a crash repeats a message and cannot lose it.
func (o *Outbox) postpone(ctx context.Context, held holder, in intent, until time.Time) error {
	// If the lease ran out, another process has the intent now, and only one should keep it.
	if still, err := held.take(ctx); !still {
		return err
	}
	if err := o.put(ctx, in, until); err != nil {
		return err
	}
	return o.remove(ctx, held.key)
}
