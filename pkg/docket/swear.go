package docket

import (
	"context"
	"fmt"
	"maps"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// unratedConfidence stands in when the model reports none.
const unratedConfidence = 0.5

// Swear returns the affidavit that File would weigh, before any check of its
// substance and any policy. It stores nothing.
func (g *Gate) Swear(ctx context.Context, turn Turn, p *Proposal) (*affidavit.Affidavit, error) {
	s, err := g.swear(ctx, turn, p)
	if err != nil {
		return nil, err
	}
	return s.affidavit, nil
}

// sworn is a proposal on its way to becoming an affidavit.
type sworn struct {
	specs []FieldSpec
	at    affidavit.Instant

	// words are all that the person said in this turn, and utterance is as much of them as is stored.
	words, utterance string
	fields           []affidavit.Field
	unrated          []string
	draft            *storedDraft
	scrubber         *trace.Scrubber
	// offers has every value that was put forward for a field that got more than one.
	offers map[string][]offer

	affidavit      *affidavit.Affidavit
	untouched      map[string]affidavit.Value
	previouslyNull []string
}

type offer struct {
	value affidavit.Value
	tag   affidavit.Tag
}

func (g *Gate) swear(ctx context.Context, turn Turn, p *Proposal) (*sworn, error) {
	s, err := g.grade(ctx, turn, p)
	if err != nil {
		return nil, err
	}
	var previous map[string]affidavit.Value
	if p.EntityID != "" {
		if previous, err = g.cfg.Previous(ctx, turn, p); err != nil {
			return nil, fmt.Errorf("previous values: %w", err)
		}
	}
	s.project(p, previous)
	return s, nil
}

// grade gives each field its value and provenance: interceptors first, then the model.
func (g *Gate) grade(ctx context.Context, turn Turn, p *Proposal) (*sworn, error) {
	if err := p.validate(turn); err != nil {
		return nil, err
	}
	s := &sworn{specs: p.Fields, at: affidavit.At(g.Now()), fields: make([]affidavit.Field, len(p.Fields))}
	s.scrubber = g.scrubberOf(p, s.at.Time())
	s.words, s.utterance = utteranceOf(turn, p, s.scrubber)
	for i, spec := range p.Fields {
		s.fields[i] = affidavit.Field{Name: spec.Name, Kind: spec.Kind.onWire(), IsMandatory: spec.Required}
	}
	if p.Prepared != nil {
		return s, s.takePrepared(p.Prepared)
	}
	for _, intercept := range g.cfg.Interceptors {
		evidence, err := intercept(ctx, turn, p)
		if err != nil {
			return nil, fmt.Errorf("interceptor: %w", err)
		}
		if err := s.takeEvidence(evidence); err != nil {
			return nil, err
		}
	}
	guesses, err := g.cfg.Inference(ctx, turn, p)
	if err != nil {
		return nil, fmt.Errorf("inference: %w", err)
	}
	if p.UseDraft {
		if s.draft, err = g.loadDraft(ctx, turn, p.ToolName); err != nil {
			return nil, err
		}
	}
	var reading trace.Reading
	s.takeGuesses(guesses, func(said affidavit.Value) bool { return g.cfg.Tracing == nil || reading.Stands(s.words, said) })
	return s, nil
}

func (s *sworn) project(p *Proposal, previous map[string]affidavit.Value) {
	s.untouched = maps.Clone(previous)
	for i := range s.fields {
		field := &s.fields[i]
		if field.Source() == "" {
			field.Provenance = affidavit.NewChain(affidavit.NewTag(affidavit.Empty, 0, "", s.at, nil))
		}
		var known bool
		if field.PreviousValue, known = previous[field.Name]; known && field.PreviousValue.IsNull() {
			s.previouslyNull = append(s.previouslyNull, field.Name)
		}
		delete(s.untouched, field.Name)
	}
	if len(s.untouched) == 0 {
		s.untouched = nil
	}
	s.affidavit = affidavit.New(p.EntityType, p.EntityID, s.fields, s.at)
}
