package docket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/api"
)

// A ruling is the verdict that a policy gave, after the checks on Standing Orders.
type ruling struct {
	Verdict
	policy PolicyInfo
	score  *float64
	// contested means that another policy, which names its own reviewer, might have matched instead.
	contested bool
	// degraded is set if a guard of the Affiant protocol, such as an empty required field, sent a Standing Order to a person.
	degraded *degradation
	// hold is set if one of Docket's own checks, such as a doubt or a full budget, did. The order may be an earlier policy.
	hold *api.Hold
	// order is the Standing Order that was degraded or held back.
	order PolicyInfo
	// overflows has a Hold for each earlier policy that was skipped for a full budget and is no Standing Order.
	overflows []api.Hold
}

// A hearing is one pass of a record through the policies: at filing, or after an amendment.
type hearing struct {
	r       *Record
	subject Subject
	// spending is nil after an amendment. Orders with budgets are then skipped.
	spending *spending
}

// rule asks the policies in order, up to the first that surely matches. A policy whose condition could
// not be decided stays a candidate too, and the candidate that asks the most wins.
func (g *Gate) rule(ctx context.Context, h hearing) (*ruling, error) {
	var candidates []*ruling
	var overflows []api.Hold
	last := &ruling{Verdict: Verdict{Requirement: Requirement{Kind: ReviewerConfirmation}}}
	// stopped says which Standing Order was held back, if any, and why. After that, or a full budget, no later order may approve instead.
	var stopped ruling
	for _, policy := range g.cfg.Policies {
		ru, err := g.ask(ctx, policy, h)
		if err != nil {
			return nil, err
		}
		if ru == nil {
			continue
		}
		_, budgeted := policy.(Budgeted)
		surelyMatches := !ru.Undecided
		if ru.Requirement.Kind == StandingOrder {
			if stopped.order.ID != "" || overflows != nil || ru.Undecided || h.spending.uncountable(ru.policy.ID) != nil {
				continue
			}
			passOn, err := g.guard(ctx, ru, h, budgeted, len(candidates) == 0)
			if err != nil {
				return nil, err
			}
			if stopped = *ru; passOn {
				last = ru
				continue
			}
		} else if full := h.overflowOf(ru.policy.ID); full != nil {
			overflows = append(overflows, *full)
			continue
		} else if budgeted && len(candidates) > 0 {
			// If an earlier policy wins, this one's budget is never tried. It might be full, so the later policies stay in the running.
			surelyMatches = false
		}
		if surelyMatches {
			last = ru
			break
		}
		candidates = append(candidates, ru)
	}
	winner, err := hardest(append(candidates, last))
	if err == nil {
		winner.degraded, winner.hold, winner.order, winner.overflows = stopped.degraded, stopped.hold, stopped.order, overflows
	}
	return winner, err
}

// overflowOf is for a policy that is no Standing Order. It returns why its budgets cannot take the record, or nil if they can.
func (h hearing) overflowOf(policy string) *api.Hold {
	if h.spending != nil {
		return cmp.Or(h.spending.refused[policy], h.spending.uncountable(policy))
	}
	// An entry that overflowed when it was filed stays with the reviewers that it went on to.
	if i := slices.IndexFunc(h.r.Overflows, func(full api.Hold) bool { return full.Policy == policy }); i >= 0 {
		return &h.r.Overflows[i]
	}
	return nil
}

// guard turns a Standing Order that must not approve into a plain confirmation. passOn means that
// the later policies are tried first. sure means that no earlier policy might have matched.
func (g *Gate) guard(ctx context.Context, order *ruling, h hearing, budgeted, sure bool) (passOn bool, err error) {
	if order.hold, err = g.holdBack(ctx, order, h.r, h.subject.Trace); err != nil {
		return false, err
	}
	if order.hold == nil && h.spending != nil {
		order.hold = h.spending.refused[order.policy.ID]
	}
	if order.hold == nil {
		if order.degraded, err = g.degrade(ctx, order, h.subject); err != nil {
			return false, g.policyFault(ctx, order.policy, "threshold", "the risk could not be scored", err)
		}
	}
	// An order with budgets must not decide an entry that will not be charged to them, since it could then do so without limit.
	passOn = order.hold != nil || budgeted && (order.degraded != nil || h.spending == nil || !sure)
	if passOn || order.degraded != nil {
		order.Requirement, order.order = Requirement{Kind: ReviewerConfirmation}, order.policy
	}
	return passOn, nil
}

// ask returns nil if the policy does not match.
func (g *Gate) ask(ctx context.Context, policy Policy, h hearing) (*ruling, error) {
	verdict, err := policy.Evaluate(ctx, h.subject)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		if refusal.Code == ErrPolicyDenied && h.r.Observed == nil {
			g.emit(ctx, EventPolicyDenied, append(policyAttrs(policy.Describe()), proposalAttrs(h.r)...)...)
		}
		return nil, &Refusal{Code: refusal.Code, Detail: refusal.Detail, Pointer: refusal.Pointer, Policy: policy.Describe().ID}
	}
	if err != nil {
		return nil, g.policyFault(ctx, policy.Describe(), "evaluate", "the policy returned an error", err)
	}
	// If the context ended, the policy may have given up early, so its answer cannot be trusted.
	if verdict == nil || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	ru := &ruling{Verdict: *verdict, policy: policy.Describe()}
	if err = verdict.Validate(); err != nil {
		return nil, g.policyFault(ctx, ru.policy, "verdict", err.Error(), err)
	}
	return ru, nil
}

// checkNotDenied tries today's policies on r, without budgets or holds, and refuses it if the one that matches denies it.
func (g *Gate) checkNotDenied(ctx context.Context, r *Record, by *Principal) error {
	if len(g.cfg.Policies) == 0 {
		return nil
	}
	h := hearing{r: r, subject: g.laterSubject(r, by)}
	for _, policy := range g.cfg.Policies {
		switch ru, err := g.ask(ctx, policy, h); {
		case errors.Is(err, ErrUnknownTool): // A tool that has left the config does not deny its pending entries.
		case err != nil || ru != nil && !ru.Undecided:
			return err
		}
	}
	return nil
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
	r.Requirement, r.Reviewer, r.ReviewerNamed = ru.Requirement, ru.Reviewer, ru.Reviewer != Reviewer{}
	r.RequireReason, r.Hold, r.Overflows, r.DecideIn = ru.RequireReason, ru.hold, ru.overflows, ru.DecideIn
	if ru.policy.ID != "" {
		r.Policy = &api.PolicyRef{ID: ru.policy.ID, Version: ru.policy.Version}
	}
	if reason := ru.Reason; ru.Undecided {
		r.warn(strings.TrimSpace(fmt.Sprintf("Policy %s applies because its condition could not be decided. %s", ru.policy.ID, reason)))
	} else if reason != "" {
		r.warn(reason)
	}
	if ru.degraded != nil {
		r.warn(ru.degraded.warning)
	}
	if ru.hold != nil {
		r.warn(ru.hold.String()) // CardWarnings counts on this being the last.
	}
	switch {
	case r.Requirement.Kind == MultiParty:
		if r.Approvals = []api.Approval{}; r.hasGroupQuorum() {
			r.Requirement.Approvers = seats(r.Requirement.Required)
		}
	case r.Requirement.Kind == ReferralRequired && !r.ReviewerNamed:
		r.Blocked = &api.Blocked{Code: ErrRequirementNotImplemented, Level: ReferralRequired}
	case r.Requirement.Kind == ReviewerConfirmation && !r.ReviewerNamed:
		r.Reviewer.UserID = r.Delegate
	}
}

func (r *Record) warn(warning string) { r.Warnings = append(slices.Clip(r.Warnings), warning) }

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

// isBlocked reports whether nobody could approve under v, which makes it the strictest verdict of all.
func (v *Verdict) isBlocked() bool {
	return v.Requirement.Kind == ReferralRequired && v.Reviewer == Reviewer{}
}
