package docket

import "slices"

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
