package api

// A Code names a kind of refusal. It is an error itself, for use with errors.Is.
type Code string

func (c Code) Error() string { return string(c) }

// The protocol's codes.
const (
	ErrSubstanceRefused          Code = "substance-refused"
	ErrWireupInvalid             Code = "wireup-invalid"
	ErrCoverageRefused           Code = "coverage-refused"
	ErrRequirementNotImplemented Code = "requirement-not-implemented"
	ErrEntryNotFound             Code = "entry-not-found"
	ErrDecisionUnauthorized      Code = "decision-unauthorized"
	ErrDecisionNotPending        Code = "decision-not-pending"
	ErrDecisionExpired           Code = "decision-expired"
	ErrDecisionLostRace          Code = "decision-lost-race"
	ErrDecisionNotAmendable      Code = "decision-not-amendable"
	ErrApproverNotListed         Code = "approver-not-listed"
	ErrApproverAlreadyDecided    Code = "approver-already-decided"
	ErrExecutionAlreadyRecorded  Code = "execution-already-recorded"
)

// The codes that Docket's gate adds.
const (
	ErrInvalidRequest       Code = "invalid-request"
	ErrInvalidField         Code = "invalid-field"
	ErrUnknownTool          Code = "unknown-tool"
	ErrNoReviewer           Code = "no-reviewer"
	ErrAmendmentNeedsReview Code = "amendment-needs-review"
	ErrExecutionClaimed     Code = "execution-claimed"
	ErrApprovalStale        Code = "approval-stale"
	ErrPolicyDenied         Code = "policy-denied"
	ErrPolicyUndecided      Code = "policy-undecided"
	ErrTooLarge             Code = "too-large"
)

// The codes that only the service gives.
const (
	ErrUnauthenticated Code = "unauthenticated"
	ErrForbidden       Code = "forbidden"
	// ErrNotFound is for a route or a context. An entry has ErrEntryNotFound.
	ErrNotFound    Code = "not-found"
	ErrRateLimited Code = "rate-limited"
	// ErrUnavailable means that the request is safe to repeat.
	ErrUnavailable Code = "unavailable"
)
