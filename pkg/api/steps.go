package api

import "github.com/docket/docket/pkg/affidavit"

// A ReviewStatus is an entry's status as a person would put it. It is derived,
// never stored.
type ReviewStatus string

// The review statuses.
const (
	ReviewPending   ReviewStatus = "Pending"
	ReviewDeferred  ReviewStatus = "Deferred" // a pending Referral
	ReviewApproved  ReviewStatus = "Approved"
	ReviewAmended   ReviewStatus = "Amended" // approved with amendments
	ReviewRejected  ReviewStatus = "Rejected"
	ReviewExpired   ReviewStatus = "Expired"
	ReviewCancelled ReviewStatus = "Cancelled" // withdrawn
	ReviewObserved  ReviewStatus = "Observed"  // only recorded, and to the protocol withdrawn
)

// ReviewStatus derives the review status of e.
func (e *Entry) ReviewStatus() ReviewStatus {
	switch {
	case e.Status == Pending && e.Requirement.Kind == ReferralRequired:
		return ReviewDeferred
	case e.Status == Pending:
		return ReviewPending
	case e.Status == Approved && len(e.Amendments) > 0:
		return ReviewAmended
	case e.Status == Approved:
		return ReviewApproved
	case e.Status == Rejected:
		return ReviewRejected
	case e.Status == Withdrawn:
		return ReviewCancelled
	default:
		return ReviewExpired
	}
}

// An Outcome is what came of an entry, in the terms in which a team counts them.
type Outcome string

// The outcomes.
const (
	OutcomePending   Outcome = "pending"
	OutcomeUnseen    Outcome = "unseen"   // a Standing Order approved it
	OutcomeApproved  Outcome = "approved" // people approved it as it was filed
	OutcomeAmended   Outcome = "amended"
	OutcomeRejected  Outcome = "rejected"
	OutcomeExpired   Outcome = "expired"
	OutcomeWithdrawn Outcome = "withdrawn"
	OutcomeObserved  Outcome = "observed"
)

// A Step is one decision, withdrawal or hand-over in the history of an entry.
type Step struct {
	ReviewerID string            `json:"reviewerId"`
	Status     ReviewStatus      `json:"status"`
	ReviewedAt affidavit.Instant `json:"reviewedAt"`
	Comment    *string           `json:"comment"`
	// ReferredTo is set on a hand-over, whose Status is ReviewDeferred.
	ReferredTo *Reviewer `json:"referredTo,omitzero"`
}

// Steps returns the history of e, oldest first.
func (e *Entry) Steps() []Step {
	steps := make([]Step, 0, len(e.Approvals)+1)
	for _, approval := range e.Approvals {
		status := ReviewApproved
		if approval.Decision == Reject {
			status = ReviewRejected
		}
		steps = append(steps, Step{ReviewerID: approval.Approver, Status: status, ReviewedAt: approval.At, Comment: approval.Reason})
	}
	// The decision that folds a MultiParty entry is already its last approval.
	if d := e.Decision; d != nil && (e.Approvals == nil || d.Kind == Withdraw) {
		steps = append(steps, Step{ReviewerID: d.By, Status: e.ReviewStatus(), ReviewedAt: d.At, Comment: d.Reason})
	}
	return steps
}
