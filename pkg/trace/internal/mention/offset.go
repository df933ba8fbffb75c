package mention

import (
	"time"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// mover returns the function that moves a date by count periods.
func mover(count, period int, back bool) func(int) int {
	if back {
		count = -count
	}
	return func(n int) int {
		switch period {
		case weeks:
			return n + 7*count
		case fortnights:
			return n + 14*count
		case months:
			return addMonths(n, count)
		case years:
			return addMonths(n, 12*count)
		}
		return n + count
	}
}

// A length is a stretch of time, in whole periods of a day or more, or else in seconds.
type length struct{ count, period, end int }

// length reads the period after a number, and a second part as in "2 hours and 30 minutes".
func (t *Text) length(count decimal, i int) length {
	if t.is(i, lex.A, lex.Counter) { // half an hour
		i++
	}
	if t.at(i).Kind != lex.Period || count.lost || count.float() > 1e6 {
		return length{}
	}
	unit, n, end := int(t.at(i).N), count.float(), i+1
	if after := t.andAHalf(end); after > 0 {
		n, end = n+0.5, after
	}
	perUnit := [...]float64{1, 60, 3600, 1, 7, 14, 1, 12}[unit]
	l := length{int(n * perUnit), [...]int{seconds, seconds, seconds, days, days, days, months, months}[unit], end}
	if float64(l.count) != n*perUnit {
		return length{}
	}
	if more := t.quantity(t.skip(end, lex.And, ',')); more.end > 0 && t.at(more.end).Kind == lex.Period && int(t.at(more.end).N) < unit {
		rest := t.length(parseDecimal(more.text), more.end)
		if rest.period != l.period {
			return length{}
		}
		l.count, l.end = l.count+rest.count, rest.end
	}
	return l
}

// noteOffset reports the moment that "in 2 weeks" or "3 days after Friday" comes to. The number stays a number.
func (t *Text) noteOffset(i int, n numeral) {
	if t.at(n.end).Kind != lex.Period && t.at(n.end+1).Kind != lex.Period || t.at(i-1).Kind == lex.Period || t.at(i-2).Kind == lex.Period && t.is(i-1, lex.And) {
		return
	}
	l := t.length(parseDecimal(n.text), n.end)
	if l.end == 0 || t.Now.IsZero() {
		return
	}
	span, back := Span{i, l.end + 1}, t.is(l.end, lex.Ago, lex.Before)
	base := t.fromToday(0)
	switch {
	case t.is(l.end, lex.From) && t.is(l.end+1, lex.Now):
		span.To++
	case t.is(l.end, lex.From, lex.After, lex.Before) && !t.is(i-1, lex.For):
		if base = t.date(t.skip(l.end+1, lex.The)); base.To == 0 || l.period == seconds {
			return
		}
		// The date that is counted from is only a piece, but "3 days from June 5" may also be a stay that starts then.
		if span.To = base.To; !t.is(l.end, lex.From) || !t.isPeriod(n.end, days) || t.at(base.From).Kind == lex.RelativeDay && t.at(base.From).N == 0 {
			t.base = base.From
		}
	case t.is(l.end, lex.Ago, lex.Later) && (t.at(l.end).class != unspaced || !t.is(i-1, lex.OClock) && !t.has(i-2, typed)):
	case t.is(i-1, lex.Within, lex.AgoBefore):
		span, back = Span{i - 1, l.end}, t.is(i-1, lex.AgoBefore)
	default:
		return
	}
	if l.period == seconds {
		t.reportMoment(t.Now.Add(time.Duration(mover(l.count, days, back)(0))*time.Second), span)
		return
	}
	d := base.shifted(mover(l.count, l.period, back))
	d.Span, d.sentence, d.relative = span, t.sentence, true
	t.days = append(t.days, d)
	t.reportDay(d)
}

// reportMoment reports an exact time, and the same without its seconds.
func (t *Text) reportMoment(at time.Time, s Span) {
	_, offset := at.Zone()
	for _, instant := range [...]int64{at.Unix(), at.Truncate(time.Minute).Unix()} {
		t.report(Value{Key: Key{Kind: Instant, N: instant}, Span: s, Relative: true})
		if wall := instant + int64(offset); !t.Guessed {
			t.report(Value{Key: Key{Kind: Wall, N: wall}, Span: s, Relative: true})
			t.report(Value{Key: Key{Kind: Clock, N: wall % secondsPerDay}, Span: s, Relative: true})
		}
	}
}

// readArticle takes the "a" of "in a week" for the number that it is. It reports no number.
func (t *Text) readArticle(i int) int {
	if t.at(i+1).Kind == lex.Period && t.is(i, lex.A) && !t.is(i-1, lex.Half) {
		t.noteOffset(i, numeral{end: i + 1, text: "1"})
		if t.is(i+2, lex.After, lex.Before) {
			return i + 2 // The offset has been reported, and must not be read again from its period.
		}
	}
	return 0
}
