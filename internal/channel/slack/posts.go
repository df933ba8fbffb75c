package slack

import (
	"context"
	"fmt"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/docket"
)

const (
	// folder is one of those that docket.Purge and docket.Erase empty.
	folder = "slack.3"
	// postsLife is how long after an entry's deadline its messages can still be updated.
	postsLife = 90 * 24 * time.Hour
	// savingTimeout lets a post be recorded even when its delivery has run out of time.
	savingTimeout = 3 * time.Second
)

// posts is the stored record of an entry's messages.
type posts struct {
	// Sent is by destination: the id of a channel or of a member.
	Sent map[string]post `json:"sent"`
	// Holder is the one delivery that may call Slack until HeldUntil. Without it, two could each post a message.
	Holder    string    `json:"holder,omitzero"`
	HeldUntil time.Time `json:"heldUntil,omitzero"`
}

type post struct {
	// Channel and Timestamp are Slack's name for the message. A direct message's channel is not the member's id.
	Channel   string `json:"channel"`
	Timestamp string `json:"ts"`
	// Digest is that of what the message shows now.
	Digest string `json:"digest"`
}

// changePosts stores what change makes of an entry's posts, unless change returns false. It may call change again.
func (a *App) changePosts(ctx context.Context, r *docket.Record, change func(*posts) bool) error {
	key := docket.DocumentKey{TenantID: r.TenantID, Folder: folder, Name: r.EntryID}
	err := docket.UpdateDocument(ctx, a.Pacer.Store, key, func(stored *docket.Document) (*docket.Document, error) {
		p := posts{Sent: map[string]post{}}
		if stored != nil {
			if err := wire.Unmarshal(stored.Body, &p); err != nil {
				return nil, err
			}
		}
		if !change(&p) {
			return nil, nil
		}
		body, err := wire.Marshal(p)
		return &docket.Document{DocumentKey: key, Body: body, ExpiresAt: r.ExpiresAt.Time().Add(postsLife)}, err
	})
	if err != nil {
		return fmt.Errorf("recording an entry's messages: %w", err)
	}
	return nil
}

// savePosts is changePosts for what has already happened in Slack, and so must be stored even if ctx has ended.
func (a *App) savePosts(ctx context.Context, r *docket.Record, change func(*posts) bool) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), savingTimeout)
	defer cancel()
	return a.changePosts(ctx, r, change)
}
