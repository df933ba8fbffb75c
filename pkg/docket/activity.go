package docket

import (
	"slices"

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

// ReviewStatus derives the review status of r.
func (r *Record) ReviewStatus() api.ReviewStatus {
	if r.Observed != nil {
		return api.ReviewObserved
	}
	return r.Entry.ReviewStatus()
}

// Outcome derives the outcome of r.
func (r *Record) Outcome() api.Outcome {
	switch {
	case r.Observed != nil:
		return api.OutcomeObserved
	case r.Status == Approved && r.Requirement.Kind == StandingOrder:
		return api.OutcomeUnseen
	case r.Status == Approved && len(r.Amendments) > 0:
		return api.OutcomeAmended
	default:
		return api.Outcome(r.Status)
	}
}

// Steps returns the hand-overs of r, and then the steps of its entry.
func (r *Record) Steps() []api.Step {
	if r.Observed != nil {
		return []api.Step{}
	}
	steps := r.Entry.Steps()
	for i, referral := range r.Referrals {
		steps = slices.Insert(steps, i, api.Step{ReviewerID: referral.By, Status: api.ReviewDeferred, ReviewedAt: referral.At, Comment: &referral.Reason, ReferredTo: &referral.To})
	}
	return steps
}

// notices has an element for every kind of activity, which is empty if the protocol has no word for it.
var notices = map[api.ActivityKind]api.NotificationKind{
	api.ActivityExpiring: api.NoticeExpiring, api.ActivityExpired: api.NoticeExpired,
	api.ActivityVoted: api.NoticeTransition, api.ActivityApproved: api.NoticeTransition, api.ActivityRejected: api.NoticeTransition,
	api.ActivityWithdrawn: api.NoticeTransition, api.ActivityExecuted: api.NoticeTransition, api.ActivityFailed: api.NoticeTransition,
	api.ActivityRevoked: api.NoticeTransition, api.ActivityErased: "", api.ActivityObserved: "",
	api.ActivityFiled: "", api.ActivityFiledApproved: "", api.ActivityReferred: "", api.ActivityEscalated: "", api.ActivityOffered: "",
	api.ActivityPreserved: "", api.ActivitySuperseded: "", api.ActivityClaimed: "",
}

// Notification describes the last write to r, or is nil if reviewers need not hear of it.
func (r *Record) Notification() *api.Notification {
	n := &api.Notification{ProtocolVersion: r.ProtocolVersion, Kind: notices[r.LastActivity().Kind], DocketID: r.EntryID}
	switch n.Kind {
	case "":
		return nil
	case api.NoticeExpiring:
		n.ExpiresAt = new(r.ExpiresAt)
	case api.NoticeTransition:
		n.From, n.To, n.Execution = r.cameFrom(), r.Status, r.Execution
	}
	return n
}

// cameFrom returns the status before the last transition, of which a report is one.
func (r *Record) cameFrom() Status {
	if r.Status == Approved && !r.AwaitsExecution() {
		return Approved
	}
	return Pending
}
