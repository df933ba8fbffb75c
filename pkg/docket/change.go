package docket

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

// maxAttempts is more than the writes that any record can take, so only a
// store that misreports its guard can use them up.
const maxAttempts = 2 * (MaxApprovers + maxReferrals + maxEscalations)

// A transition is a rule: from a record as read, it returns the next version,
// a refusal, both, or neither if there is nothing to do.
type transition func(r *Record, now time.Time) (next *Record, err error)

// change applies a transition under the store's guard, and returns the record
// that results. Whoever loses a race reads again and is judged afresh.
func (g *Gate) change(ctx context.Context, r *Record, apply transition) (*Record, error) {
	for range maxAttempts {
		now := g.Now()
		next, refusal := apply(r, now)
		if next == nil {
			return r, refusal
		}
		next.Writes[len(next.Writes)-1].At = affidavit.At(now)
		applied, err := g.write(ctx, next, func() (applied bool, err error) {
			if applied, err = g.cfg.Store.Update(ctx, r, next); err != nil {
				return false, fmt.Errorf("updating entry: %w", err)
			}
			if applied {
				return true, nil
			}
			// A write whose reply was lost fails its own guard when it is sent again.
			r, err = g.load(ctx, r.Key())
			return err == nil && r.Includes(next.LastWrite()), err
		})
		if err != nil {
			return nil, err
		}
		if applied {
			g.emitActivity(ctx, next)
			return next, refusal
		}
	}
	return nil, errors.New("updating entry: the store never applied the write")
}

// write makes one attempt to store r, inside the host's hook.
func (g *Gate) write(ctx context.Context, r *Record, attempt func() (applied bool, err error)) (applied bool, err error) {
	if g.cfg.BeforeWrite != nil {
		after, err := g.cfg.BeforeWrite(ctx, r)
		if err != nil {
			return false, err
		}
		defer func() { after(applied) }()
	}
	return attempt()
}

// changeAs is change on behalf of a caller, who must be allowed the act.
func (g *Gate) changeAs(ctx context.Context, caller Caller, act Act, id string, apply transition) (*Record, error) {
	r, err := g.loadAs(ctx, caller, act, id)
	if err != nil {
		return nil, err
	}
	next, err := g.change(ctx, r, func(latest *Record, now time.Time) (*Record, error) {
		// A hand-over may have come between the check and this attempt.
		if len(latest.Referrals) != len(r.Referrals) {
			if err := g.authorize(ctx, caller, act, latest); err != nil {
				return nil, err
			}
		}
		return apply(latest, now)
	})
	if err == nil {
		return next, nil
	}
	refusal, refused := errors.AsType[*Refusal](err)
	if refused && refusal.Code == ErrDecisionNotPending && r.Status == Pending && next.Decision != nil {
		refusal.Code = ErrDecisionLostRace
	}
	return nil, err
}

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

// refuseUnlessPending is the start of a transition that needs a pending entry.
func refuseUnlessPending(r *Record, now time.Time) (*Record, error) {
	switch r.asOf(now).Status {
	case Pending:
		return nil, nil
	case Expired:
		return refuseExpired(r, tooLate(r))
	default:
		return nil, notPending(r)
	}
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
