package api

// A PolicyRef names the policy that matched.
type PolicyRef struct {
	ID      string `json:"id"`
	Version string `json:"version"`
}

// An Observation is what would have happened to a call that was only recorded.
type Observation struct {
	Outcome ObservedOutcome `json:"outcome"`
	// Policy is the id of the policy that would have decided, if any.
	Policy string `json:"policy,omitzero"`
	Reason string `json:"reason,omitzero"`
}

// An ObservedOutcome is one way in which a filing can end.
type ObservedOutcome string

// The outcomes.
const (
	WouldApprove ObservedOutcome = "approved"
	WouldReview  ObservedOutcome = "review"
	WouldDeny    ObservedOutcome = "denied"
	WouldRefuse  ObservedOutcome = "refused" // the call does not fit its tool
)
