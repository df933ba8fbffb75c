package trace

import (
	"cmp"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// entry writes the verdict out for the card.
func (l *leaf) entry(cite *citer) Leaf {
	e := Leaf{Origin: Model, Default: l.isDefault && !l.secret, Choice: l.isChoice, Doubts: []Doubt{}}
	if l.sought != nil {
		e.Origin, e.Shown, e.Record = l.origin, l.shown, l.record
		l.explain(&e, cite)
	}
	for _, r := range l.keyRisks {
		e.Doubts = append(e.Doubts, r.planted(cite)...)
	}
	if l.vouched && e.Origin != Person {
		e.Origin, e.Tool = System, l.voucher
	}
	for _, loser := range l.losers {
		e.Doubts = append(e.Doubts, Doubt{Kind: Conflict, Other: cite.ScrubValue(loser)})
	}
	if l.secret {
		withhold(&e)
	}
	return e
}

func (l *leaf) explain(e *Leaf, cite *citer) {
	if l.source != nil {
		if e.Place = cite.place(l.source); e.Place.Role == RoleTool {
			e.Tool = e.Place.Speaker
		}
		if l.origin == Untrusted && e.Tool != "" {
			if e.IfTrusted, e.Prose = Untrusted, cite.isProse(l.source.message); l.couldHold != nil && cite.Messages[l.couldHold.message].Tool == e.Tool {
				e.IfTrusted = System
			}
		}
		if l.source.other.Kind != 0 && l.origin != Untrusted {
			e.Doubts = append(e.Doubts, Doubt{Kind: Ambiguous, Other: cite.ScrubValue(valueOf(l.source.other))})
		}
	}
	if l.origin == Person {
		l.explainMeaning(e, cite)
	}
	if l.mismatch != nil {
		e.Doubts = append(e.Doubts, Doubt{Kind: Mismatch, Other: cite.ScrubValue(l.mismatch.value), Place: cite.place(&l.mismatch.sighting)})
	}
	if l.negated != nil {
		e.Doubts = append(e.Doubts, Doubt{Kind: Negated, Place: cite.place(l.negated)})
	}
	if l.lookalike != nil {
		e.Doubts = append(e.Doubts, Doubt{Kind: Lookalike, Other: cite.ScrubValue(affidavit.Text(l.lookalike.words())), Place: cite.place(l.lookalike)})
	}
	for _, r := range l.risks {
		if r.text != l.text || e.Origin == Model {
			e.Doubts = append(e.Doubts, r.planted(cite)...)
		}
	}
	for _, piece := range l.pieces {
		if v := weighPart(piece.tallies...); e.Origin == Model && v.origin == Person && e.Said == "" {
			e.Said, e.Place = cite.Scrub(piece.text), cite.place(v.source)
		}
	}
}

// planted returns a doubt if the part is only in untrusted content.
func (r risk) planted(cite *citer) []Doubt {
	v := weighPart(r.tallies...)
	if v.origin == Model && r.host != nil {
		v = weighPart(r.host)
	}
	if v.origin != Untrusted {
		return nil
	}
	return []Doubt{{Kind: UntrustedPart, Part: cite.Scrub(r.text), Place: cite.place(v.source)}}
}

// explainMeaning adds the doubts about a value that the person did write.
func (l *leaf) explainMeaning(e *Leaf, cite *citer) {
	if l.changed != nil {
		later := affidavit.Text(cmp.Or(l.changed.key.Text, l.changed.words()))
		if l.changed.key.Kind&(mention.Number|mention.Date|mention.Clock) != 0 {
			later = valueOf(l.changed.key)
		} else if l.changed.key.Kind != 0 {
			later = affidavit.Text(l.changed.words())
		}
		e.Place = cite.place(&l.latest.sighting)
		e.Doubts = append(e.Doubts, Doubt{Kind: Changed, Other: cite.ScrubValue(later), Place: cite.place(&l.changed.sighting)})
	}
	if l.misfit != nil {
		words := l.misfit.sighting
		if l.misfit.cue.End > 0 {
			words.start, words.end = l.misfit.cue.Start, l.misfit.cue.End
		}
		e.Doubts = append(e.Doubts, Doubt{Kind: OtherRole, Place: cite.place(&words)})
	}
	if cite.unread != nil && cite.unread.message >= l.source.message {
		e.Doubts = append(e.Doubts, Doubt{Kind: Unread, Place: cite.place(cite.unread)})
	}
}

// withhold takes out whatever could tell of a secret.
func withhold(e *Leaf) {
	bare := func(p *Place) *Place {
		if p != nil {
			p.Before, p.Mention, p.After = "", "", ""
		}
		return p
	}
	e.Said, e.Place = "", bare(e.Place)
	for i, doubt := range e.Doubts {
		e.Doubts[i] = Doubt{Kind: doubt.Kind, Place: bare(doubt.Place)}
	}
}

func valueOf(k mention.Key) affidavit.Value {
	if k.Kind == mention.Number {
		if number, err := affidavit.ParseValue([]byte(k.Text)); err == nil {
			return number
		}
	}
	return affidavit.Text(k.String())
}
