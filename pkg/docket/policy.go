package docket

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
)

// MaxApprovers is how many people a MultiParty requirement may list.
const MaxApprovers = 20

// A Policy says what it takes to approve a proposal. It sees one at a time.
type Policy interface {
	Describe() PolicyInfo
	// Evaluate returns nil to pass to the next policy. An error refuses the act: a
	// *Refusal as it is, such as one of ErrPolicyDenied, and any other as ErrWireupInvalid.
	Evaluate(context.Context, Subject) (*Verdict, error)
}

// PolicyInfo is what a policy declares about itself.
type PolicyInfo struct {
	ID, Version string
	// Inputs are the sources that the policy relies on. A Standing Order does
	// not fire on one above Conversation that has no binding.
	Inputs []affidavit.Source
	// UsesThreshold must be set if any of its verdicts has a Threshold.
	UsesThreshold bool
	// Lists, if set, reports whether the policy names a person among its approvers today.
	// Someone who has been taken off the list can no longer vote on the entries that it routed.
	Lists func(*Principal) bool
	// TTL is the window for verdicts that set none. Zero means the gate's.
	TTL time.Duration
}

// A Verdict is a policy's answer.
type Verdict struct {
	Requirement Requirement
	// Reviewer overrides the caller's choice. A Referral that names nobody is filed blocked.
	// For MultiParty it may be a group, in place of Approvers.
	Reviewer Reviewer
	TTL      time.Duration
	// Threshold is the highest risk score at which a Standing Order fires.
	Threshold *float64
	// Reason is shown on the card.
	Reason string
	// RequireReason makes whoever decides say why.
	RequireReason bool
	Escalations   []Escalation
	// DecideIn names the chat services, such as "slack", that may show the values and take the decision.
	DecideIn []string

	// Undecided means that the policy could not tell whether it matches. A Standing
	// Order then does not. Any other verdict wins only if it asks for at least as
	// much as whichever would win without it.
	Undecided bool
	// Condition is set if a Standing Order rests on a condition. Without one, it says that every call is fine.
	Condition Condition
}

// Validate says why the gate would refuse v, or returns nil.
func (v *Verdict) Validate() error {
	kind, approvers, required := v.Requirement.Kind, v.Requirement.Approvers, v.Requirement.Required
	switch {
	case !slices.Contains([]RequirementKind{StandingOrder, ReviewerConfirmation, ReferralRequired, MultiParty}, kind):
		return fmt.Errorf("the requirement %q is not StandingOrder, ReviewerConfirmation, ReferralRequired or MultiParty", kind)
	case !validWindow(v.TTL):
		return errors.New("the window is under a millisecond")
	case v.Reviewer.UserID != "" && v.Reviewer.Group != "":
		return errors.New("the reviewer is a user or a group, not both")
	case v.Reviewer.Group != "" && kind == MultiParty && approvers != nil:
		return errors.New("MultiParty takes approvers or a group, not both")
	case v.Reviewer.UserID != "" && kind == MultiParty, v.Reviewer != Reviewer{} && kind == StandingOrder:
		return fmt.Errorf("%s takes no reviewer", kind)
	case kind != MultiParty && (approvers != nil || required != 0):
		return fmt.Errorf("%s takes no approvers", kind)
	case kind != MultiParty || len(v.Escalations) > 0:
		return v.validateEscalations()
	case v.Reviewer.Group != "" && (required < 1 || required > MaxApprovers):
		return fmt.Errorf("MultiParty needs required to be from 1 to %d, not %d", MaxApprovers, required)
	case v.Reviewer.Group != "":
		return nil
	case len(approvers) < 2 || len(approvers) > MaxApprovers:
		return fmt.Errorf("MultiParty needs 2 to %d approvers, not %d", MaxApprovers, len(approvers))
	case slices.Contains(approvers, "") || len(slices.Compact(slices.Sorted(slices.Values(approvers)))) < len(approvers):
		return errors.New("MultiParty needs approvers that are named and distinct")
	case required < 1 || required > len(approvers):
		return fmt.Errorf("MultiParty needs required to be from 1 to %d, not %d", len(approvers), required)
	default:
		return nil
	}
}

func (v *Verdict) validateEscalations() error {
	if kind := v.Requirement.Kind; len(v.Escalations) > 0 && (kind == MultiParty || kind == StandingOrder) {
		return fmt.Errorf("%s takes no escalation", kind)
	}
	if len(v.Escalations) > maxEscalations {
		return fmt.Errorf("a policy escalates at most %d times", maxEscalations)
	}
	for _, e := range v.Escalations {
		if e.After <= 0 || (e.To.UserID == "") == (e.To.Group == "") {
			return errors.New("an escalation needs a delay, and either a user or a group")
		}
	}
	return nil
}
