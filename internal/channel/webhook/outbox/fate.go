package outbox

import (
	"context"
	"errors"
	"time"

	"github.com/docket/docket/pkg/docket"
)

// grace is far longer than a write can be in flight.
const grace = 15 * time.Minute

// A fate is what became of an intent's write.
type fate int

const (
	inFlight fate = iota
	applied
	abandoned
)

func (o *Outbox) fateOf(ctx context.Context, in intent) (fate, error) {
	if in.Applied || in.Attempts > 0 {
		return applied, nil
	}
	// Read the clock first: only a record read after the grace can show that it is over.
	overdue := o.opts.Now().Sub(in.MadeAt) > grace
	r, err := o.opts.Store.Get(ctx, in.entryKey())
	switch {
	case err != nil && !errors.Is(err, docket.ErrEntryNotFound):
		return inFlight, err
	case err == nil && r.Includes(in.Write):
		return applied, nil
	// Only a filing can be waiting for an entry that is not there. Any other was deleted.
	case overdue, err == nil && r.Version() >= in.Version, err != nil && in.Version > 1:
		return abandoned, nil
	default:
		return inFlight, nil
	}
}
