package tool

import (
	"context"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// WithPorts returns cfg set up for proposals from Propose: the call's args are
// the model's output, its evidence is the first interceptor, and amendments
// must fit their fields. An Inference or Previous already in cfg is kept, and
// its CheckAmendment sees the values that fit.
func WithPorts(cfg docket.Config) docket.Config {
	if cfg.Inference == nil {
		cfg.Inference = inferFromArgs
	}
	if cfg.Previous == nil {
		cfg.Previous = func(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]affidavit.Value, error) {
			return p.Previous, nil
		}
	}
	evidence := func(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Evidence, error) {
		return p.Evidence, nil
	}
	cfg.Interceptors = append([]docket.Interceptor{evidence}, cfg.Interceptors...)
	own := cfg.CheckAmendment
	cfg.CheckAmendment = func(spec docket.FieldSpec, value affidavit.Value) error {
		if err := Check(spec, value); err != nil || own == nil {
			return err
		}
		return own(spec, value)
	}
	return cfg
}

var deleted = affidavit.MustParseValue("true")

func inferFromArgs(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Guess, error) {
	guesses := make(map[string]docket.Guess, len(p.Fields))
	for name, value := range p.Args.Members() {
		// A create has nothing to clear, so there null and "" leave the field Empty.
		guess := docket.Guess{Value: value, Whole: !value.CanBeSaid() && (p.EntityID != "" || !isClearing(value))}
		if confidence, reported := p.Confidence[name]; reported {
			guess.Confidence = &confidence
		}
		guesses[name] = guess
	}
	if p.Label == labels[Delete] {
		// The model chose to delete, and a "true" in the person's words is no evidence for that.
		guesses[DeletedField] = docket.Guess{Value: deleted, Whole: true}
	}
	return guesses, nil
}
