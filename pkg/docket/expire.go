package docket

import (
	"context"
	"time"
)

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

// tick returns r after the change that the clock has brought due by now, or nil if there is none.
func (r *Record) tick(now time.Time) *Record {
	due, change := r.nextChange()
	switch {
	case r.overdue(now):
		return r.expire()
	case change == "" || now.Before(due):
		return nil
	}
	next := r.next(change)
	if change == ChangeErased {
		next.eraseSecrets()
	}
	return next
}

// DueAt returns when the sweep next has work on r: to escalate it, to warn that
// the deadline is near, to expire it, or to erase its sensitive values.
func (r *Record) DueAt() (due time.Time, ok bool) {
	due, change := r.nextChange()
	return due, change != ""
}

// nextChange returns what the clock will next do to r, and when.
func (r *Record) nextChange() (due time.Time, change Change) {
	if r.Status != Pending {
		if !r.holdsSecrets() {
			return time.Time{}, ""
		}
		if until, known := r.secretsNeededUntil(); known {
			return until, ChangeErased
		}
		return time.Time{}, ""
	}
	due, change = r.ExpiresAt.Time(), ChangeSettled
	if count(r.Writes, ChangeWarned) == 0 {
		due, change = r.warningAt(), ChangeWarned
	}
	if at, planned := r.nextEscalation(); planned && !at.After(due) {
		return at, ChangeEscalated
	}
	return due, change
}

func (r *Record) warningAt() time.Time {
	deadline := r.ExpiresAt.Time()
	// The last fifth of the window, but long enough for a sweep to fall in it.
	window := deadline.Sub(r.FiledAt.Time())
	return deadline.Add(-max(window/5, min(window, time.Minute))).Truncate(time.Millisecond)
}
