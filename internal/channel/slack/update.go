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
	w, err := a.readWanted(ctx, key)
	if err != nil {
		return mostPressing(err)
	}
	results := []error{a.show(ctx, w)}
	dependents, err := a.dependentsOf(ctx, w.record)
	for _, dependent := range dependents {
		other, err := a.readWanted(ctx, dependent)
		if err == nil {
			err = a.show(ctx, other)
		}
		results = append(results, err)
	}
	return mostPressing(append(results, err)...)
}

// mostPressing returns the failures among results, or else the earliest turn to wait for. An entry that was deleted is no failure.
func mostPressing(results ...error) (failure error) {
	var earliest *pace.NotYet
	for _, err := range results {
		switch notYet, waits := errors.AsType[*pace.NotYet](err); {
		case errors.Is(err, docket.ErrEntryNotFound):
		case !waits:
			failure = errors.Join(failure, err)
		case earliest == nil || notYet.Until.Before(earliest.Until):
			earliest = notYet
		}
	}
	if failure == nil && earliest != nil {
		return earliest
	}
	return failure
}

// show brings every message of one entry up to date.
func (a *App) show(ctx context.Context, w *wanted) error {
	holder, busy := rand.Text(), false
	var sent map[string]post
	var stale []string
	err := a.changePosts(ctx, w.record, func(p *posts) bool {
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
	var results []error
	for _, destination := range stale {
		results = append(results, a.refresh(ctx, w.record.Key(), destination, sent[destination]))
	}
	released := a.savePosts(ctx, w.record, func(p *posts) bool {
		mine := p.Holder == holder
		p.Holder, p.HeldUntil = "", time.Time{}
		return mine
	})
	return mostPressing(append(results, released)...)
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
