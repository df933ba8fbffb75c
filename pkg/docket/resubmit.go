package docket

import (
	"context"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

// Resubmit files an expired entry again, through the policies as they are now
// and prefilled with any late edits. It creates the successor and then links
// it; both steps can be repeated, so a retry replays.
func (g *Gate) Resubmit(ctx context.Context, caller Caller, id string) (Filing, error) {
	old, err := g.loadAs(ctx, caller, ActResubmit, id)
	if err == nil {
		old, err = g.settle(ctx, old)
	}
	if err != nil {
		return Filing{}, err
	}
	if old.Status != Expired {
		return Filing{}, Refuse(ErrDecisionNotPending, "the entry is %s, and only an expired one can be resubmitted", old.Status).about(old)
	}

	turn := Turn{Caller: caller, ConversationID: old.ConversationID, Channel: old.Channel, Utterance: old.Utterance}
	successor, err := g.successorOf(old, turn)
	if err != nil {
		return Filing{}, err
	}
	filing, err := g.file(ctx, turn, successor)
	if err != nil {
		return Filing{}, err
	}
	if link := filing.Record.Lineage.Supersedes; link == nil || *link != old.EntryID {
		return Filing{}, Refuse(ErrInvalidRequest, "another entry was filed under the id of this one's successor")
	}
	_, err = g.change(ctx, old, func(r *Record, _ time.Time) (*Record, error) {
		if r.Lineage.SupersededBy != nil {
			return nil, nil
		}
		next := r.next(ChangeSuperseded)
		next.Lineage.SupersededBy = &successor.EntryID
		return next, nil
	})
	if err != nil {
		return Filing{}, err
	}
	return filing, nil
}

func (g *Gate) successorOf(old *Record, turn Turn) (*Record, error) {
	p := &Proposal{
		ToolName:       old.ToolName,
		EntityType:     old.Affidavit.EntityType,
		EntityID:       entityOf(old.Affidavit),
		Fields:         old.Fields,
		Label:          old.Label,
		UserID:         old.UserID,
		ReviewerUserID: old.Delegate,
		Metadata:       old.Metadata,
	}
	id, err := successorID(turn, p, old.EntryID)
	if err != nil {
		return nil, err
	}

	s := &sworn{at: affidavit.At(g.Now()), untouched: old.Untouched, unrated: old.Unrated}
	s.affidavit = affidavit.New(p.EntityType, p.EntityID, old.Affidavit.Fields, s.at)
	var edits affidavit.Amendments
	if late := old.PreservedAmendments; late != nil {
		edits = late.Amendments
		if s.affidavit, err = s.affidavit.Prefill(edits, late.By, old.actAt(late.At)); err != nil {
			return nil, err
		}
		s.unrated = slices.DeleteFunc(slices.Clone(s.unrated), func(name string) bool {
			_, edited := edits[name]
			return edited
		})
	}
	successor := g.newRecord(id, turn, p, s)
	successor.Lineage.Supersedes, successor.PriorAmendments = &old.EntryID, edits
	return successor, nil
}
