package docket

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"
)

// maxAttempts is more than the writes that any record can take, so only a
// store that misreports its guard can use them up.
const maxAttempts = 2 * MaxApprovers

// A transition is a rule: from a record as read, it returns the next version,
// a refusal, both, or neither if there is nothing to do.
type transition func(r *Record, now time.Time) (next *Record, err error)

// change applies a transition under the store's guard, and returns the record
// that results. Whoever loses a race reads again and is judged afresh.
func (g *Gate) change(ctx context.Context, r *Record, apply transition) (*Record, error) {
	for range maxAttempts {
		next, refusal := apply(r, g.Now())
		if next == nil {
			return r, refusal
		}
		applied, err := g.cfg.Store.Update(ctx, r, next)
		if err != nil {
			return nil, fmt.Errorf("updating entry: %w", err)
		}
		if !applied {
			if r, err = g.load(ctx, r.Key()); err != nil {
				return nil, err
			}
			// A write whose reply was lost fails its own guard when it is sent again.
			if !r.Includes(next.LastWrite()) {
				continue
			}
		}
		g.emitChange(ctx, next)
		return next, refusal
	}
	return nil, errors.New("updating entry: the store never applied the write")
}

// changeAs is change on behalf of a caller, who must be allowed the act.
func (g *Gate) changeAs(ctx context.Context, caller Caller, act Act, id string, apply transition) (*Record, error) {
	r, err := g.loadAs(ctx, caller, act, id)
	if err != nil {
		return nil, err
	}
	next, err := g.change(ctx, r, apply)
	if err == nil {
		return next, nil
	}
	refusal, refused := errors.AsType[*Refusal](err)
	if refused && refusal.Code == ErrDecisionNotPending && r.Status == Pending && next.Decision != nil {
		refusal.Code = ErrDecisionLostRace
	}
	return nil, err
}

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
	if !g.allows(ctx, act, caller.Principal, r) {
		g.emitUnauthorized(ctx, caller, act, id, "declined", slog.String(attrConversation, r.ConversationID))
		return nil, Refuse(ErrDecisionUnauthorized, "%q may not %s this entry", caller.Principal.ActingID(), act)
	}
	return r, nil
}

func (g *Gate) allows(ctx context.Context, act Act, p *Principal, r *Record) bool {
	allowed, err := g.cfg.Authorize(ctx, act, p, r)
	return allowed && err == nil
}

func (g *Gate) load(ctx context.Context, key Key) (*Record, error) {
	id, ok := normalID(key.EntryID)
	if !ok {
		return nil, notFound()
	}
	r, err := g.cfg.Store.Get(ctx, Key{key.TenantID, id})
	switch {
	case errors.Is(err, ErrEntryNotFound):
		return nil, notFound()
	case err != nil:
		return nil, fmt.Errorf("reading entry: %w", err)
	case r.TenantID != key.TenantID: // The gate does not trust a store to keep tenants apart.
		return nil, notFound()
	default:
		return r, nil
	}
}

func notFound() error { return Refuse(ErrEntryNotFound, "there is no such entry") }

// next returns the following version of r, for the caller to fill in.
func (r *Record) next(change Change) *Record {
	next := *r
	next.Writes = append(slices.Clip(r.Writes), newWrite(change))
	return &next
}

func newWrite(change Change) Write {
	var token [9]byte
	_, _ = rand.Read(token[:]) // It never fails.
	return Write{Change: change, Token: base64.RawURLEncoding.EncodeToString(token[:])}
}

func notPending(r *Record) *Refusal {
	if r.Decision != nil {
		return Refuse(ErrDecisionNotPending, "the entry was already %s by %q", r.Status, r.Decision.By).about(r)
	}
	return Refuse(ErrDecisionNotPending, "the entry is already %s", r.Status).about(r)
}

func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
