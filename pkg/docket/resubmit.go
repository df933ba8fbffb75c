package docket

import (
	"context"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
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
	successor, err := g.successorOf(old, caller.Principal)
	if err != nil {
		return Filing{}, err
	}
	filing, err := g.replayOr(ctx, successor.Record, func() (Filing, error) {
		if old.Erased {
			return Filing{}, Refuse(ErrDecisionNotPending, "the entry's sensitive values have been erased; file the write again with a new key").about(old)
		}
		return g.file(ctx, caller.Principal, successor)
	})
	if err != nil {
		return Filing{}, err
	}
	if link := filing.Record.Lineage.Supersedes; link == nil || *link != old.EntryID {
		return Filing{}, Refuse(ErrInvalidRequest, "another entry was filed under the id of this one's successor")
	}
	old, err = g.change(ctx, old, func(r *Record, _ time.Time) (*Record, error) {
		if r.Lineage.SupersededBy != nil {
			return nil, nil
		}
		next := r.next(ChangeSuperseded)
		next.Lineage.SupersededBy = &successor.EntryID
		next.eraseSecrets()
		return next, nil
	})
	if err == nil && old.PreservedAmendments != nil && filing.Record.PriorAmendments == nil {
		// The edits were kept after the successor had been made without them.
		_, err = g.offer(ctx, old, old.PreservedAmendments, old.Nulled)
	}
	if err != nil {
		return Filing{}, err
	}
	return filing, nil
}

// Refile files what r proposed, as it was graded and traced and under its id,
// through this gate's policies. On an empty store it shows what they would have done.
func (g *Gate) Refile(ctx context.Context, r *Record) (Filing, error) {
	fresh := g.proposedAgain(r)
	fresh.Observed, fresh.wasObserved = nil, r.Observed != nil
	return g.file(ctx, &Principal{Kind: Service, ID: r.FiledBy}, fresh)
}

// proposedAgain returns r as filed now, less everything that its ruling and its review added.
func (g *Gate) proposedAgain(r *Record) *freshRecord {
	fresh := *r
	g.begin(&fresh, Entry{
		EntryID: r.EntryID, TenantID: r.TenantID, ConversationID: r.ConversationID, Channel: r.Channel, ToolName: r.ToolName,
		Affidavit: affidavit.New(r.Affidavit.EntityType, orEmpty(r.Affidavit.EntityID), r.Affidavit.Fields, affidavit.At(g.Now())),
	})
	fresh.Reviewer, fresh.Policy, fresh.Warnings, fresh.PriorAmendments, fresh.Claim = Reviewer{}, nil, nil, nil, nil
	fresh.Referrals, fresh.Escalations, fresh.Offered, fresh.Nulled, fresh.ReportedBy = nil, nil, nil, nil, ""
	fresh.ClaimBy, fresh.OfferedNulled = nil, nil
	return &freshRecord{Record: &fresh, trace: g.traceOf(&fresh)}
}

func (g *Gate) successorOf(old *Record, by *Principal) (_ *freshRecord, err error) {
	successor := g.proposedAgain(old)
	if successor.EntryID, err = successorID(old); err != nil {
		return nil, err
	}
	successor.Lineage.Supersedes, successor.FiledBy = &old.EntryID, by.ID
	if !slices.Contains(old.EarlierFilers, old.FiledBy) {
		successor.EarlierFilers = append(slices.Clip(old.EarlierFilers), old.FiledBy)
	}
	if late := old.PreservedAmendments; late != nil {
		err = successor.prefill(late, old, g.cfg.LateNullDrops)
	}
	return successor, err
}

func (p *freshRecord) prefill(late *api.PreservedAmendments, old *Record, nullDrops bool) error {
	prefilled, err := p.Affidavit.Prefill(late.Amendments, late.By, old.actAt(late.At))
	if err != nil {
		return err
	}
	// A field that a create requires stays, with no value, so that no Standing Order approves the write without it.
	fields := slices.DeleteFunc(prefilled.Fields, func(field affidavit.Field) bool {
		value, edited := late.Amendments[field.Name]
		return edited && value.IsNull() && nullDrops && !slices.Contains(old.Nulled, field.Name) &&
			(!field.IsMandatory || prefilled.OperationType == affidavit.Update)
	})
	prefilled = affidavit.New(prefilled.EntityType, orEmpty(prefilled.EntityID), fields, prefilled.CreatedAt)
	p.Untouched, p.Affidavit, p.PriorAmendments = old.untouchedBy(prefilled), prefilled, late.Amendments
	p.Unrated = slices.DeleteFunc(slices.Clone(p.Unrated), func(name string) bool {
		_, edited := late.Amendments[name]
		return edited
	})
	if p.trace != nil {
		p.trace = trace.Amended(p.trace, old.Values(), p.Values())
	}
	return nil
}
