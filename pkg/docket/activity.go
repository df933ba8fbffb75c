package docket

import (
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// LastActivity returns what the write that made this version did.
func (r *Record) LastActivity() Activity { return r.activity(len(r.Writes) - 1) }

// History returns an Activity for each version of r, oldest first.
func (r *Record) History() []Activity {
	history := make([]Activity, len(r.Writes))
	for i := range history {
		history[i] = r.activity(i)
	}
	return history
}

// activity derives the meaning of one write. A change is the kind of its own
// name, and a status or an outcome too.
func (r *Record) activity(i int) Activity {
	write, earlier := r.Writes[i], r.Writes[:i]
	a := Activity{Kind: api.ActivityKind(write.Change), After: r.audienceAfter(r.Writes[:i+1])}
	if i > 0 {
		a.Before = r.audienceAfter(earlier)
	}
	if write.At != (affidavit.Instant{}) {
		a.At = &write.At
	}
	switch nth := count(earlier, write.Change); write.Change {
	case ChangeFiled:
		if a.By, a.At = r.FiledBy, &r.FiledAt; r.Attestation != nil && r.Attestation.By.Kind == api.ByStandingOrder {
			a.Kind = api.ActivityFiledApproved
		} else if r.Observed != nil {
			a.Kind = api.ActivityObserved
		}
	case ChangeVoted:
		vote := &r.Approvals[nth]
		a.By, a.At, a.Reason = vote.Approver, &vote.At, orEmpty(vote.Reason)
	case ChangeReferred:
		a.By, a.Reason = r.Referrals[nth].By, r.Referrals[nth].Reason
	case ChangeOffered:
		a.By = r.Offered.By
	case ChangeWarned:
		a.Kind = api.ActivityExpiring
	case ChangeSettled:
		if a.Kind, a.At = api.ActivityKind(r.Status), r.DecidedAt; r.Decision != nil {
			a.By, a.Reason = r.Decision.By, orEmpty(r.Decision.Reason)
		}
	case ChangePreserved:
		a.By, a.At = r.PreservedAmendments.By, &r.PreservedAmendments.At
	case ChangeClaimed:
		a.By, a.At = r.Claim.By, &r.Claim.At
	case ChangeRevoked:
		reason, _ := pointer.Get(r.ExecutionDetail, "/reason")
		a.By = r.ReportedBy
		a.Reason, _ = reason.Text()
	case ChangeReported:
		a.Kind, a.By = api.ActivityKind(*r.Execution), r.ReportedBy
	}
	return a
}

func count(writes []Write, change Change) (n int) {
	for _, write := range writes {
		if write.Change == change {
			n++
		}
	}
	return n
}

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}
