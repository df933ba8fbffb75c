// Package channel is how a write to an entry is told to the world. Both hosts
// make an Event of each write, and hand it to their channels.
package channel

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// An Event is what one write did, and the entry that it did it to.
type Event struct {
	docket.Activity
	// Version is the one that the write made.
	Version int
	// Record is at that version, or at a later one if it was read afterwards.
	Record *docket.Record
}

// Last returns the event of the write that made r.
func Last(r *docket.Record) Event { return Event{r.LastActivity(), r.Version(), r} }

// Since returns the events of the writes to r after a version, oldest first.
func Since(version int, r *docket.Record) (events []Event) {
	for i, activity := range r.History() {
		if i >= version {
			events = append(events, Event{activity, i + 1, r})
		}
	}
	return events
}

// A Channel tells someone of events. It may be given one twice.
type Channel interface {
	// Handles reports whether the channel knows what to do with a kind, which may be nothing.
	Handles(api.ActivityKind) bool
	// Tell is called once the write is durable.
	Tell(context.Context, Event) error
}

// A Table holds what a channel does for each kind of activity, and a zero value where it does nothing.
type Table[T any] map[api.ActivityKind]T

// Handles reports whether t has a row for kind.
func (t Table[T]) Handles(kind api.ActivityKind) bool {
	_, listed := t[kind]
	return listed
}

// Tell gives e to each channel in turn, whatever became of the one before.
func Tell(ctx context.Context, e Event, channels ...Channel) (failure error) {
	for _, c := range channels {
		if c.Handles(e.Kind) {
			failure = errors.Join(failure, c.Tell(ctx, e))
		} else {
			failure = errors.Join(failure, fmt.Errorf("%T does not handle the activity %q", c, e.Kind))
		}
	}
	return failure
}

// Variables looks up a name that the config gives, such as a secretEnv. One process reads
// its environment, and a Lambda reads a secret.
type Variables func(name string) string

// Require returns a variable that must be set. Its error never quotes a value.
func (lookup Variables) Require(name string) (string, error) {
	value := strings.TrimSpace(lookup(name))
	if value == "" {
		return "", fmt.Errorf("the variable %s is not set", name)
	}
	return value, nil
}
