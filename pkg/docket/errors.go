package docket

import "fmt"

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

// Docket's own codes.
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

// A Refusal is a definite no, as opposed to a failure of a store or a port,
// after which the same call may be made again.
type Refusal struct {
	Code Code
	// Detail names the cause and is safe to show to the caller.
	Detail string
	// Record is the entry as it stands, when its state is the cause.
	Record *Record
	// Policy is the id of the policy that refused, if one did.
	Policy string
	// Pointer names an amended id, when the refusal is for want of that id's record.
	Pointer string
}

// Refuse returns a Refusal with a formatted detail.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return string(r.Code) + ": " + r.Detail }

// Unwrap returns the code.
func (r *Refusal) Unwrap() error { return r.Code }

func (r *Refusal) about(record *Record) *Refusal {
	r.Record = record
	return r
}
