package docket

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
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
