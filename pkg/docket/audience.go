package docket

// A Reviewer is one person or one group. The zero Reviewer names nobody.
type Reviewer struct {
	UserID string `json:"userId,omitzero"`
	Group  string `json:"group,omitzero"`
}

// String is a key for r that no other user or group shares.
func (r Reviewer) String() string {
	if r.UserID != "" {
		return "user:" + r.UserID
	}
	return "group:" + r.Group
}

// Audience returns those to whom r is addressed: its listed approvers, else
// its Reviewer, else its user. An entry that no person decides has none.
func (r *Record) Audience() []Reviewer {
	switch {
	case r.Blocked != nil || r.Requirement.Kind == StandingOrder:
		return nil
	case r.Requirement.Kind == MultiParty:
		audience := make([]Reviewer, len(r.Requirement.Approvers))
		for i, id := range r.Requirement.Approvers {
			audience[i] = Reviewer{UserID: id}
		}
		return audience
	case r.Reviewer != Reviewer{}:
		return []Reviewer{r.Reviewer}
	case r.UserID != "":
		return []Reviewer{{UserID: r.UserID}}
	default:
		return nil
	}
}
