package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/docket/docket/pkg/api"
)

// A mirror is what a watcher knows of its inbox. It turns frames, which may
// repeat or come in any order, into events that do not.
type mirror struct {
	client *Client
	emit   func(Event) error
	// held has the version of each card that the consumer has.
	held    map[string]int
	noticed map[string]notice
	// synced means that the present socket has caught up.
	synced bool
}

type notice struct {
	version int
	at      time.Time
}

func newMirror(c *Client, emit func(Event) error) *mirror {
	return &mirror{client: c, emit: emit, held: map[string]int{}, noticed: map[string]notice{}}
}

func (m *mirror) receive(ctx context.Context, frame *serverFrame) error {
	switch frame.Type {
	case api.FrameCard:
		return m.takeCard(ctx, &frame.CardFrame)
	case api.FrameNotice:
		return m.takeNotice(frame.DocketID, frame.Version, &frame.Notification)
	case api.FrameRerouted:
		return m.takeRerouting(ctx, frame.DocketID, frame.Version, &frame.Activity)
	case api.FrameSynced:
		return m.finishSync(ctx, frame.Gone, frame.More)
	case api.FrameError, "":
		if frame.Code == api.ErrForbidden { // An agent may open a socket, but has no inbox.
			return &api.Problem{Title: http.StatusText(http.StatusForbidden), Status: http.StatusForbidden, Code: frame.Code, Detail: frame.Detail}
		}
		// The token has expired, or a gateway refused the sync. Asking for a new ticket tells which.
		return unavailable(fmt.Errorf("the sync was refused: %s %s", string(frame.Code), frame.Detail))
	default:
		return nil
	}
}

func (m *mirror) takeCard(ctx context.Context, card *api.CardFrame) error {
	id := card.DocketID
	if card.Version <= m.held[id] {
		return nil
	}
	// A card that is behind a notice may still be wanted, so it is fetched like one too large for a frame.
	if card.CardDetail == nil || card.Version < m.noticed[id].version {
		var err error
		if card, err = m.client.Card(ctx, id); errors.Is(err, api.ErrEntryNotFound) || errors.Is(err, api.ErrForbidden) {
			return m.drop(id)
		} else if err != nil {
			return err
		}
	}
	if card.ReviewStatus != api.ReviewPending && card.ReviewStatus != api.ReviewDeferred || card.May != nil && !card.May.Decide {
		return m.drop(id)
	}
	m.held[id] = card.Version
	return m.emit(Event{Kind: EventCard, EntryID: id, Card: card})
}

func (m *mirror) takeNotice(id string, version int, n *api.Notification) error {
	if !m.isNews(id, version) {
		return nil
	}
	if err := m.emit(Event{Kind: EventNotice, EntryID: id, Notice: n}); err != nil {
		return err
	}
	if settles(n) {
		return m.drop(id)
	}
	return nil
}

// takeRerouting asks the service whether a held card is still ours, since only it knows the caller's groups and exclusions.
func (m *mirror) takeRerouting(ctx context.Context, id string, version int, activity *api.Activity) error {
	if !m.isNews(id, version) {
		return nil
	}
	if err := m.emit(Event{Kind: EventRerouted, EntryID: id, Activity: activity}); err != nil || m.held[id] == 0 {
		return err
	}
	return m.takeCard(ctx, &api.CardFrame{DocketID: id, Version: version})
}

// isNews reports whether a frame about an entry is neither repeated nor stale, and remembers it.
func (m *mirror) isNews(id string, version int) bool {
	if version <= m.noticed[id].version || version < m.held[id] {
		return false
	}
	m.noticed[id] = notice{version, time.Now()}
	return true
}

func (m *mirror) drop(ids ...string) error {
	for _, id := range ids {
		if _, held := m.held[id]; !held {
			continue
		}
		delete(m.held, id)
		if err := m.emit(Event{Kind: EventGone, EntryID: id}); err != nil {
			return err
		}
	}
	return nil
}
