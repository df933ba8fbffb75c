package mention

import (
	"cmp"
	"slices"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// bindClocks reports each time of day, alone and on the date that it belongs to.
func (t *Text) bindClocks() {
	sole := t.soleDay()
	t.Topic.zone = cmp.Or(t.zone, t.Topic.zone)
	if t.Wanted&(Clock|ClockUTC|Wall|Instant) != 0 {
		next := 0
		for _, c := range t.clocks {
			for next < len(t.days) && t.days[next].From < c.From {
				next++
			}
			t.reportClock(c, t.pastMidnight(c, t.dayFor(c, next, sole)))
			t.Topic.zone = cmp.Or(c.zone, t.Topic.zone)
			t.flush(batch)
		}
	}
	if len(t.days) > 0 {
		sole.Span = Span{}
		t.Topic.day, t.Topic.spoken = sole, true
	}
}

// soleDay returns the one date that the text speaks of, if there is only one that it does not rule out.
func (t *Text) soleDay() (sole day) {
	for _, d := range t.days {
		if t.Negated(d.Span) {
			continue
		}
		if sole.To > 0 && (d.first != sole.first || d.known != sole.known) {
			return day{}
		}
		sole = d
	}
	return sole
}

// dayFor returns the nearest date in the sentence of c, else the only one in the text, else the one last spoken of.
func (t *Text) dayFor(c clock, next int, sole day) day {
	best, least := day{}, 1<<30
	for i := max(next-1, 0); i < min(next+1, len(t.days)); i++ {
		d, between := t.days[i], Span{t.days[i].To, c.within.From}
		if i == next {
			between = Span{c.within.To, d.From}
		}
		// With a date on each side of a range, each end takes its own.
		if apart := t.distance(between); d.sentence == c.sentence && (apart < least || apart <= 1 && c.From > c.within.From) {
			best, least = d, apart
		}
	}
	switch {
	case best.To > 0:
		return best
	case len(t.days) > 0:
		return sole
	case t.hintsAtDate(c.within):
		return day{}
	case t.Topic.spoken:
		return t.Topic.day
	case t.Now.IsZero():
		return day{}
	}
	d := t.fromToday(0)
	if hour, minute, _ := t.Now.Clock(); c.other < hour*3600+minute*60 {
		d = t.fromToday(1)
	}
	return d
}

// distance counts the atoms between a date and a time. A comma or a word such as "or" counts as five.
func (t *Text) distance(between Span) int {
	apart := between.To - between.From
	for i := between.From; i < min(between.To, between.From+16); i++ {
		if t.Is(i, ',', ';', '-', lex.ClauseEnd, lex.Or, lex.To, lex.Until, lex.Not) && !t.has(i, inner) {
			apart += 4
		}
	}
	return apart
}

// hintsAtDate reports whether the words near a time speak of a date that could not be read, such as "next week".
func (t *Text) hintsAtDate(s Span) bool {
	return slices.ContainsFunc(t.Atoms[max(s.From-12, 0):min(s.To+12, len(t.Atoms))], func(a atom.Atom) bool {
		return a.Kind == lex.Month || a.Kind == lex.Period && a.N >= days || a.Kind == lex.Ordinal || a.Has(lex.Weekend) ||
			a.IsUnspaced() && (a.Language == 0 || a.Has(lex.OrdinalMark))
	})
}

// pastMidnight moves "tonight at 1am" to the next day. "Friday night at 1am" may be on Friday or on Saturday.
func (t *Text) pastMidnight(c clock, d day) day {
	const dawn = 5
	switch {
	case d.To == 0 || c.late || c.first != c.other || c.first >= dawn*3600:
	case t.Is(d.From, lex.Tonight) && t.Now.Hour() >= dawn:
		return d.shifted(lengths[days].move)
	case t.Is(d.To, lex.Night) && !d.twofold:
		d.other, d.twofold = d.first+1, true
	}
	return d
}
