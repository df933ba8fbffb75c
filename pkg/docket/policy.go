package docket

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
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
	// *Refusal as it is, and any other as ErrWireupInvalid.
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
	// TTL is the window for verdicts that set none. Zero means the gate's.
	TTL time.Duration
}

// A Subject is what a policy looks at.
type Subject struct {
	Caller
	ConversationID, Channel string
	ToolName, UserID        string
	Affidavit               *affidavit.Affidavit
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value
}

// A Verdict is a policy's answer.
type Verdict struct {
	Requirement Requirement
	// Reviewer overrides the caller's choice. A Referral that names nobody is filed blocked.
	Reviewer Reviewer
	TTL      time.Duration
	// Threshold is the highest risk score at which a Standing Order fires.
	Threshold *float64
	// Reason is shown on the card.
	Reason string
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
	case v.Reviewer != Reviewer{} && (kind == MultiParty || kind == StandingOrder):
		return fmt.Errorf("%s takes no reviewer", kind)
	case kind != MultiParty && (approvers != nil || required != 0):
		return fmt.Errorf("%s takes no approvers", kind)
	case kind != MultiParty:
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

func (r *Record) subject(by *Principal) Subject {
	return Subject{
		Caller:         Caller{TenantID: r.TenantID, Principal: by},
		ConversationID: r.ConversationID,
		Channel:        r.Channel,
		ToolName:       r.ToolName,
		UserID:         r.UserID,
		Affidavit:      r.Accepted(),
		Untouched:      r.Untouched,
	}
}

// A ruling is the winning verdict after the guards on Standing Orders.
type ruling struct {
	Verdict
	policy PolicyInfo
	score  *float64
	// held is set if a guard sent a Standing Order to a person.
	held *hold
}

func (g *Gate) rule(ctx context.Context, subject Subject) (*ruling, error) {
	for _, policy := range g.cfg.Policies {
		verdict, err := policy.Evaluate(ctx, subject)
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			return nil, refusal
		}
		if err != nil {
			return nil, g.policyFault(ctx, policy.Describe(), "evaluate", "the policy returned an error", err)
		}
		if verdict == nil {
			continue
		}
		r := &ruling{Verdict: *verdict, policy: policy.Describe()}
		if err := verdict.Validate(); err != nil {
			return nil, g.policyFault(ctx, r.policy, "verdict", err.Error(), err)
		}
		if r.Requirement.Kind == StandingOrder {
			if err := g.guardStandingOrder(ctx, r, subject); err != nil {
				return nil, g.policyFault(ctx, r.policy, "threshold", "the risk could not be scored", err)
			}
		}
		return r, nil
	}
	return &ruling{Verdict: Verdict{Requirement: Requirement{Kind: ReviewerConfirmation}}}, nil
}

// policyFault keeps cause out of the event, since a host's error may quote a value.
func (g *Gate) policyFault(ctx context.Context, policy PolicyInfo, option, reason string, cause error) error {
	if err := ctx.Err(); err != nil {
		return err // The policy is not at fault, and the call can be made again.
	}
	g.emit(ctx, EventPolicyInvalid, append(policyAttrs(policy), slog.String("option", option), slog.String("reason", reason))...)
	return Refuse(ErrWireupInvalid, "policy %q: %v", policy.ID, cause)
}

// applyTo writes the ruling on r. The caller's choice of reviewer counts only
// where the policy leaves the choice open.
func (ru *ruling) applyTo(r *Record) {
	r.Requirement, r.Reviewer = ru.Requirement, ru.Reviewer
	if ru.policy.ID != "" {
		r.Policy = &PolicyRef{ID: ru.policy.ID, Version: ru.policy.Version}
	}
	if ru.Reason != "" {
		r.Warnings = append(slices.Clip(r.Warnings), ru.Reason)
	}
	if ru.held != nil {
		r.Warnings = append(slices.Clip(r.Warnings), ru.held.warning)
	}
	switch nobody := (ru.Reviewer == Reviewer{}); {
	case r.Requirement.Kind == MultiParty:
		r.Approvals = []Approval{}
	case r.Requirement.Kind == ReferralRequired && nobody:
		r.Blocked = &Blocked{Code: ErrRequirementNotImplemented, Level: ReferralRequired}
	case r.Requirement.Kind == ReviewerConfirmation && nobody:
		r.Reviewer.UserID = r.Delegate
	}
}
