package slack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/pkg/docket"
)

const (
	// Slack takes one post a second in each channel, and about 50 updates a minute in all.
	postInterval   = time.Second
	updateInterval = time.Minute / 50

	// updateTimeout is within a Lambda's time, and holdFor outlasts it and the saving that follows.
	updateTimeout = 20 * time.Second
	holdFor       = 30 * time.Second
	heldRetry     = time.Second
)

// Update makes Slack show an entry as it is now, whichever change led to the call. So it may be called
// twice or out of order. It returns a *pace.NotYet if some message must wait for its turn.
func (a *App) Update(ctx context.Context, key docket.Key) error {
	if key.TenantID != a.Config.Slack.Tenant {
		return nil // The config has changed since this was queued, and the workspace is now another tenant's.
	}
	ctx, cancel := context.WithTimeout(ctx, updateTimeout)
	defer cancel()
	err := a.update(ctx, key)
	if errors.Is(err, docket.ErrEntryNotFound) {
		return nil
	}
	return err
}

func (a *App) update(ctx context.Context, key docket.Key) error {
	w, err := a.readWanted(ctx, key)
	if err != nil {
		return err
	}
	holder, busy := rand.Text(), false
	var sent map[string]post
	var stale []string
	err = a.changePosts(ctx, w.record, func(p *posts) bool {
		now := a.Pacer.Now()
		busy, sent, stale = p.Holder != holder && now.Before(p.HeldUntil), p.Sent, w.outOfDate(p.Sent)
		p.Holder, p.HeldUntil = holder, now.Add(holdFor)
		return !busy && len(stale) > 0
	})
	switch {
	case err != nil:
		return err
	case busy:
		return &pace.NotYet{Until: a.Pacer.Now().Add(heldRetry)}
	case len(stale) == 0:
		return nil
	}

	// One destination that fails, or that has a backlog, does not hold up the others.
	var failure error
	var waiting *pace.NotYet
	for _, destination := range stale {
		err := a.refresh(ctx, key, destination, sent[destination])
		if notYet, waits := errors.AsType[*pace.NotYet](err); !waits {
			failure = errors.Join(failure, err)
		} else if waiting == nil || notYet.Until.Before(waiting.Until) {
			waiting = notYet
		}
	}
	failure = errors.Join(failure, a.savePosts(ctx, w.record, func(p *posts) bool {
		mine := p.Holder == holder
		p.Holder, p.HeldUntil = "", time.Time{}
		return mine
	}))
	if failure == nil && waiting != nil {
		return waiting
	}
	return failure
}

// refresh posts the message at one destination, or replaces the earlier post there.
func (a *App) refresh(ctx context.Context, key docket.Key, destination string, earlier post) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	isNew := earlier == post{}
	line, interval := "slack:updates", updateInterval
	if isNew {
		line, interval = "slack:"+destination, postInterval
	}
	if err := a.Pacer.Await(ctx, line, interval); err != nil {
		return err
	}
	// The entry may have been decided while this waited for its turn.
	w, err := a.readWanted(ctx, key)
	if err != nil {
		return err
	}
	if _, addressed := w.addressees[destination]; isNew && !addressed {
		return nil
	}
	m, next := w.messageAt(destination), earlier
	if next.Digest = m.digest(); isNew {
		next.Channel, next.Timestamp, err = client.PostMessageContext(ctx, destination, m.content())
	} else if _, _, _, err = client.UpdateMessageContext(ctx, earlier.Channel, earlier.Timestamp, m.content()); beyondRepair(err) {
		err = nil
	}
	if limited, ok := errors.AsType[*slackgo.RateLimitedError](err); ok {
		return a.pause(ctx, line, limited.RetryAfter)
	}
	if err != nil {
		return fmt.Errorf("slack: sending to %s: %w", destination, err)
	}
	return a.savePosts(ctx, w.record, func(p *posts) bool {
		p.Sent[destination] = next
		return true
	})
}

// pause makes every process wait as long as Slack asked, within reason.
func (a *App) pause(ctx context.Context, line string, asked time.Duration) error {
	until := a.Pacer.Now().Add(min(max(asked, time.Second), time.Hour))
	if err := a.Pacer.Pause(ctx, line, until, ""); err != nil {
		return err
	}
	return &pace.NotYet{Until: until}
}

// beyondRepair reports whether a message can never be updated again, as when someone deleted it.
func beyondRepair(err error) bool {
	refusal, ok := errors.AsType[slackgo.SlackErrorResponse](err)
	return ok && slices.Contains([]string{"message_not_found", "edit_window_closed", "cant_update_message"}, refusal.Err)
}
