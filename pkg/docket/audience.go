package docket

import (
	"cmp"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// Audience returns those to whom r is addressed: its listed approvers, else its
// Reviewer, else its user, and then whomever an escalation has added. An entry
// that no person decides has none.
func (r *Record) Audience() []Reviewer { return r.audienceAfter(r.Writes) }

// audienceAfter returns the audience as the first writes to r left it.
func (r *Record) audienceAfter(writes []Write) (audience []Reviewer) {
	reviewer := r.Reviewer
	if done := count(writes, ChangeReferred); done < len(r.Referrals) {
		reviewer = r.Referrals[done].From
	}
	switch {
	case r.Blocked != nil || r.Requirement.Kind == StandingOrder || r.Observed != nil:
		return nil
	case r.Requirement.Kind == MultiParty && !r.hasGroupQuorum():
		for _, id := range r.Requirement.Approvers {
			audience = append(audience, Reviewer{UserID: id})
		}
	case reviewer != Reviewer{}:
		audience = []Reviewer{reviewer}
	case r.UserID != "":
		audience = []Reviewer{{UserID: r.UserID}}
	}
	for _, escalation := range r.Escalations[:count(writes, ChangeEscalated)] {
		if !slices.Contains(audience, escalation.To) {
			audience = append(audience, escalation.To)
		}
	}
	return audience
}

const maxEscalations = 10

// An Escalation adds a reviewer to an entry that is still pending some time after its filing.
type Escalation struct {
	After time.Duration
	To    Reviewer
}

// plan keeps the escalations that come before the deadline, soonest first.
func (r *Record) plan(escalations []Escalation) {
	for _, e := range slices.SortedStableFunc(slices.Values(escalations), func(a, b Escalation) int { return cmp.Compare(a.After, b.After) }) {
		if at := r.FiledAt.Time().Add(e.After); at.Before(r.ExpiresAt.Time()) {
			r.Escalations = append(r.Escalations, api.PlannedEscalation{At: affidavit.At(at), To: e.To})
		}
	}
}

// nextEscalation returns when the first escalation that has not happened is due.
func (r *Record) nextEscalation() (due time.Time, planned bool) {
	if done := count(r.Writes, ChangeEscalated); r.Status == Pending && done < len(r.Escalations) {
		return r.Escalations[done].At.Time(), true
	}
	return time.Time{}, false
}
