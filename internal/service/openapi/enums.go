package openapi

import (
	"reflect"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// enums lists constants, which reflection cannot see. A test holds it equal to the source.
var enums = byType(
	affidavit.Create, affidavit.Update,
	affidavit.KindText, affidavit.KindNumber, affidavit.KindDate, affidavit.KindEnum,
	affidavit.UserStated, affidavit.External, affidavit.Computed, affidavit.Conversation, affidavit.Inferred, affidavit.Default, affidavit.Empty,
	affidavit.KindUtteranceSpan, affidavit.KindReviewerAct, affidavit.KindFormInput, affidavit.KindExternalRef, affidavit.KindComputationRef,

	docket.Pending, docket.Approved, docket.Rejected, docket.Expired, docket.Withdrawn,
	api.ReviewPending, api.ReviewDeferred, api.ReviewApproved, api.ReviewAmended,
	api.ReviewRejected, api.ReviewExpired, api.ReviewCancelled, api.ReviewObserved,
	api.OutcomePending, api.OutcomeUnseen, api.OutcomeApproved, api.OutcomeAmended,
	api.OutcomeRejected, api.OutcomeExpired, api.OutcomeWithdrawn, api.OutcomeObserved,
	api.WouldApprove, api.WouldReview, api.WouldDeny, api.WouldRefuse,
	docket.Unexecuted, docket.Executed, docket.Failed,
	docket.StandingOrder, docket.ReviewerConfirmation, docket.ReferralRequired, docket.MultiParty,
	docket.Approve, docket.Reject, docket.Withdraw,
	api.ByMember, api.ByMemberViaRelay, api.ByStandingOrder, api.ByMultiParty,
	api.NoticeExpiring, api.NoticeExpired, api.NoticeTransition,
	api.NoExecute, api.ProviderExecuted, api.HostedMCP,
	docket.KindText, docket.KindNumber, docket.KindDate, docket.KindEnum, docket.KindBoolean, docket.KindMoney, docket.KindJSON,

	docket.ErrSubstanceRefused, docket.ErrWireupInvalid, docket.ErrCoverageRefused, docket.ErrRequirementNotImplemented,
	docket.ErrEntryNotFound, docket.ErrDecisionUnauthorized, docket.ErrDecisionNotPending, docket.ErrDecisionExpired,
	docket.ErrDecisionLostRace, docket.ErrDecisionNotAmendable, docket.ErrApproverNotListed, docket.ErrApproverAlreadyDecided,
	docket.ErrExecutionAlreadyRecorded, docket.ErrInvalidRequest, docket.ErrInvalidField, docket.ErrUnknownTool, docket.ErrNoReviewer,
	docket.ErrAmendmentNeedsReview, docket.ErrExecutionClaimed, docket.ErrApprovalStale, docket.ErrTooLarge, docket.ErrPolicyDenied, docket.ErrPolicyUndecided,
	api.ErrUnauthenticated, api.ErrForbidden, api.ErrNotFound, api.ErrUnavailable, api.ErrRateLimited,

	api.RoleAgent, api.RoleEvidence, api.RoleReviewer, api.RoleRelay, api.RoleAdmin,
	api.FrameCard, api.FrameNotice, api.FrameSynced, api.FrameResult, api.FrameError, api.FramePong, api.FrameRerouted, api.FrameWatching,
	api.ConcernUnchanged, api.ConcernDefault, api.ConcernTraced, api.ConcernUntraced, api.ConcernChoice, api.ConcernModel,
	api.ConcernClears, api.ConcernUntrusted, api.ConcernMissing, api.ConcernDoubt, api.FormLeaf, api.FormGroup, api.FormList,
	api.ChangeWritten, api.ChangeOverwrites, api.ChangeSame, api.ChangeChanged, api.ChangeAdded, api.ChangeRemoved,
	api.ActionSync, api.ActionDecide, api.ActionPing, api.ActionWatch,
	api.WebhookPending, api.WebhookExpiring, api.WebhookApproved, api.WebhookRejected,
	api.WebhookExpired, api.WebhookWithdrawn, api.WebhookExecuted, api.WebhookFailed, api.WebhookReferred, api.WebhookEscalated,

	trace.RoleUser, trace.RoleAssistant, trace.RoleTool, trace.RoleSystem,
	trace.Reviewer, trace.Person, trace.System, trace.Untrusted, trace.Model,
	trace.Lookalike, trace.Conflict, trace.Negated, trace.Ambiguous, trace.UntrustedPart,
	trace.Changed, trace.OtherRole, trace.Mismatch, trace.Unread, trace.Raised,

	api.ActivityFiled, api.ActivityFiledApproved, api.ActivityVoted, api.ActivityReferred, api.ActivityEscalated,
	api.ActivityOffered, api.ActivityExpiring, api.ActivityApproved, api.ActivityRejected, api.ActivityExpired,
	api.ActivityWithdrawn, api.ActivityPreserved, api.ActivitySuperseded, api.ActivityClaimed, api.ActivityExecuted, api.ActivityFailed,
	api.ActivityRevoked, api.ActivityErased, api.ActivityObserved,
	api.HeldForDoubt, api.HeldForUntrusted, api.HeldForClearing, api.HeldForRevision, api.HeldForRejection,
	api.HeldForConcern, api.HeldForRepeat, api.HeldForUndeclared, api.HeldForNegative, api.HeldForModel,
	api.HeldForBudget, api.HeldForBusyBudget,

	tool.Create, tool.Update, tool.Delete,
)

func byType(constants ...any) map[reflect.Type][]any {
	grouped := map[reflect.Type][]any{}
	for _, constant := range constants {
		t := reflect.TypeOf(constant)
		grouped[t] = append(grouped[t], constant)
	}
	return grouped
}
