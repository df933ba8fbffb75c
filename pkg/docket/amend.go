package docket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// amend checks a reviewer's edits and returns r with them applied.
func (g *Gate) amend(r *Record, d deciding) (*Record, error) {
	if d.Decision != Approve {
		return nil, Refuse(ErrInvalidRequest, "amendments go with an approval, not a rejection")
	}
	amended := *r
	var err error
	if amended.Amendments, amended.Nulled, err = r.wholeFields(d.Amendments); err != nil {
		return nil, err
	}
	// The protocol drops a field whose edit is null, so one that is set to null goes through with a stand-in.
	edits := maps.Clone(amended.Amendments)
	for _, name := range amended.Nulled {
		edits[name] = affidavit.Text("")
	}
	if amended.AmendedAffidavit, err = r.Affidavit.Amend(edits, d.by(), r.actAt(d.attestation.At)); err != nil {
		return nil, Refuse(ErrInvalidField, "%v", err)
	}
	for _, name := range amended.Nulled {
		amended.AmendedAffidavit.Field(name).Value = affidavit.Value{}
	}
	return &amended, g.checkAmended(r, &amended, d.Amendments)
}

func (g *Gate) checkAmended(r, amended *Record, edits affidavit.Amendments) error {
	if err := cmp.Or(r.checkFixedStay(amended), r.checkSecretsStay(amended, edits)); err != nil {
		return err
	}
	if g.cfg.CheckAmended != nil {
		if err := g.cfg.CheckAmended(amended); err != nil {
			return err
		}
	}
	if err := amended.AmendedAffidavit.CheckSubstance(); err != nil {
		return Refuse(ErrSubstanceRefused, "the amendments leave nothing to write; reject the entry instead")
	}
	return nil
}

func (r *Record) actAt(at affidavit.Instant) affidavit.ReviewerAct {
	return affidavit.ReviewerAct{EntryID: r.EntryID, DecisionAt: at}
}

// wholeFields turns edits by JSON Pointer into edits of whole fields. By name,
// null drops a field; nulled lists the fields that a pointer set to null.
func (r *Record) wholeFields(edits affidavit.Amendments) (whole affidavit.Amendments, nulled []string, err error) {
	whole, inside := affidavit.Amendments{}, map[string]map[string]affidavit.Value{}
	for key, value := range edits {
		name, _ := pointer.Cut(key)
		isName := r.Affidavit.Field(key) != nil
		if isName && pointer.Valid(key) && r.Affidavit.Field(name) != nil {
			return nil, nil, Refuse(ErrInvalidField, "%.256q is both a field's name and a pointer into %.256q; amend that whole, or write this name as %.256q", key, name, pointer.To("", key))
		}
		if isName || !pointer.Valid(key) {
			whole[key] = value
			continue
		}
		if inside[name] == nil {
			inside[name] = map[string]affidavit.Value{}
		}
		inside[name][key] = value
	}
	size := 0
	for _, name := range slices.Sorted(maps.Keys(inside)) {
		field := r.Affidavit.Field(name)
		if _, twice := whole[name]; twice {
			return nil, nil, Refuse(ErrInvalidField, "field %.256q is amended both by name and by pointer", name)
		} else if field == nil {
			return nil, nil, Refuse(ErrInvalidField, "field %.256q is not proposed, so it cannot be amended", name)
		}
		edited, err := pointer.Set(affidavit.Object(map[string]affidavit.Value{name: field.Value}), inside[name])
		if err != nil {
			return nil, nil, Refuse(ErrInvalidField, "the amendment does not fit: %v", err)
		}
		if whole[name], _ = pointer.Get(edited, pointer.To("", name)); whole[name].IsNull() {
			nulled = append(nulled, name)
		}
	}
	for _, value := range whole {
		if size += len(value.String()); len(inside) > 0 && size > maxAmendmentBytes {
			return nil, nil, Refuse(ErrTooLarge, "the amended fields would take more than %d bytes", maxAmendmentBytes)
		}
	}
	return whole, nulled, nil
}

func (r *Record) checkFixedStay(amended *Record) error {
	for _, spec := range r.Fields {
		if _, edited := amended.Amendments[spec.Name]; edited && (spec.Fixed || spec.NamesEntity) {
			return Refuse(ErrInvalidField, "field %q is part of the operation, so it cannot be amended", spec.Name)
		}
	}
	return nil
}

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
	return Refuse(ErrAmendmentNeedsReview, "with these edits, policy %q cannot take the entry: %s; reject the entry and have the new values filed", full.Policy, full.Cause())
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
