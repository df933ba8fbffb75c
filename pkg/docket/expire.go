package docket

import (
	"context"
	"time"
)

// ExpireDue is the protocol's scoped sweep. It expires at most limit overdue
// entries of a tenant, or of one conversation, and reports whether more remain.
func (g *Gate) ExpireDue(ctx context.Context, tenantID, conversationID string, limit int) (expired int, more bool, err error) {
	pending := Query{TenantID: tenantID, ConversationID: conversationID, Statuses: []Status{Pending}}
	for r, err := range walk(ctx, g.cfg.Store, pending) {
		if err != nil {
			return expired, true, err
		}
		if !r.overdue(g.Now()) {
			continue
		}
		if expired >= limit {
			return expired, true, nil
		}
		if r, err = g.settle(ctx, r); err != nil {
			return expired, true, err
		}
		if r.Status == Expired {
			expired++
		}
	}
	return expired, false, nil
}

// overdue reports whether r is stored as pending though its deadline has come.
func (r *Record) overdue(now time.Time) bool {
	return r.Status == Pending && !now.Before(r.ExpiresAt.Time())
}

func (r *Record) expire() *Record {
	next := r.next(ChangeSettled)
	next.leavePending(Expired, r.ExpiresAt)
	return next
}

// asOf returns r as it reads at now, whether or not a sweep has run.
func (r *Record) asOf(now time.Time) *Record {
	if !r.overdue(now) {
		return r
	}
	read := *r
	read.leavePending(Expired, r.ExpiresAt)
	return &read
}

// settle expires r under the guard if it is overdue. Whoever is then told
// "expired" cannot be contradicted by a slower approval.
func (g *Gate) settle(ctx context.Context, r *Record) (*Record, error) {
	return g.change(ctx, r, func(r *Record, now time.Time) (*Record, error) {
		if r.overdue(now) {
			return r.expire(), nil
		}
		return nil, nil
	})
}

// refuseExpired makes the refusal true before it is given: if r is still
// stored as pending, the transition is to expire it.
func refuseExpired(r *Record, refusal *Refusal) (*Record, error) {
	if r.Status != Pending {
		return nil, refusal.about(r)
	}
	next := r.expire()
	return next, refusal.about(next)
}

func tooLate(r *Record) *Refusal {
	return Refuse(ErrDecisionExpired, "the entry expired at %s", r.ExpiresAt)
}

func (r *Record) warningAt() time.Time {
	deadline := r.ExpiresAt.Time()
	// The last fifth of the window, but long enough for a sweep to fall in it.
	window := deadline.Sub(r.FiledAt.Time())
	return deadline.Add(-max(window/5, min(window, time.Minute))).Truncate(time.Millisecond)
}
