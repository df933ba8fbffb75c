package docket

import (
	"context"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

// A Review is a person's answer to an Evidence Card.
type Review struct {
	// Decision is Approve or Reject.
	Decision DecisionKind
	Reason   string
	// Amendments go with an approval.
	Amendments affidavit.Amendments
}

// Decide records a person's decision in one guarded write. Of any racing
// decisions, withdrawals and sweeps one applies, and the others get a Refusal
// that holds the outcome. Edits that come after the deadline are kept for Resubmit.
func (g *Gate) Decide(ctx context.Context, caller Caller, id string, review Review) (*Record, error) {
	if review.Decision != Approve && review.Decision != Reject {
		return nil, Refuse(ErrInvalidRequest, "decision must be approve or reject")
	}
	return g.changeAs(ctx, caller, ActDecide, id, func(r *Record, now time.Time) (*Record, error) {
		attestor, isPerson := caller.Principal.attestor()
		if !isPerson {
			g.emitUnauthorized(ctx, caller, ActDecide, id, "machine-attestation")
			return nil, Refuse(ErrDecisionUnauthorized, "only a person decides, or a relay that names the person and their message (AZ-3)")
		}
		d := deciding{Review: review, principal: caller.Principal, attestation: Attestation{attestor, affidavit.At(now), r.EntryID}}
		switch {
		case r.Status == Expired || r.overdue(now):
			return g.decideLate(r, d)
		case r.Status != Pending:
			return nil, notPending(r)
		case r.Blocked != nil:
			return nil, Refuse(ErrDecisionNotPending, "the entry is blocked (%s) and takes no decision", r.Blocked.Code).about(r)
		case r.Requirement.Kind == MultiParty:
			return vote(r, d)
		default:
			return g.decideAlone(ctx, r, d)
		}
	})
}

// deciding is a review with the person and the moment that it comes from.
type deciding struct {
	Review
	principal   *Principal
	attestation Attestation
}

func (d *deciding) by() string { return d.principal.ActingID() }

// settle returns r as this decision leaves it.
func (d *deciding) settle(r *Record) *Record {
	status := Approved
	if d.Decision == Reject {
		status = Rejected
	}
	next := r.next(ChangeSettled)
	next.leavePending(status, d.attestation.At)
	next.Decision = &Decision{Kind: d.Decision, Reason: optional(d.Reason), At: d.attestation.At, By: d.by()}
	return next
}

func (g *Gate) decideAlone(ctx context.Context, r *Record, d deciding) (*Record, error) {
	next := d.settle(r)
	next.Attestation = &d.attestation
	if len(d.Amendments) == 0 {
		return next, nil
	}
	amended, err := g.amend(r, d)
	if err != nil {
		return nil, err
	}
	next.Amendments, next.AmendedAffidavit = d.Amendments, amended
	if next.CanonicalHash, err = amended.Hash(); err != nil {
		return nil, err
	}
	if err := g.recheck(ctx, next, d.principal); err != nil {
		return nil, err
	}
	return next, nil
}

// vote adds one approver's decision, and folds the entry in the same write if
// it is a rejection or completes the quorum.
func vote(r *Record, d deciding) (*Record, error) {
	switch {
	case !slices.Contains(r.Requirement.Approvers, d.by()):
		return nil, Refuse(ErrApproverNotListed, "%q is not one of this entry's approvers", d.by())
	case r.DecisionOf(d.by()) != nil:
		return nil, Refuse(ErrApproverAlreadyDecided, "%q has already decided this entry", d.by()).about(r)
	case len(d.Amendments) > 0:
		return nil, Refuse(ErrDecisionNotAmendable, "several people approve this entry as it stands, so it cannot be amended")
	}
	approvals := append(slices.Clip(r.Approvals), Approval{
		Approver: d.by(), Decision: d.Decision, Reason: optional(d.Reason), At: d.attestation.At, Attestation: d.attestation,
	})
	var next *Record
	if d.Decision == Approve && len(approvals) < r.Requirement.Required {
		next = r.next(ChangeVoted)
	} else {
		next = d.settle(r)
	}
	next.Approvals = approvals
	if next.Status == Approved {
		quorum := Attestor{Kind: ByMultiParty}
		for _, approval := range approvals {
			quorum.Approvers = append(quorum.Approvers, approval.Attestation.By)
		}
		next.Attestation = &Attestation{By: quorum, At: d.attestation.At, EntryID: r.EntryID}
	}
	return next, nil
}

// DecisionOf returns what an approver of a MultiParty entry chose, or nil if they have not.
func (e *Entry) DecisionOf(approver string) *DecisionKind {
	for _, approval := range e.Approvals {
		if approval.Approver == approver {
			return &approval.Decision
		}
	}
	return nil
}

// decideLate refuses the decision, and keeps the first edits that could have been accepted.
func (g *Gate) decideLate(r *Record, d deciding) (*Record, error) {
	keep := len(d.Amendments) > 0 && r.PreservedAmendments == nil && r.Blocked == nil && r.Requirement.Kind != MultiParty
	if !keep {
		return refuseExpired(r, tooLate(r))
	}
	if _, err := g.amend(r, d); err != nil {
		refusal := tooLate(r)
		refusal.Detail += "; the edits were not kept: " + err.Error()
		return refuseExpired(r, refusal)
	}
	var next *Record
	if r.Status == Pending {
		next = r.expire()
	} else {
		next = r.next(ChangePreserved)
	}
	next.PreservedAmendments = &PreservedAmendments{Amendments: d.Amendments, At: d.attestation.At, By: d.by()}
	return next, tooLate(r).about(next)
}
