package docket

import (
	"context"
	"errors"
	"log/slog"
)

// loadAs checks identity, then tenant, then authorization.
func (g *Gate) loadAs(ctx context.Context, caller Caller, act Act, id string) (*Record, error) {
	if caller.Principal == nil || caller.Principal.ID == "" {
		g.emitUnauthorized(ctx, caller, act, id, "identity-unresolved")
		return nil, Refuse(ErrDecisionUnauthorized, "nobody is signed in")
	}
	r, err := g.load(ctx, Key{caller.TenantID, id})
	if errors.Is(err, ErrEntryNotFound) {
		g.emitUnauthorized(ctx, caller, act, id, "entry-not-found")
	}
	if err != nil {
		return nil, err
	}
	return r, g.authorize(ctx, caller, act, r)
}

func (g *Gate) authorize(ctx context.Context, caller Caller, act Act, r *Record) error {
	allowed, err := g.cfg.Authorize(ctx, act, caller.Principal, r)
	if allowed && err == nil {
		return nil
	}
	g.emitUnauthorized(ctx, caller, act, r.EntryID, "declined", slog.String(attrConversation, r.ConversationID))
	if errors.Is(err, ErrEntryNotFound) {
		return notFound()
	}
	return Refuse(ErrDecisionUnauthorized, "%q may not %s this entry", caller.Principal.ActingID(), act)
}

func (g *Gate) allows(ctx context.Context, act Act, p *Principal, r *Record) bool {
	allowed, err := g.cfg.Authorize(ctx, act, p, r)
	return allowed && err == nil
}

// loadEarlier reads an entry that a filing names, unless the Authorizer hides it from the filer.
func (g *Gate) loadEarlier(ctx context.Context, by *Principal, key Key) (*Record, error) {
	r, err := g.load(ctx, key)
	if err == nil && by != nil {
		if _, err := g.cfg.Authorize(ctx, ActResubmit, by, r); errors.Is(err, ErrEntryNotFound) {
			return nil, notFound()
		}
	}
	return r, err
}
