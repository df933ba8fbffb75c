package docket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	sweepPageSize = 100
	sweepWorkers  = 8
)

// Swept counts what a sweep did.
type Swept struct {
	Expired, Warned, Failed int
	Escalated               int
}

// Sweep expires every overdue entry of every tenant, makes the escalations that
// are due, marks the entries whose deadline is near, and erases the sensitive values that are
// no longer needed. It works a page at a time and carries on past an entry
// that fails; the error is then the first failure. The host schedules it.
func (g *Gate) Sweep(ctx context.Context) (Swept, error) {
	var (
		mu      sync.Mutex
		swept   Swept
		workers errgroup.Group
	)
	workers.SetLimit(sweepWorkers)
	now := g.Now()
	failure := g.eachDue(ctx, now, func(key Key) {
		workers.Go(func() error {
			made, err := g.sweepOne(ctx, key)
			mu.Lock()
			defer mu.Unlock()
			swept.Expired += count(made, ChangeSettled)
			swept.Warned += count(made, ChangeWarned)
			swept.Escalated += count(made, ChangeEscalated)
			if err != nil {
				swept.Failed++
				return fmt.Errorf("sweeping entry %s: %w", key.EntryID, err)
			}
			return nil
		})
	})
	failure = errors.Join(failure, workers.Wait(), g.cfg.Store.DropExpiredDocuments(ctx, now))
	return swept, failure
}

func (g *Gate) eachDue(ctx context.Context, now time.Time, visit func(Key)) error {
	for cursor := ""; ctx.Err() == nil; {
		keys, next, err := g.cfg.Store.Due(ctx, now, cursor, sweepPageSize)
		if err != nil {
			return fmt.Errorf("listing due entries: %w", err)
		}
		for _, key := range keys {
			visit(key)
		}
		if cursor = next; cursor == "" {
			return nil
		}
	}
	return ctx.Err()
}

// sweepOne returns the writes that it made. The index may lag, so the record decides.
func (g *Gate) sweepOne(ctx context.Context, key Key) (made []Write, err error) {
	r, err := g.load(ctx, key)
	for wrote := true; wrote && err == nil; {
		r, err = g.change(ctx, r, func(r *Record, now time.Time) (*Record, error) {
			next := r.tick(now)
			wrote = next != nil
			return next, nil
		})
		if wrote && err == nil {
			made = append(made, r.LastWrite())
		}
	}
	if errors.Is(err, ErrEntryNotFound) {
		return made, nil
	}
	return made, err
}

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

const maxEscalations = 10

// An Escalation adds a reviewer to an entry that is still pending some time after its filing.
type Escalation struct {
	After time.Duration
	To    Reviewer
}

// plan keeps the escalations that come before the deadline, soonest first.
func (r *Record) plan(escalations []Escalation) {
	for _, e := range slices.SortedStableFunc(slices.Values(escalations), func(a, b Escalation) int { return cmp.Compare(a.After, b.After) }) {
		if at := r.FiledAt.Time().Add(e.After); at.Before(r.ExpiresAt.Time()) {
			r.Escalations = append(r.Escalations, api.PlannedEscalation{At: affidavit.At(at), To: e.To})
		}
	}
}

// nextEscalation returns when the first escalation that has not happened is due.
func (r *Record) nextEscalation() (due time.Time, planned bool) {
	if done := count(r.Writes, ChangeEscalated); r.Status == Pending && done < len(r.Escalations) {
		return r.Escalations[done].At.Time(), true
	}
	return time.Time{}, false
}
