package docket

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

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
		s.fields[i] = affidavit.Field{Name: spec.Name, Kind: kindOnWire(spec.Kind), IsMandatory: spec.Required}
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

func (s *sworn) takePrepared(prepared []affidavit.Field) error {
	for _, field := range prepared {
		i := indexOfField(s.specs, field.Name)
		if i < 0 {
			return Refuse(ErrInvalidField, "prepared field %q is not proposed", field.Name)
		}
		s.fields[i].Value = field.Value
		if field.Source() == "" {
			continue
		}
		tags := append([]affidavit.Tag{field.Provenance.Current}, field.Provenance.Prior...)
		for _, tag := range tags {
			if err := checkTag(tag); err != nil {
				return Refuse(ErrInvalidField, "prepared field %q: %v", field.Name, err)
			}
		}
		s.fields[i].Provenance = affidavit.Chain{Current: tags[0], Prior: tags[1:]}
	}
	return nil
}

func checkTag(tag affidavit.Tag) error {
	if !tag.Source.Valid() {
		return fmt.Errorf("unknown source %q", tag.Source)
	}
	if !(0 <= tag.Confidence && tag.Confidence <= 1) {
		return errors.New("its confidence is not from 0 to 1")
	}
	if tag.Source == affidavit.Empty && tag.Confidence != 0 {
		return errors.New("an Empty tag has no confidence")
	}
	if tag.Binding == nil {
		return nil
	}
	_, err := tag.Binding.Decode()
	return err
}

func (s *sworn) takeEvidence(evidence map[string]Evidence) error {
	for _, name := range slices.Sorted(maps.Keys(evidence)) {
		i := indexOfField(s.specs, name)
		if i < 0 {
			continue // An interceptor serves every tool, so it may know more than this write proposes.
		}
		e := evidence[name]
		binding, err := bindingOf(e)
		if err != nil {
			return Refuse(ErrInvalidField, "evidence for field %q: %v", name, err)
		}
		binding.Ref = s.scrubber.ScrubValue(binding.Ref)
		confidence := 1.0
		if e.Confidence != nil {
			confidence = *e.Confidence
		}
		s.merge(i, e.Value, affidavit.NewTag(e.Source, confidence, s.scrubber.Scrub(e.Note), s.at, binding))
	}
	return nil
}

// bindingOf returns the checked binding. A machine may not cite a person's act.
func bindingOf(e Evidence) (*affidavit.Binding, error) {
	if e.Source != affidavit.External && e.Source != affidavit.Computed {
		return nil, errors.New("its source must be External or Computed")
	}
	if e.Binding == nil || e.Binding.Kind != affidavit.KindExternalRef && e.Binding.Kind != affidavit.KindComputationRef {
		return nil, errors.New("it needs a binding of kind external-ref or computation-ref")
	}
	ref, err := e.Binding.Decode()
	if err != nil {
		return nil, err
	}
	return affidavit.Bind(ref), nil
}

// takeGuesses grades each guess Conversation if the person said it, now or in
// the draft, and otherwise Inferred. The notes are hashed, so their wording is
// the protocol's.
func (s *sworn) takeGuesses(guesses map[string]Guess, stands func(affidavit.Value) bool) {
	utterance := affidavit.NewUtterance(s.utterance)
	for i, spec := range s.specs {
		guess, reported := guesses[spec.Name]
		if !reported || !guess.Whole && !guess.Value.CanBeSaid() {
			continue
		}
		confidence := unratedConfidence
		if guess.Confidence != nil {
			confidence = *guess.Confidence
		}
		source, note, binding := affidavit.Inferred, "Inferred from the turn: ", (*affidavit.Binding)(nil)
		if !guess.Whole {
			if span, found := utterance.Find(guess.Value, guess.Hint); found && stands(guess.Value) {
				source, note, binding = affidavit.Conversation, "Literally present in the turn: ", affidavit.Bind(span)
			} else if earlier := s.draft.bindingFor(spec.Name, guess.Value); earlier != nil {
				source, note, binding = affidavit.Conversation, "Said in an earlier turn: ", earlier
			}
		}
		won := s.merge(i, guess.Value, affidavit.NewTag(source, confidence, note+spec.Name, s.at, binding))
		if won && guess.Confidence == nil {
			s.unrated = append(s.unrated, spec.Name)
		}
	}
}

// merge offers a tagged value to a field, which takes the value if the tag wins.
func (s *sworn) merge(i int, value affidavit.Value, tag affidavit.Tag) (won bool) {
	field := &s.fields[i]
	if field.Source() == "" {
		field.Provenance, won = affidavit.NewChain(tag), true
	} else {
		put(&s.offers, field.Name, append(s.offers[field.Name], offer{field.Value, field.Provenance.Current}, offer{value, tag}))
		field.Provenance, won = field.Provenance.Merge(tag)
	}
	if won {
		field.Value = value
	}
	return won
}
