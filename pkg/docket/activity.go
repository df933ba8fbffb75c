package docket

import (
	"github.com/docket/docket/internal/text/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// An Activity is what one write to a record means. Whatever tells anyone of a
// change, from telemetry to a webhook, starts from it.
type Activity struct {
	Kind ActivityKind `json:"kind"`
	// By is who acted. It is empty for the clock's doing, and for a Standing Order's.
	By string `json:"by,omitzero"`
	// At is nil for a few kinds of write in format 1, which did not keep their time.
	At     *affidavit.Instant `json:"at"`
	Reason string             `json:"reason,omitzero"`
	// Before and After are the entry's audience.
	Before []Reviewer `json:"before,omitzero"`
	After  []Reviewer `json:"after,omitzero"`
}

// An ActivityKind is one sort of thing that can happen to an entry.
type ActivityKind string

// The kinds of activity.
const (
	ActivityFiled         ActivityKind = "filed"          // filed, and pending
	ActivityFiledApproved ActivityKind = "filed-approved" // filed, and approved by a Standing Order
	ActivityVoted         ActivityKind = "voted"          // a MultiParty approval short of the quorum
	ActivityReferred      ActivityKind = "referred"
	ActivityEscalated     ActivityKind = "escalated"
	ActivityOffered       ActivityKind = "offered" // late edits to the entry that this one resubmits
	ActivityExpiring      ActivityKind = "expiring"
	ActivityApproved      ActivityKind = "approved"
	ActivityRejected      ActivityKind = "rejected"
	ActivityExpired       ActivityKind = "expired"
	ActivityWithdrawn     ActivityKind = "withdrawn"
	ActivityPreserved     ActivityKind = "preserved" // late edits were kept
	ActivitySuperseded    ActivityKind = "superseded"
	ActivityClaimed       ActivityKind = "claimed"
	ActivityExecuted      ActivityKind = "executed"
	ActivityFailed        ActivityKind = "failed"
	ActivityRevoked       ActivityKind = "revoked"
	ActivityErased        ActivityKind = "erased"   // the sweep erased the sensitive values
	ActivityObserved      ActivityKind = "observed" // filed only to be recorded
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
	a := Activity{Kind: ActivityKind(write.Change), After: r.audienceAfter(r.Writes[:i+1])}
	if i > 0 {
		a.Before = r.audienceAfter(earlier)
	}
	if write.At != (affidavit.Instant{}) {
		a.At = &write.At
	}
	switch nth := count(earlier, write.Change); write.Change {
	case ChangeFiled:
		if a.By, a.At = r.FiledBy, &r.FiledAt; r.Attestation != nil && r.Attestation.By.Kind == ByStandingOrder {
			a.Kind = ActivityFiledApproved
		} else if r.Observed != nil {
			a.Kind = ActivityObserved
		}
	case ChangeVoted:
		vote := &r.Approvals[nth]
		a.By, a.At, a.Reason = vote.Approver, &vote.At, orEmpty(vote.Reason)
	case ChangeReferred:
		a.By, a.Reason = r.Referrals[nth].By, r.Referrals[nth].Reason
	case ChangeOffered:
		a.By = r.Offered.By
	case ChangeWarned:
		a.Kind = ActivityExpiring
	case ChangeSettled:
		if a.Kind, a.At = ActivityKind(r.Status), r.DecidedAt; r.Decision != nil {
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
		a.Kind, a.By = ActivityKind(*r.Execution), r.ReportedBy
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
