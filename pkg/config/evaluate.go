package config

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
)

// A policy gives one verdict to the proposals that it matches.
type policy struct {
	info    docket.PolicyInfo
	verdict docket.Verdict
	// tools is nil for every tool, and when is nil for every proposal.
	tools []string
	when  *condition.Condition
	// next is the one after it in the file.
	next *policy
}

func (p *policy) Describe() docket.PolicyInfo { return p.info }

// Evaluate errs toward review when the condition cannot be decided: a Standing
// Order does not match, and any other policy does, unless that would hide a stricter one.
func (p *policy) Evaluate(_ context.Context, subject docket.Subject) (*docket.Verdict, error) {
	outcome := p.decide(&subject)
	if outcome == condition.Fails ||
		outcome == condition.Undecided && (p.verdict.Requirement.Kind == docket.StandingOrder || p.wouldHideStricter(&subject)) {
		return nil, nil
	}
	verdict := p.verdict
	verdict.Requirement.Approvers = slices.Clone(verdict.Requirement.Approvers)
	if outcome == condition.Undecided {
		verdict.Reason = strings.TrimSpace(fmt.Sprintf("Policy %s applies because its condition could not be decided. %s", p.info.ID, verdict.Reason))
	}
	return &verdict, nil
}

func (p *policy) decide(subject *docket.Subject) condition.Outcome {
	switch {
	case p.tools != nil && !slices.Contains(p.tools, subject.ToolName):
		return condition.Fails
	case p.when == nil:
		return condition.Holds
	default:
		return p.when.Decide(subject)
	}
}

// wouldHideStricter reports whether a policy that demands more could win if p
// did not match. Without this, leaving a field out would be a way round it.
func (p *policy) wouldHideStricter(subject *docket.Subject) bool {
	for later := p.next; later != nil; later = later.next {
		outcome := later.decide(subject)
		if outcome != condition.Fails && stricter(later.verdict.Requirement, p.verdict.Requirement) {
			return true
		}
		if outcome == condition.Holds {
			break
		}
	}
	return false
}

var byStrictness = []docket.RequirementKind{docket.StandingOrder, docket.ReviewerConfirmation, docket.ReferralRequired, docket.MultiParty}

func stricter(a, b docket.Requirement) bool {
	return cmp.Or(slices.Index(byStrictness, a.Kind)-slices.Index(byStrictness, b.Kind), a.Required-b.Required) > 0
}

// knownTools stands before the file's policies. A tool takes its policies with
// it when it leaves the config, so nothing could judge new values for its entries.
type knownTools struct{ config *Config }

func (knownTools) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: "known-tools", Version: "1"}
}

func (k knownTools) Evaluate(_ context.Context, subject docket.Subject) (*docket.Verdict, error) {
	if k.config.Tool(subject.ToolName) != nil {
		return nil, nil
	}
	return nil, docket.Refuse(docket.ErrUnknownTool,
		"the tool %q has left the config: its entries can be approved or rejected as they stand, but not amended or resubmitted", subject.ToolName)
}
