package docket

import (
	"slices"

	"github.com/docket/docket/pkg/api"
)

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
