package client

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"time"

	"github.com/docket/docket/pkg/api"
)

const defaultSync = time.Minute

// secondSync is when a new socket syncs again, for a card that was filed as it
// connected and that neither the push nor a lagging index had yet.
const secondSync = 3 * time.Second

// An EventKind says what happened in a reviewer's inbox.
type EventKind string

// The kinds of event.
const (
	EventCard     EventKind = "card"     // a new card, or a newer version of one
	EventNotice   EventKind = "notice"   // an entry is about to expire, or has changed
	EventRerouted EventKind = "rerouted" // an entry was handed over or escalated
	EventGone     EventKind = "gone"     // a card is no longer the caller's to decide
	EventSynced   EventKind = "synced"   // connected, and the whole inbox has been yielded
	EventOffline  EventKind = "offline"  // not connected, and trying again
)

// An Event is one change to a reviewer's inbox.
type Event struct {
	Kind EventKind `json:"type"`
	// EntryID is set for all but EventSynced and EventOffline.
	EntryID string `json:"docketId,omitzero"`
	// Card is set, and whole, for EventCard.
	Card *api.CardFrame `json:"card,omitzero"`
	// Notice is set for EventNotice.
	Notice *api.Notification `json:"notification,omitzero"`
	// Cause is set for EventOffline.
	Cause error `json:"-"`
	// Activity is set for EventRerouted.
	Activity *api.Activity `json:"activity,omitzero"`
}

// errStopped unwinds a watch whose consumer has left its loop.
var errStopped = errors.New("the consumer stopped")

// Watch follows a reviewer's inbox over the socket: first the cards that wait,
// then each change. It reconnects and syncs by itself, and drops repeated and
// stale frames. It ends with an error when ctx does, or the caller is refused.
func (c *Client) Watch(ctx context.Context) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		inbox := newMirror(c, func(event Event) error {
			if !yield(event, nil) {
				return errStopped
			}
			return nil
		})
		if err := c.stayConnected(ctx, inbox); !errors.Is(err, errStopped) {
			yield(Event{}, err)
		}
	}
}

func (c *Client) stayConnected(ctx context.Context, inbox *mirror) error {
	pauses := newPauses()
	for first := true; ; first = false {
		err := c.follow(ctx, inbox)
		switch {
		case errors.Is(err, errStopped):
			return err
		case ctx.Err() != nil:
			return ctx.Err()
		case !errors.Is(err, api.ErrUnavailable):
			return err
		case inbox.synced || first:
			inbox.synced = false
			pauses.Reset()
			if err := inbox.emit(Event{Kind: EventOffline, Cause: err}); err != nil {
				return err
			}
		}
		if err := sleep(ctx, pauses.NextBackOff()); err != nil {
			return err
		}
	}
}

// follow runs one socket until it fails.
func (c *Client) follow(ctx context.Context, inbox *mirror) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	socket, err := c.dial(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	frames, broken := readFrames(ctx, socket)

	keepAlive := cmp.Or(c.cfg.KeepAlive, defaultSync)
	nextSync, interval := time.After(0), min(secondSync, keepAlive)
	// silence is set while a sync awaits its answer. It finds a socket that died with no close.
	var silence <-chan time.Time
	for {
		select {
		case <-nextSync:
			if err := writeFrame(ctx, socket, inbox.syncRequest()); err != nil {
				return unavailable(err)
			}
			silence = time.After(attemptTimeout)
		case frame := <-frames:
			if err := inbox.receive(ctx, frame); err != nil {
				return err
			}
			if frame.Type == api.FrameSynced {
				silence, nextSync, interval = nil, time.After(interval), keepAlive
			} else if silence != nil {
				silence = time.After(attemptTimeout)
			}
		case <-silence:
			return unavailable(errSilent)
		case err := <-broken:
			return unavailable(err)
		}
	}
}
