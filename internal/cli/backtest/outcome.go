package backtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// An Outcome is what a filing came to, or would have.
type Outcome struct {
	Kind   Kind   `json:"kind"`
	Policy string `json:"policy,omitzero"`
	// Reviewers says who decides, if a person does.
	Reviewers string `json:"reviewers,omitzero"`
	// Why is a refusal's detail, or what held a Standing Order back.
	Why string `json:"why,omitzero"`
}

// A Kind is a sort of Outcome.
type Kind string

// The kinds.
const (
	Approved Kind = "approved" // by a Standing Order
	Reviewed Kind = "reviewed"
	Denied   Kind = "denied"
	Refused  Kind = "refused"  // for another reason, such as an unknown tool
	Unneeded Kind = "unneeded" // it resubmits an entry that would not have waited
	Unknown  Kind = "unknown"  // it is too old to tell what trusting a tool would have changed
)

func refused(refusal *docket.Refusal) Outcome {
	if refusal.Code == docket.ErrPolicyDenied {
		return Outcome{Kind: Denied, Why: refusal.Detail}
	}
	return Outcome{Kind: Refused, Why: refusal.Detail}
}

func ruled(r *docket.Record) Outcome {
	outcome := outcomeOf(r.Requirement, r.Policy, r.Audience())
	if r.Hold != nil {
		outcome.Why = r.Hold.String()
	}
	return outcome
}

// past returns where an entry went when it was filed, before any hand-over or escalation.
func past(l *exportfile.Line) Outcome {
	if seen := l.Observed; seen != nil {
		kinds := map[api.ObservedOutcome]Kind{api.WouldApprove: Approved, api.WouldReview: Reviewed, api.WouldDeny: Denied, api.WouldRefuse: Refused}
		return Outcome{Kind: kinds[seen.Outcome], Policy: seen.Policy}
	}
	if len(l.History) > 0 {
		return outcomeOf(l.Entry.Requirement, l.Policy, l.History[0].After)
	}
	r := l.AsFiled()
	if l.ReviewerUserID != nil {
		r.Reviewer.UserID = *l.ReviewerUserID
	} else if l.ReviewerGroup != nil {
		r.Reviewer.Group = *l.ReviewerGroup
	}
	return outcomeOf(r.Requirement, l.Policy, r.Audience())
}

func outcomeOf(requirement docket.Requirement, policy *api.PolicyRef, audience []docket.Reviewer) Outcome {
	outcome := Outcome{Kind: Reviewed}
	if policy != nil {
		outcome.Policy = policy.ID
	}
	var names []string
	for _, to := range audience {
		names = append(names, strings.Replace(strings.TrimPrefix(to.String(), "user:"), "group:", "the group ", 1))
	}
	slices.Sort(names)
	switch outcome.Reviewers = strings.Join(names, ", "); {
	case requirement.Kind == docket.StandingOrder:
		outcome.Kind = Approved
	case requirement.Kind == docket.MultiParty && names != nil:
		outcome.Reviewers = fmt.Sprint(requirement.Required, " of ", outcome.Reviewers)
	case names == nil:
		outcome.Reviewers = "nobody"
	}
	return outcome
}

func (o Outcome) String() string {
	switch o.Kind {
	case Approved:
		return "approved by " + o.Policy
	case Reviewed:
		return "sent to " + cmp.Or(o.Reviewers, "a person")
	case Unneeded:
		return "not resubmitted"
	default:
		return string(o.Kind)
	}
}
