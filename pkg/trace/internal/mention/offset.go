package mention

import (
	"time"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A length is a stretch of time. Months, days and seconds are counted apart, because a month has no fixed number of days.
type length struct{ months, days, seconds decimal }

// lengths holds the length of each lex.Period, from a second to a year.
var lengths = [...]length{{seconds: 1}, {seconds: 60}, {seconds: 3600}, {days: 1}, {days: 7}, {days: 14}, {months: 1}, {months: 12}}

func (l length) plus(count decimal, unit int16) length {
	return length{l.months + count*lengths[unit].months, l.days + count*lengths[unit].days, l.seconds + count*lengths[unit].seconds}
}

// move returns the date that lies l after the date n.
func (l length) move(n int) int { return addMonths(n, int(l.months)) + int(l.days) }

// withPeriod adds to l the period after a number, and further parts as in "2 hours and 30 minutes".
// end is 0 if no period follows, or unless the length is a whole number of months, of days or of seconds.
func (t *Text) withPeriod(l length, count decimal, i int) (sum length, end int) {
	if t.Is(i, lex.A, lex.Counter) { // half an hour
		i++
	}
	unit, end := t.At(i).N, i+1
	if after := t.andAHalf(end); after > 0 {
		count, end = count+0.5, after
	}
	if t.At(i).Kind != lex.Period || count > 1e6 {
		return l, 0
	}
	l = l.plus(count, unit)
	if more := t.quantity(t.skip(end, lex.And, ',')); more.end > 0 && t.At(more.end).Kind == lex.Period && t.At(more.end).N < unit {
		return t.withPeriod(l, parseDecimal(more.text), more.end)
	}
	if all := l.months + l.days + l.seconds; all != decimal(int(all)) || all != max(l.months, l.days, l.seconds) {
		return l, 0
	}
	return l, end
}

// noteOffset reports the moment that "in 2 weeks" or "3 days after Friday" comes to. The number stays a number.
func (t *Text) noteOffset(i int, n numeral) {
	if t.At(n.end).Kind != lex.Period && t.At(n.end+1).Kind != lex.Period || t.At(i-1).Kind == lex.Period || t.At(i-2).Kind == lex.Period && t.Is(i-1, lex.And) {
		return
	}
	l, end := t.withPeriod(length{}, parseDecimal(n.text), n.end)
	if end == 0 || t.Now.IsZero() {
		return
	}
	span, back := Span{i, end + 1}, t.Is(end, lex.Ago, lex.Before)
	base := t.fromToday(0)
	switch {
	case t.Is(end, lex.From) && t.Is(end+1, lex.Now):
		span.To++
	case t.Is(end, lex.From, lex.After, lex.Before) && !t.Is(i-1, lex.For):
		if base = t.date(t.skip(end+1, lex.The)); base.To == 0 || l.seconds > 0 {
			return
		}
		// "A week after June 5" does not mention June 5 itself. "3 days from June 5" does, since it may be a stay that starts then.
		if span.To = base.To; !t.Is(end, lex.From) || !t.isPeriod(n.end, days) || t.At(base.From).Kind == lex.RelativeDay && t.At(base.From).N == 0 {
			t.base = base.From
		}
	case t.Is(end, lex.Ago, lex.Later) && (!t.At(end).IsUnspaced() || !t.Is(i-1, lex.OClock) && !t.has(i-2, typed)):
	case t.Is(i-1, lex.Within, lex.AgoBefore):
		span, back = Span{i - 1, end}, t.Is(i-1, lex.AgoBefore)
	default:
		return
	}
	if back {
		l = length{-l.months, -l.days, -l.seconds}
	}
	if l.seconds != 0 {
		t.reportMoment(t.Now.Add(time.Duration(l.seconds)*time.Second), span)
		return
	}
	d := base.shifted(l.move)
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
	if t.At(i+1).Kind == lex.Period && t.Is(i, lex.A) && !t.Is(i-1, lex.Half) {
		t.noteOffset(i, numeral{end: i + 1, text: "1"})
		if t.Is(i+2, lex.After, lex.Before) {
			return i + 2 // The offset has been reported, and must not be read again from its period.
		}
	}
	return 0
}
