package client

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/docket/docket/pkg/api"
)

const (
	// maxHave keeps a sync under the frame limit, at up to 50 bytes a card.
	maxHave = api.MaxFrameBytes/50 - 1
	// lateness is how long a notice guards against older frames. A card that
	// comes later still is taken back by the next sync.
	lateness = time.Hour
)

func (m *mirror) syncRequest() api.ClientFrame {
	if len(m.held) > maxHave {
		return api.ClientFrame{Action: api.ActionSync, Digest: api.InboxDigest(m.held)}
	}
	return api.ClientFrame{Action: api.ActionSync, Have: m.held}
}

func (m *mirror) finishSync(ctx context.Context, gone []string, more bool) error {
	maps.DeleteFunc(m.noticed, func(_ string, n notice) bool { return time.Since(n.at) > lateness })
	if err := m.drop(gone...); err != nil {
		return err
	}
	if more {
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
	fullPages := Filter{PageSize: api.MaxPageSize}
	unlisted, listed := maps.Clone(m.held), 0
	var changed []*api.CardFrame
	for card, err := range items[api.CardVersion](ctx, m.client, "/v1/inbox", viewOf("versions", fullPages.query())) {
		if err != nil {
			return err
		}
		delete(unlisted, card.DocketID)
		if listed++; card.Version > m.held[card.DocketID] {
			changed = append(changed, &api.CardFrame{DocketID: card.DocketID, Version: card.Version})
		}
	}
	// When much has changed, pages of cards cost less than a request for each.
	if len(changed) > listed/4 {
		for card, err := range m.client.ShelfCards(ctx, ShelfWaiting, fullPages) {
			if err == nil {
				err = m.takeCard(ctx, card)
			}
			if err != nil {
				return err
			}
		}
	}
	for _, card := range changed {
		if err := m.takeCard(ctx, card); err != nil {
			return err
		}
	}
	return m.drop(slices.Sorted(maps.Keys(unlisted))...)
}
