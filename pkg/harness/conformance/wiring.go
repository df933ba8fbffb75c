package conformance

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// wiring is what a fixture's gate is built from.
type wiring struct {
	DefaultTTL    milliseconds `json:"defaultTtlMs"`
	Authorization struct {
		Allow  []string `json:"allow"`
		Throws bool     `json:"throws"`
	} `json:"authorization"`
	Policies     []policy                              `json:"policies"`
	RiskScorer   *float64                              `json:"riskScorer"`
	Interceptors []interceptor                         `json:"interceptors"`
	Inference    script                                `json:"inference"`
	Entities     map[string]map[string]affidavit.Value `json:"entities"`
	Uncovered    []struct {
		Tool     string          `json:"tool"`
		Category api.CoverageGap `json:"category"`
	} `json:"uncovered"`
	Sessions override[bool] `json:"sessions"`
	Draft    struct {
		TTL milliseconds `json:"ttlMs"`
	} `json:"draft"`
}

type milliseconds int64

func (ms milliseconds) duration() time.Duration { return time.Duration(ms) * time.Millisecond }

// config leaves out the ports that change from step to step.
func (w *wiring) config() docket.Config {
	cfg := docket.Config{
		Authorize: w.authorize,
		Previous:  w.previous,
		Uncovered: map[string]api.CoverageGap{},
		TTL:       w.DefaultTTL.duration(),
		DraftTTL:  w.Draft.TTL.duration(),
	}
	for _, p := range w.Policies {
		cfg.Policies = append(cfg.Policies, p)
	}
	for _, i := range w.Interceptors {
		cfg.Interceptors = append(cfg.Interceptors, i.resolve)
	}
	for _, declared := range w.Uncovered {
		cfg.Uncovered[declared.Tool] = declared.Category
	}
	if w.RiskScorer != nil {
		cfg.Risk = func(context.Context, docket.Subject) (float64, error) { return *w.RiskScorer, nil }
	}
	return cfg
}

func (w *wiring) authorize(_ context.Context, _ docket.Act, p *docket.Principal, _ *docket.Record) (bool, error) {
	if w.Authorization.Throws {
		// It says yes as it fails, to catch a gate that reads the answer and not the error.
		return true, errors.New("the authorization port fell over")
	}
	return slices.Contains(w.Authorization.Allow, "*") || slices.Contains(w.Authorization.Allow, p.ID), nil
}

func (w *wiring) previous(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]affidavit.Value, error) {
	return w.Entities[p.EntityType+"/"+p.EntityID], nil
}

// A script is what the model reports, by field name.
type script map[string]struct {
	Value      affidavit.Value `json:"value"`
	Confidence float64         `json:"confidence"`
	Span       *affidavit.Hint `json:"utteranceSpan"`
	// Presence is the model's opinion of its own answer. The gate has no way to be told it.
	Presence string `json:"presence"`
}

func (s script) guesses() map[string]docket.Guess {
	guesses := map[string]docket.Guess{}
	for name, field := range s {
		guesses[name] = docket.Guess{Value: field.Value, Confidence: &field.Confidence, Hint: field.Span}
	}
	return guesses
}

type interceptor struct {
	Name   string `json:"name"`
	Fields map[string]struct {
		docket.Evidence
		Remark string `json:"evidence"`
	} `json:"fields"`
}

func (i interceptor) resolve(context.Context, docket.Turn, *docket.Proposal) (map[string]docket.Evidence, error) {
	resolved := map[string]docket.Evidence{}
	for name, field := range i.Fields {
		field.Note = field.Remark
		resolved[name] = field.Evidence
	}
	return resolved, nil
}

type policy struct {
	ID                string             `json:"id"`
	Version           string             `json:"version"`
	DeclaredInputs    []affidavit.Source `json:"declaredInputs"`
	DeclaresThreshold bool               `json:"declaresThreshold"`
	DefaultTTL        milliseconds       `json:"defaultTtlMs"`
	Verdict           *struct {
		// Requirement is a kind, or the whole object.
		Requirement affidavit.Value `json:"requirement"`
		TTL         milliseconds    `json:"ttlMs"`
		Threshold   *float64        `json:"threshold"`
		Reason      string          `json:"reason"`
	} `json:"verdict"`
}

func (p policy) Describe() docket.PolicyInfo {
	return docket.PolicyInfo{ID: p.ID, Version: p.Version, Inputs: p.DeclaredInputs, UsesThreshold: p.DeclaresThreshold, TTL: p.DefaultTTL.duration()}
}

func (p policy) Evaluate(context.Context, docket.Subject) (*docket.Verdict, error) {
	v := p.Verdict
	if v == nil {
		return nil, nil
	}
	verdict := &docket.Verdict{TTL: v.TTL.duration(), Threshold: v.Threshold, Reason: v.Reason}
	return verdict, asRequirement(v.Requirement).Decode(&verdict.Requirement)
}

// asRequirement spells out the short form, which is the kind alone.
func asRequirement(v affidavit.Value) affidavit.Value {
	if v.Type() == affidavit.TypeString {
		return affidavit.Object(map[string]affidavit.Value{"kind": v})
	}
	return v
}
