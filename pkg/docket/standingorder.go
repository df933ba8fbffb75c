package docket

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
)

// A hold is why a Standing Order went to a person after all. The rulebook pins
// the rule numbers and a few words of each warning.
type hold struct {
	reason, warning string
	attrs           []slog.Attr
}

// guardStandingOrder runs the three guards in the protocol's order.
func (g *Gate) guardStandingOrder(ctx context.Context, r *ruling, subject Subject) (err error) {
	r.held = holdForEmptyFields(subject.Affidavit)
	if r.held == nil {
		r.held = holdForUnboundInput(subject.Affidavit, r.policy.Inputs)
	}
	if r.held == nil && r.Threshold != nil {
		r.held, err = g.holdForRisk(ctx, r, subject)
	}
	if r.held != nil {
		r.Requirement = Requirement{Kind: ReviewerConfirmation}
	}
	return err
}

func holdForEmptyFields(a *affidavit.Affidavit) *hold {
	var names []string
	for _, field := range a.Fields {
		// A proposed clearing leaves a required field just as empty.
		if field.IsMandatory && (field.Source() == affidavit.Empty || field.Value.IsBlank()) {
			names = append(names, field.Name)
		}
	}
	if names == nil {
		return nil
	}
	list := strings.Join(names, ", ")
	return &hold{
		reason:  "mandatory-field-empty",
		warning: fmt.Sprintf("Not approved automatically: a required field has no value: %s (GT-5).", list),
		attrs:   []slog.Attr{slog.String("affidavit.empty_mandatory_fields", list)},
	}
}

func holdForUnboundInput(a *affidavit.Affidavit, inputs []affidavit.Source) *hold {
	for _, field := range a.Fields {
		tag := field.Provenance.Current
		if tag.Binding == nil && tag.Source.Outranks(affidavit.Conversation) && slices.Contains(inputs, tag.Source) {
			return &hold{
				reason:  "unbound-declared-input",
				warning: fmt.Sprintf("Not approved automatically: %s carries a %s tag with no binding (PV-4).", field.Name, tag.Source),
				attrs:   []slog.Attr{slog.String("provenance.field", field.Name), slog.String("provenance.source", string(tag.Source))},
			}
		}
	}
	return nil
}

func (g *Gate) holdForRisk(ctx context.Context, r *ruling, subject Subject) (*hold, error) {
	if g.cfg.Risk == nil {
		return nil, errors.New("its verdict has a threshold, but Risk, the riskScorer, is missing")
	}
	score, err := g.cfg.Risk(ctx, subject)
	if err != nil {
		return nil, fmt.Errorf("scoring the risk: %w", err)
	}
	r.score = &score
	if score <= *r.Threshold {
		return nil, nil
	}
	return &hold{
		reason:  "risk-above-threshold",
		warning: fmt.Sprintf("Not approved automatically: the risk score %v is above the Standing Order's threshold of %v (GT-5).", score, *r.Threshold),
		attrs:   []slog.Attr{slog.Float64("risk.score", score), slog.Float64("risk.threshold", *r.Threshold)},
	}, nil
}
