// Package pace spaces out the requests to a receiver, across every process that
// shares a store. A receiver that asks for a pause gets it from all of them.
package pace

import (
	"context"
	"fmt"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/docket"
)

const (
	// folder belongs to no tenant. It holds times and a cause, and nothing of any entry.
	folder = "pace.3"
	// longestSleep is how long a sender waits in place for its turn. A queue hands a
	// message back up to a second late, and it must not lose its turn for that.
	longestSleep = 2 * time.Second
)

// NotYet is the error of a request that was not made, because it is not its turn.
// It is no failure: the queue offers the message again at Until.
type NotYet struct {
	Until time.Time
	// Cause is what was given to Pause, if that is why.
	Cause string
}

func (e *NotYet) Error() string { return "its turn is at " + e.Until.UTC().Format(time.RFC3339) }

// A Pacer keeps each receiver's schedule in a document.
type Pacer struct {
	Store docket.Store
	Now   func() time.Time
	// Sleep returns early only if ctx ends. Nil means real time.
	Sleep func(context.Context, time.Duration)
}

type schedule struct {
	// Free is when the next request may start.
	Free time.Time `json:"free"`
	// Booked is the last turn that was promised to a message in the queue.
	Booked time.Time `json:"booked,omitzero"`
	Cause  string    `json:"cause,omitzero"`
}

// Check returns a *NotYet while the receiver is paused. It is for a receiver with no rate, and writes nothing.
func (p Pacer) Check(ctx context.Context, receiver string) error {
	stored, err := p.Store.GetDocument(ctx, keyOf(receiver))
	if s := scheduleIn(stored); s.Free.After(p.Now()) {
		return &NotYet{s.Free, s.Cause}
	}
	return err
}

// Await takes a turn at a receiver that accepts one request in each interval. If that turn is
// far off, it returns a *NotYet with a place at the back of the line, so a backlog keeps its order.
func (p Pacer) Await(ctx context.Context, receiver string, interval time.Duration) error {
	var turn time.Time
	var booked bool
	err := p.update(ctx, receiver, func(s *schedule, now time.Time) {
		turn = latest(now, s.Free)
		if booked = turn.Sub(now) > longestSleep; booked {
			turn = latest(turn, s.Booked.Add(interval))
			s.Booked = turn
		} else {
			s.Free = turn.Add(interval)
		}
	})
	switch {
	case err != nil:
		return err
	case booked:
		return &NotYet{Until: turn}
	}
	p.sleep(ctx, turn.Sub(p.Now()))
	return ctx.Err()
}

// Pause lets no request start before until, unless the receiver is already paused for longer.
func (p Pacer) Pause(ctx context.Context, receiver string, until time.Time, cause string) error {
	return p.update(ctx, receiver, func(s *schedule, _ time.Time) {
		if until.After(s.Free) {
			s.Free, s.Cause = until, cause
		}
	})
}

func (p Pacer) update(ctx context.Context, receiver string, change func(*schedule, time.Time)) error {
	err := docket.UpdateDocument(ctx, p.Store, keyOf(receiver), func(stored *docket.Document) (*docket.Document, error) {
		s := scheduleIn(stored)
		change(&s, p.Now())
		body, err := wire.Marshal(s)
		return &docket.Document{DocumentKey: keyOf(receiver), Body: body, ExpiresAt: latest(s.Free, s.Booked).Add(time.Hour)}, err
	})
	if err != nil {
		return fmt.Errorf("keeping a receiver's pace: %w", err)
	}
	return nil
}

func (p Pacer) sleep(ctx context.Context, d time.Duration) {
	if p.Sleep != nil {
		p.Sleep(ctx, d)
		return
	}
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

func keyOf(receiver string) docket.DocumentKey {
	return docket.DocumentKey{Folder: folder, Name: receiver}
}

// scheduleIn takes a missing or unreadable document for an empty schedule, which at worst costs one early request.
func scheduleIn(stored *docket.Document) (s schedule) {
	if stored != nil {
		_ = wire.Unmarshal(stored.Body, &s)
	}
	return s
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
