package docket

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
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
	// An amendment may reserve in a budget before the decision is written.
	var reserved spending
	decided, err := g.changeAs(ctx, caller, ActDecide, id, func(r *Record, now time.Time) (*Record, error) {
		reserved.releaseAll(ctx)
		attestor, isPerson := caller.Principal.attestor()
		if !isPerson {
			g.emitUnauthorized(ctx, caller, ActDecide, id, "machine-attestation")
			return nil, Refuse(ErrDecisionUnauthorized, "only a person decides, or a relay that names the person and their message (AZ-3)")
		}
		d := deciding{Review: review, principal: caller.Principal, attestation: api.Attestation{By: attestor, At: affidavit.At(now), EntryID: r.EntryID}, reserved: &reserved}
		d.Reason = r.Scrubber().Scrub(d.Reason)
		if r.asOf(now).Status == Expired {
			return g.decideLate(ctx, r, d)
		}
		next, err := g.decideInTime(ctx, r, d, now)
		if err == nil && d.Decision == Reject {
			err = g.rememberRejection(ctx, r, now)
		}
		if err != nil {
			return nil, err
		}
		return next, nil
	})
	if _, refused := errors.AsType[*Refusal](err); refused {
		reserved.releaseAll(ctx)
	}
	return decided, err
}

func (g *Gate) decideInTime(ctx context.Context, r *Record, d deciding, now time.Time) (*Record, error) {
	if _, err := refuseUnlessOpen(r, now); err != nil {
		return nil, err
	}
	if r.Requirement.Kind == MultiParty {
		return g.vote(ctx, r, d)
	}
	return g.decideAlone(ctx, r, d)
}

// refuseUnlessOpen says why r cannot take a decision, if it cannot.
func refuseUnlessOpen(r *Record, now time.Time) (*Record, error) {
	if next, err := refuseUnlessPending(r, now); err != nil || r.Blocked == nil {
		return next, err
	}
	return nil, Refuse(ErrDecisionNotPending, "the entry is blocked (%s) and takes no decision", r.Blocked.Code).about(r)
}

// deciding is a review with the person and the moment that it comes from.
type deciding struct {
	Review
	principal   *Principal
	attestation api.Attestation
	reserved    *spending
}

func (d *deciding) by() string { return d.principal.ActingID() }

func (d *deciding) checkReason(required bool) error {
	if required && strings.TrimSpace(d.Reason) == "" {
		return Refuse(ErrInvalidRequest, "the policy asks for a reason with each decision")
	}
	return nil
}

// checkDecision refuses a decision without the reason that its policy asks for, and the approval of what a policy now denies.
func (g *Gate) checkDecision(ctx context.Context, r *Record, d deciding) error {
	if err := d.checkReason(r.RequireReason); err != nil || d.Decision == Reject {
		return err
	}
	return g.checkNotDenied(ctx, r, d.principal)
}

// settleBy returns r as a decision leaves it.
func (g *Gate) settleBy(r *Record, d deciding) *Record {
	next := r.next(ChangeSettled)
	if d.Decision == Reject {
		next.leavePending(Rejected, d.attestation.At)
		next.eraseSecrets()
	} else {
		g.approve(next, d.attestation.At)
	}
	next.Decision = &api.Decision{Kind: d.Decision, Reason: optional(d.Reason), At: d.attestation.At, By: d.by()}
	return next
}

func (g *Gate) decideAlone(ctx context.Context, r *Record, d deciding) (_ *Record, err error) {
	if len(d.Amendments) > 0 {
		if r, err = g.amend(r, d); err != nil {
			return nil, err
		}
		if r.CanonicalHash, err = r.AmendedAffidavit.Hash(); err != nil {
			return nil, err
		}
	}
	if err := g.checkDecision(ctx, r, d); err != nil {
		return nil, err
	}
	if len(d.Amendments) > 0 {
		if err := g.recheck(ctx, r, d); err != nil {
			return nil, err
		}
	}
	next := g.settleBy(r, d)
	next.Attestation = &d.attestation
	return next, nil
}

// seats returns the reserved ids that stand for the members of a group, where the protocol wants at least two approvers named.
func seats(required int) (ids []string) {
	for i := range max(required, 2) {
		ids = append(ids, "docket:seat:"+strconv.Itoa(i+1))
	}
	return ids
}

// hasGroupQuorum reports whether any Required members of the group in r.Reviewer approve r.
func (r *Record) hasGroupQuorum() bool {
	return r.Requirement.Kind == MultiParty && r.Reviewer.Group != ""
}

// CheckApprover refuses a person who is not one of the approvers of a MultiParty entry, or is no longer.
func (g *Gate) CheckApprover(p *Principal, r *Record) error {
	switch id := p.ActingID(); {
	case r.Requirement.Kind != MultiParty, r.hasGroupQuorum() && slices.Contains(p.Groups, r.Reviewer.Group):
		return nil
	case r.hasGroupQuorum():
		return Refuse(ErrApproverNotListed, "%q is not in the group %q, which approves this entry", id, r.Reviewer.Group)
	case !slices.Contains(r.Requirement.Approvers, id):
		return Refuse(ErrApproverNotListed, "%q is not one of this entry's approvers", id)
	}
	for _, policy := range g.cfg.Policies {
		if info := policy.Describe(); r.Policy != nil && info.ID == r.Policy.ID && info.Lists != nil && !info.Lists(p) {
			return Refuse(ErrApproverNotListed, "policy %q no longer lists %q as an approver", info.ID, p.ActingID())
		}
	}
	return nil
}

// vote adds one approver's decision, and folds the entry in the same write if
// it is a rejection or completes the quorum.
func (g *Gate) vote(ctx context.Context, r *Record, d deciding) (*Record, error) {
	switch err := g.CheckApprover(d.principal, r); {
	case err != nil:
		return nil, err
	case r.DecisionOf(d.by()) != nil:
		return nil, Refuse(ErrApproverAlreadyDecided, "%q has already decided this entry", d.by()).about(r)
	case len(d.Amendments) > 0:
		return nil, Refuse(ErrDecisionNotAmendable, "several people approve this entry as it stands, so it cannot be amended")
	}
	if err := g.checkDecision(ctx, r, d); err != nil {
		return nil, err
	}
	approvals := append(slices.Clip(r.Approvals), api.Approval{
		Approver: d.by(), Decision: d.Decision, Reason: optional(d.Reason), At: d.attestation.At, Attestation: d.attestation,
	})
	var next *Record
	if d.Decision == Approve && len(approvals) < r.Requirement.Required {
		next = r.next(ChangeVoted)
	} else {
		next = g.settleBy(r, d)
	}
	next.Approvals = approvals
	if next.Status == Approved {
		quorum := api.Attestor{Kind: api.ByMultiParty}
		for _, approval := range approvals {
			quorum.Approvers = append(quorum.Approvers, approval.Attestation.By)
		}
		next.Attestation = &api.Attestation{By: quorum, At: d.attestation.At, EntryID: r.EntryID}
	}
	return next, nil
}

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
