package conformance

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/docket/docket/internal/value/schemas"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// A play is one run of one fixture.
type play struct {
	*fixture
	book *rulebook
	// gate is nil if the wiring was refused.
	gate *docket.Gate

	now    affidavit.Instant
	script script
	events []docket.Event

	labelled  map[string]docket.Key
	lastFiled docket.Key
	diff      differences
}

func (b *rulebook) runFixture(ctx context.Context, document affidavit.Value, store docket.Store) (_ differences, err error) {
	f, err := b.parseFixture(document)
	if err != nil {
		return nil, notATest{err}
	}
	box := newSandbox(store)
	defer func() { err = errors.Join(err, box.empty(context.WithoutCancel(ctx))) }()

	p := &play{fixture: f, book: b, now: f.Given.Clock, labelled: map[string]docket.Key{}}
	var last effect
	if p.gate, err = docket.New(p.config(box)); err != nil {
		last.refusal, _ = errors.AsType[*docket.Refusal](err)
	} else if last, err = p.performAll(ctx); err != nil {
		return p.diff, err
	}
	err = p.checkExpectations(ctx, last)
	return p.diff, err
}

func (p *play) config(store docket.Store) docket.Config {
	cfg := p.Given.Gate.config()
	cfg.Store = store
	cfg.Now = func() time.Time { return p.now.Time() }
	cfg.Events = func(_ context.Context, event docket.Event, _ ...slog.Attr) { p.events = append(p.events, event) }
	cfg.Inference = func(context.Context, docket.Turn, *docket.Proposal) (map[string]docket.Guess, error) {
		return p.script.guesses(), nil
	}
	return cfg
}

func (p *play) performAll(ctx context.Context) (effect, error) {
	for i, s := range p.Given.Prior {
		at := fmt.Sprintf("prior[%d]", i)
		e, err := p.perform(ctx, at, &s)
		if err != nil {
			return e, err
		}
		p.checkRefusal(at, &s, e)
	}
	return p.perform(ctx, "step", &p.Given.Step)
}

func (p *play) perform(ctx context.Context, at string, s *step) (effect, error) {
	p.now, p.script = s.At.or(p.now), s.Inference.or(p.Given.Gate.Inference)
	e := effect{entry: p.lastFiled}
	if s.Entry != "" {
		var known bool
		if e.entry, known = p.labelled[s.Entry]; !known {
			return e, fmt.Errorf("%s: no earlier step is labelled %q", at, s.Entry)
		}
	}
	err := p.act(ctx, s, p.turnOf(s), &e)
	if e.refusal, _ = errors.AsType[*docket.Refusal](err); err != nil && e.refusal == nil {
		return e, fmt.Errorf("%s: %w", at, err)
	}
	if e.filed != nil {
		e.entry, p.lastFiled = e.filed.Key(), e.filed.Key()
		p.checkRecord(at, e.filed)
	}
	if e.draft != nil && len(e.draft.Fields) > 0 { // The schema has no word for a draft that holds nothing.
		p.checkShape(at+".draft", p.book.draft, e.draft)
	}
	if s.As != "" {
		p.labelled[s.As] = e.entry
	}
	return e, nil
}

func (p *play) turnOf(s *step) docket.Turn {
	usual := p.Given.Ctx
	said := s.Turn.or(usual.words)
	return docket.Turn{
		Caller:         docket.Caller{TenantID: s.TenantID.or(usual.TenantID), Principal: s.Principal.or(usual.Principal).resolve()},
		ConversationID: s.ConversationID.or(usual.ConversationID),
		Channel:        usual.Channel,
		Utterance:      said.Utterance,
		MessageID:      said.MessageID,
	}
}

func (p *play) checkRefusal(at string, s *step, e effect) {
	var code any
	if e.refusal != nil {
		code = e.refusal.Code
	}
	p.diff.match(at+".refusal", valueOf(s.Refusal.value), code)
}

// checkRecord checks what holds of every entry and its card, stated or not.
func (p *play) checkRecord(at string, r *docket.Record) {
	card := r.Card()
	p.checkShape(at+".entry", p.book.entry, r.Entry)
	p.checkShape(at+".card", p.book.card, card)

	accepted := r.Accepted()
	fromRow := view{
		"docketId": r.EntryID, "requiredBy": r.ExpiresAt, "protocolVersion": r.ProtocolVersion, "blocked": r.Blocked,
		"aggregateConfidence": accepted.AggregateConfidence, "populatedConfidence": accepted.PopulatedConfidence,
		"emptyFieldCount": accepted.EmptyFieldCount,
	}
	if r.Blocked != nil {
		fromRow["requiresConfirmation"] = false
	}
	p.diff.match(at+".card", valueOf(fromRow), cardView(card))
	if r.Attestation != nil {
		p.diff.match(at+".entry.attestation.entryId", affidavit.Text(r.EntryID), r.Attestation.EntryID)
	}
}

func (p *play) checkShape(at string, schema schemas.Schema, v any) {
	if err := schema.Check(v); err != nil {
		p.diff.add(at, affidavit.Text("valid under the protocol's schema"), err.Error())
	}
}
