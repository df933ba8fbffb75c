package docket

import "slices"

// hardest returns the first ruling that asks for at least as much as every other.
// If there is none, any choice could be the easy way round another policy.
func hardest(candidates []*ruling) (*ruling, error) {
	i := slices.IndexFunc(candidates, func(ru *ruling) bool {
		return !slices.ContainsFunc(candidates, func(other *ruling) bool { return !ru.satisfies(&other.Verdict) })
	})
	if i < 0 {
		rival := slices.IndexFunc(candidates, func(other *ruling) bool { return !candidates[0].satisfies(&other.Verdict) })
		return nil, Refuse(ErrPolicyUndecided,
			"the condition of policy %q could not be decided, and it and policy %q need different reviewers; give every value that they read, with no more digits than it needs",
			candidates[0].policy.ID, candidates[rival].policy.ID)
	}
	winner := candidates[i]
	for _, other := range candidates {
		winner.RequireReason = winner.RequireReason || other.RequireReason
		if other != winner && !other.isOpen() {
			// The other policy would not have added these reviewers, or let them decide in chat.
			winner.Escalations, winner.DecideIn, winner.contested = nil, nil, true
		}
	}
	return winner, nil
}

// satisfies reports whether an approval under v would do for other as well.
func (v *Verdict) satisfies(other *Verdict) bool {
	mine, theirs := v.Requirement, other.Requirement
	switch {
	case theirs.Kind == StandingOrder || v.isBlocked():
		return true
	case other.isOpen() || other.isBlocked():
		return other.isOpen() && mine.Kind != StandingOrder
	case mine.Kind == MultiParty && theirs.Kind == MultiParty && v.Reviewer != other.Reviewer:
		return false // Nobody knows in advance who is in a group.
	case mine.Kind == MultiParty && theirs.Kind == MultiParty:
		outsiders := slices.DeleteFunc(slices.Clone(mine.Approvers), func(id string) bool { return slices.Contains(theirs.Approvers, id) })
		return mine.Required-len(outsiders) >= theirs.Required
	case mine.Kind == MultiParty:
		return mine.Required > 1 // Several people outrank any one.
	default:
		return v.Reviewer == other.Reviewer && (mine.Kind == theirs.Kind || mine.Kind == ReferralRequired && theirs.Kind == ReviewerConfirmation)
	}
}

// isOpen reports whether v leaves the choice of reviewer to the caller, or needs none.
func (v *Verdict) isOpen() bool {
	return v.Requirement.Kind == StandingOrder || v.Requirement.Kind == ReviewerConfirmation && v.Reviewer == Reviewer{}
}

func (v *Verdict) isBlocked() bool {
	return v.Requirement.Kind == ReferralRequired && v.Reviewer == Reviewer{}
}
