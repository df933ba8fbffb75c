package tool

import (
	"context"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// WithPorts returns cfg set up for proposals from Propose: the call's args are
// the model's output, its evidence is the first interceptor, and amendments
// must fit their fields and their schema. An Inference or Previous already in cfg
// is kept, and its CheckAmended sees only values that fit.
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
	cfg.LateNullDrops = true
	ownAmended := cfg.CheckAmended
	cfg.CheckAmended = func(r *docket.Record) error {
		if err := checkAmended(r); err != nil || ownAmended == nil {
			return err
		}
		return ownAmended(r)
	}
	return cfg
}

var marked = affidavit.MustParseValue("true")

func inferFromArgs(_ context.Context, _ docket.Turn, p *docket.Proposal) (map[string]docket.Guess, error) {
	guesses := make(map[string]docket.Guess, len(p.Fields))
	for name, value := range p.Args.Members() {
		leavesEmpty := p.BlankIsEmpty && isClearing(value)
		// The stored words have the same placeholder for every secret, so finding it would prove nothing.
		isHidden := len(p.Secrets) > 0 && strings.Contains(value.String(), trace.Hidden)
		guess := docket.Guess{Value: value, Whole: isHidden || !value.CanBeSaid() && !leavesEmpty}
		if confidence, reported := p.Confidence[name]; reported {
			guess.Confidence = &confidence
		}
		guesses[name] = guess
	}
	for _, spec := range p.Fields {
		if spec.Fixed {
			// The model chose to make the call, and a "true" in the person's words is no evidence for that.
			guesses[spec.Name] = docket.Guess{Value: marked, Whole: true}
		}
	}
	return guesses, nil
}
