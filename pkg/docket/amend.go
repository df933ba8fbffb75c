package docket

import (
	"context"

	"github.com/docket/docket/pkg/affidavit"
)

// amend checks a reviewer's edits and returns the affidavit that they make.
func (g *Gate) amend(r *Record, d deciding) (*affidavit.Affidavit, error) {
	if d.Decision != Approve {
		return nil, Refuse(ErrInvalidRequest, "amendments go with an approval, not a rejection")
	}
	amended, err := r.Affidavit.Amend(d.Amendments, d.by(), r.actAt(d.attestation.At))
	if err != nil {
		return nil, Refuse(ErrInvalidField, "%v", err)
	}
	for _, spec := range r.Fields {
		value, edited := d.Amendments[spec.Name]
		if edited && spec.Fixed {
			return nil, Refuse(ErrInvalidField, "field %q is part of the operation, so it cannot be amended", spec.Name)
		}
		if edited && !value.IsNull() && g.cfg.CheckAmendment != nil {
			if err := g.cfg.CheckAmendment(spec, value); err != nil {
				return nil, err
			}
		}
	}
	if err := amended.CheckSubstance(); err != nil {
		return nil, Refuse(ErrSubstanceRefused, "the amendments leave nothing to write; reject the entry instead")
	}
	return amended, nil
}

func (r *Record) actAt(at affidavit.Instant) affidavit.ReviewerAct {
	return affidavit.ReviewerAct{EntryID: r.EntryID, DecisionAt: at}
}

// recheck runs the policies on what a reviewer made of a proposal, and refuses
// it if they would have sent that to someone else.
func (g *Gate) recheck(ctx context.Context, amended *Record, reviewer *Principal) error {
	ruling, err := g.rule(ctx, amended.subject(reviewer))
	if err != nil {
		return err
	}
	kind := ruling.Requirement.Kind
	if kind == StandingOrder || kind == ReviewerConfirmation && ruling.Reviewer == (Reviewer{}) {
		return nil
	}
	asIfFiled := *amended
	asIfFiled.Status = Pending
	ruling.applyTo(&asIfFiled)
	if kind != MultiParty && asIfFiled.Blocked == nil && g.allows(ctx, ActDecide, reviewer, &asIfFiled) {
		return nil
	}
	return Refuse(ErrAmendmentNeedsReview,
		"with these edits, policy %q requires %s by someone else; reject the entry and have the new values filed", ruling.policy.ID, kind)
}
