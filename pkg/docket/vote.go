package docket

import (
	"context"
	"slices"
	"strconv"
)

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
	approvals := append(slices.Clip(r.Approvals), Approval{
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
