package docket

import (
	"cmp"
	"maps"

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
