package client

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	// maxHave keeps a sync under the frame limit, at up to 50 bytes a card.
	maxHave = api.MaxFrameBytes/50 - 1
	// lateness is how long a notice guards against older frames. A card that
	// comes later still is taken back by the next sync.
	lateness = time.Hour
)

// A mirror is what a watcher knows of its inbox. It turns frames, which may
// repeat or come in any order, into events that do not.
type mirror struct {
	client *Client
	emit   func(Event) error
	// held has the version of each card that the consumer has.
	held    map[string]int
	noticed map[string]notice
	// overflowed means that the last sync could not name every held card.
	overflowed bool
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

func (m *mirror) syncRequest() api.ClientFrame {
	have := map[string]int{}
	for id, version := range m.held {
		if len(have) < maxHave {
			have[id] = version
		}
	}
	m.overflowed = len(have) < len(m.held)
	return api.ClientFrame{Action: api.ActionSync, Have: have}
}

func (m *mirror) receive(ctx context.Context, frame *serverFrame) error {
	switch frame.Type {
	case api.FrameCard:
		return m.takeCard(ctx, &frame.CardFrame)
	case api.FrameNotice:
		return m.takeNotice(frame.DocketID, frame.Version, &frame.Notification)
	case api.FrameSynced:
		return m.finishSync(ctx, frame.Gone, frame.More)
	case api.FrameError, "":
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
		if card, err = m.client.Card(ctx, id); errors.Is(err, docket.ErrEntryNotFound) {
			return m.drop(id)
		} else if err != nil {
			return err
		}
	}
	if card.ReviewStatus != docket.ReviewPending && card.ReviewStatus != docket.ReviewDeferred {
		return m.drop(id)
	}
	m.held[id] = card.Version
	return m.emit(Event{Kind: EventCard, EntryID: id, Card: card})
}

func (m *mirror) takeNotice(id string, version int, n *docket.Notification) error {
	if version <= m.noticed[id].version || version < m.held[id] {
		return nil
	}
	m.noticed[id] = notice{version, time.Now()}
	if err := m.emit(Event{Kind: EventNotice, EntryID: id, Notice: n}); err != nil {
		return err
	}
	if n.Kind == docket.NoticeExpired || n.Kind == docket.NoticeTransition && n.To != docket.Pending {
		return m.drop(id)
	}
	return nil
}

func (m *mirror) finishSync(ctx context.Context, gone []string, more bool) error {
	maps.DeleteFunc(m.noticed, func(_ string, n notice) bool { return time.Since(n.at) > lateness })
	if err := m.drop(gone...); err != nil {
		return err
	}
	if more || m.overflowed {
		if err := m.readInbox(ctx); err != nil {
			return err
		}
	}
	if m.synced {
		return nil
	}
	m.synced = true
	return m.emit(Event{Kind: EventSynced})
}

// readInbox does over HTTP what a sync does, for an inbox too large for one.
func (m *mirror) readInbox(ctx context.Context) error {
	unlisted := maps.Clone(m.held)
	for card, err := range m.client.inboxCards(ctx) {
		if err != nil {
			return err
		}
		delete(unlisted, card.DocketID)
		if err := m.takeCard(ctx, card); err != nil {
			return err
		}
	}
	return m.drop(slices.Sorted(maps.Keys(unlisted))...)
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
