package docket

import (
	"context"
	"strings"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Withdraw takes back a pending entry, under the same guard as Decide.
func (g *Gate) Withdraw(ctx context.Context, caller Caller, id, reason string) (*Record, error) {
	if strings.TrimSpace(reason) == "" {
		return nil, Refuse(ErrInvalidRequest, "a withdrawal needs a reason")
	}
	return g.changeAs(ctx, caller, ActWithdraw, id, func(r *Record, now time.Time) (*Record, error) {
		if next, err := refuseUnlessPending(r, now); err != nil {
			return next, err
		}
		return r.withdrawn(caller.Principal.ActingID(), reason, now), nil
	})
}

func (r *Record) withdrawn(by, reason string, now time.Time) *Record {
	next := r.next(ChangeSettled)
	next.leavePending(Withdrawn, affidavit.At(now))
	next.Decision = &api.Decision{Kind: Withdraw, Reason: new(r.Scrubber().Scrub(reason)), At: affidavit.At(now), By: by}
	next.eraseSecrets()
	return next
}
