package docket

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/docket/docket/pkg/api"
)

// decideLate refuses a decision that came after the deadline. So that a reviewer's typing is not lost, valid edits are
// kept for a resubmission, unless someone else's already are. If the entry has been resubmitted, they are offered
// on the new entry's card. A record that is returned beside the refusal is stored before the refusal is given.
func (g *Gate) decideLate(ctx context.Context, r *Record, d deciding) (*Record, error) {
	refusal := tooLate(r)
	if len(d.Amendments) == 0 || r.Blocked != nil || r.Requirement.Kind == MultiParty {
		return refuseExpired(r, refusal)
	}
	// The edits are checked against the sensitive values, which a resubmission has moved to the successor.
	checked := *r
	if r.Erased {
		latest, err := g.latestSuccessor(ctx, r)
		if err != nil {
			return nil, err
		}
		if latest == nil || latest.Erased {
			refusal.Detail += "; the edits were not kept, since the entry's sensitive values have been erased"
			return nil, refusal.about(r)
		}
		checked.Secrets, checked.Schema, checked.Erased = latest.Secrets, latest.Schema, false
	}
	amended, err := g.amend(&checked, d)
	if err == nil {
		// Edits that no policy would let anyone approve must not stand in the way of a resubmission.
		_, err = g.rule(ctx, hearing{r: amended, subject: g.laterSubject(amended, d.principal)})
		if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
			return nil, err
		}
	}
	if err != nil {
		refusal.Detail += "; the edits were not kept: " + err.Error()
		return refuseExpired(r, refusal)
	}
	edits := &api.PreservedAmendments{Amendments: amended.Amendments, At: d.attestation.At, By: d.by()}
	if successor := r.Lineage.SupersededBy; successor != nil {
		offered, err := g.offer(ctx, r, edits, amended.Nulled)
		if err != nil {
			return nil, err
		}
		refusal.Detail += fmt.Sprintf("; it had already been resubmitted as %s, so the edits were not kept for a resubmission", *successor)
		if offered {
			refusal.Detail += ", and are offered on that entry's card"
		}
		return nil, refusal.about(r)
	}
	if kept := r.PreservedAmendments; kept != nil {
		if !sameValues(kept.Amendments, edits.Amendments) {
			refusal.Detail += fmt.Sprintf("; earlier edits by %q are kept already, so these were not kept", kept.By)
		}
		return nil, refusal.about(r)
	}
	var next *Record
	if r.Status == Pending {
		next = r.expire()
	} else {
		next = r.next(ChangePreserved)
	}
	next.PreservedAmendments, next.Nulled = edits, amended.Nulled
	return next, refusal.about(next)
}

// latestSuccessor returns the last resubmission of r, which is r itself if it has none, or nil if that is gone.
func (g *Gate) latestSuccessor(ctx context.Context, r *Record) (_ *Record, err error) {
	for err == nil && r.Lineage.SupersededBy != nil {
		r, err = g.load(ctx, Key{r.TenantID, *r.Lineage.SupersededBy})
	}
	if errors.Is(err, ErrEntryNotFound) {
		return nil, nil
	}
	return r, err
}

// offer shows edits on the latest successor of r, if that is pending and has no other offer.
func (g *Gate) offer(ctx context.Context, r *Record, edits *api.PreservedAmendments, nulled []string) (offered bool, err error) {
	if r, err = g.latestSuccessor(ctx, r); r == nil {
		return false, err
	}
	r, err = g.change(ctx, r, func(r *Record, now time.Time) (*Record, error) {
		if r.asOf(now).Status != Pending || r.Offered != nil || r.Requirement.Kind == MultiParty {
			return nil, nil
		}
		next := r.next(ChangeOffered)
		next.Offered, next.OfferedNulled = edits, nulled
		// The record may be no larger than a filing can make it, or a later amendment might not fit in the store.
		if size, err := next.size(); err != nil || size > maxFiledBytes+minTraceBytes {
			return nil, err
		}
		return next, nil
	})
	return err == nil && r.Status == Pending && r.Offered != nil && sameValues(r.Offered.Amendments, edits.Amendments), err
}
