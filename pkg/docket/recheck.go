package docket

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// recheck runs the policies on what a reviewer made of a proposal, and refuses
// it if they would have sent that to someone else.
func (g *Gate) recheck(ctx context.Context, amended *Record, d deciding) error {
	subject := g.laterSubject(amended, d.principal)
	ruling, err := g.rule(ctx, hearing{r: amended, subject: subject})
	if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Code == ErrPolicyUndecided {
		return Refuse(ErrAmendmentNeedsReview, "with these edits, %s", refusal.Detail)
	}
	if err != nil {
		return err
	}
	if g.mayApprove(ctx, d.principal, amended, ruling) {
		if err := d.checkReason(ruling.RequireReason); err != nil {
			return err
		}
		return g.chargeAmendment(ctx, amended, subject, ruling, d.reserved)
	}
	who := "the write"
	if ruling.policy.ID != "" {
		who = fmt.Sprintf("policy %q", ruling.policy.ID)
	}
	return Refuse(ErrAmendmentNeedsReview, "with these edits, %s needs someone else to approve; reject the entry and have the new values filed", who)
}

// chargeAmendment counts what the edits add against the budgets of the policy that routes the amended entry.
func (g *Gate) chargeAmendment(ctx context.Context, amended *Record, subject Subject, ru *ruling, s *spending) error {
	*s = *g.newSpending(ctx, amended, subject)
	s.id, s.token, s.at = amended.EntryID+" amended", newWrite("").Token, subject.Now
	if ru.Requirement.Kind == StandingOrder || ru.policy.ID == ru.order.ID {
		return nil
	}
	full := s.uncountable(ru.policy.ID)
	if full == nil {
		if granted, err := s.reserve(ctx, ru.policy.ID); granted || err != nil {
			return err
		}
		full = s.refused[ru.policy.ID]
	}
	return Refuse(ErrAmendmentNeedsReview, "with these edits, policy %q cannot take the entry: %s; reject the entry and have the new values filed", full.Policy, full.why())
}

// mayApprove reports whether p, who may decide r, may also approve it under the ruling on its amended values.
func (g *Gate) mayApprove(ctx context.Context, p *Principal, r *Record, ru *ruling) bool {
	if ru.Requirement.Kind == StandingOrder || r.wasRoutedBy(ru) {
		return true
	}
	// A ruling that names nobody is content with the entry's first reviewer, but not with one who was added.
	fresh := r.asFirstRouted()
	if ru.isOpen() && (len(r.Referrals)+len(r.Escalations) == 0 || g.allows(ctx, ActDecide, p, fresh)) {
		return true
	}
	if ru.applyTo(fresh); ru.Requirement.Kind == MultiParty || fresh.Blocked != nil {
		return false
	}
	var err error
	if g.cfg.Route != nil {
		fresh.Reviewer, err = g.cfg.Route(ctx, fresh)
	}
	return err == nil && g.allows(ctx, ActDecide, p, fresh)
}

// asFirstRouted returns r as it was addressed before any hand-over or escalation.
func (r *Record) asFirstRouted() *Record {
	first := *r
	if len(r.Referrals) > 0 {
		first.Reviewer = r.Referrals[0].From
	}
	first.Writes, first.Referrals, first.Escalations = slices.Clip(r.Writes[:1]), nil, nil
	return &first
}

// wasRoutedBy reports whether ru is the ruling that r was filed under, so that
// those who were added since then hold the same authority.
func (r *Record) wasRoutedBy(ru *ruling) bool {
	policy, named := "", Reviewer{}
	if r.Policy != nil {
		policy = r.Policy.ID
	}
	if r.ReviewerNamed {
		named = r.asFirstRouted().Reviewer
	}
	return !ru.contested && policy == ru.policy.ID && r.Requirement.Kind == ru.Requirement.Kind && named == ru.Reviewer
}
