package docket

import "github.com/docket/docket/pkg/api"

// These types pass between a host and the gate, and also travel over the API.
// They are declared and documented in package api, so that a client need not link the gate.
//
//nolint:revive // Each is documented where it is declared.
type (
	Entry           = api.Entry
	Status          = api.Status
	Execution       = api.Execution
	Requirement     = api.Requirement
	RequirementKind = api.RequirementKind
	DecisionKind    = api.DecisionKind
	Reviewer        = api.Reviewer
	Relay           = api.Relay
	FieldSpec       = api.FieldSpec
	FieldKind       = api.FieldKind
	Evidence        = api.Evidence
	Draft           = api.Draft
	Card            = api.Card
	Activity        = api.Activity
	Code            = api.Code
)

// The statuses, the outcomes of a write, the requirements, the decisions and the kinds of field.
const (
	Pending   = api.Pending
	Approved  = api.Approved
	Rejected  = api.Rejected
	Expired   = api.Expired
	Withdrawn = api.Withdrawn

	Unexecuted = api.Unexecuted
	Executed   = api.Executed
	Failed     = api.Failed

	StandingOrder        = api.StandingOrder
	ReviewerConfirmation = api.ReviewerConfirmation
	ReferralRequired     = api.ReferralRequired
	MultiParty           = api.MultiParty

	Approve  = api.Approve
	Reject   = api.Reject
	Withdraw = api.Withdraw

	KindText    = api.KindText
	KindNumber  = api.KindNumber
	KindDate    = api.KindDate
	KindEnum    = api.KindEnum
	KindBoolean = api.KindBoolean
	KindMoney   = api.KindMoney
	KindJSON    = api.KindJSON
)

// The codes with which the gate refuses.
const (
	ErrSubstanceRefused          = api.ErrSubstanceRefused
	ErrWireupInvalid             = api.ErrWireupInvalid
	ErrCoverageRefused           = api.ErrCoverageRefused
	ErrRequirementNotImplemented = api.ErrRequirementNotImplemented
	ErrEntryNotFound             = api.ErrEntryNotFound
	ErrDecisionUnauthorized      = api.ErrDecisionUnauthorized
	ErrDecisionNotPending        = api.ErrDecisionNotPending
	ErrDecisionExpired           = api.ErrDecisionExpired
	ErrDecisionLostRace          = api.ErrDecisionLostRace
	ErrDecisionNotAmendable      = api.ErrDecisionNotAmendable
	ErrApproverNotListed         = api.ErrApproverNotListed
	ErrApproverAlreadyDecided    = api.ErrApproverAlreadyDecided
	ErrExecutionAlreadyRecorded  = api.ErrExecutionAlreadyRecorded
	ErrInvalidRequest            = api.ErrInvalidRequest
	ErrInvalidField              = api.ErrInvalidField
	ErrUnknownTool               = api.ErrUnknownTool
	ErrNoReviewer                = api.ErrNoReviewer
	ErrAmendmentNeedsReview      = api.ErrAmendmentNeedsReview
	ErrExecutionClaimed          = api.ErrExecutionClaimed
	ErrApprovalStale             = api.ErrApprovalStale
	ErrPolicyDenied              = api.ErrPolicyDenied
	ErrPolicyUndecided           = api.ErrPolicyUndecided
	ErrTooLarge                  = api.ErrTooLarge
)
