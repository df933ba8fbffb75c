package docket

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/docket/docket/pkg/api"
)

const rejectionFolder = "rejection.1"

// rememberRejection comes before the rejection is written. A crash or a lost
// race can then send a call to a person needlessly, but can never let a retry through.
func (g *Gate) rememberRejection(ctx context.Context, r *Record, now time.Time) error {
	if g.cfg.RememberRejections == 0 {
		return nil
	}
	key := toolKey(rejectionFolder, r.TenantID, r.ConversationID, r.ToolName)
	if err := g.cfg.Store.PutDocument(ctx, Document{key, []byte(r.EntryID), now.Add(g.cfg.RememberRejections)}); err != nil {
		return fmt.Errorf("remembering a rejection: %w", err)
	}
	return nil
}

func (g *Gate) wasRejected(ctx context.Context, r *Record) (bool, error) {
	if g.cfg.RememberRejections == 0 {
		return false, nil
	}
	d, err := g.cfg.Store.GetDocument(ctx, toolKey(rejectionFolder, r.TenantID, r.ConversationID, r.ToolName))
	if err != nil {
		return false, fmt.Errorf("looking for a rejection: %w", err)
	}
	return d.LiveAt(g.Now()), nil
}

func (g *Gate) revisionOf(ctx context.Context, by *Principal, p *freshRecord) (*api.Revision, error) {
	r := p.Record
	old, err := g.loadEarlier(ctx, by, Key{r.TenantID, p.revises})
	switch {
	case err != nil && !errors.Is(err, ErrEntryNotFound):
		return nil, err
	case err != nil || old.UserID != r.UserID || old.ToolName != r.ToolName:
		return nil, Refuse(ErrInvalidRequest, "revises must name an entry of the same user and tool")
	case old.Status != Rejected:
		return nil, Refuse(ErrInvalidRequest, "revises must name a rejected entry, and that one is %s", old.asOf(g.Now()).Status)
	}
	revision, values := &api.Revision{EntryID: old.EntryID, Rejection: *old.Decision, Was: old.Values()}, r.Values()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if was, had := revision.Was[name]; !had {
			revision.Added = append(revision.Added, name)
		} else if was.Equal(values[name]) {
			delete(revision.Was, name)
		}
	}
	// What is a secret now may have been in the open then, and the very reason for the rejection.
	revision.Rejection.Reason = optional(p.scrubber.Scrub(orEmpty(old.Decision.Reason)))
	for name, was := range revision.Was {
		revision.Was[name] = p.scrubber.ScrubValue(was)
	}
	if entity := orEmpty(old.Affidavit.EntityID); entity != orEmpty(r.Affidavit.EntityID) {
		revision.WasEntityID = entity
	}
	return revision, nil
}

// repeatOf returns nil unless the entry is still there, is the same call and was claimed.
func (g *Gate) repeatOf(ctx context.Context, by *Principal, r *Record, id string) (*api.Repeat, error) {
	old, err := g.loadEarlier(ctx, by, Key{r.TenantID, id})
	if errors.Is(err, ErrEntryNotFound) {
		return nil, nil
	}
	if err != nil || old.Claim == nil || !sameCall(old, r) {
		return nil, err
	}
	return &api.Repeat{EntryID: old.EntryID, At: old.Claim.At, Outcome: *old.Execution}, nil
}
