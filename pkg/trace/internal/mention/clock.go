package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A clock is a mention of a time of day, with its readings in seconds since midnight.
type clock struct {
	Span
	// within is the whole range, such as "5 to 6pm", that the time is in. A time on its own is within its own span.
	within       Span
	sentence     int
	first, other int
	zone         zone
	// late means that it is the end of a range that passes midnight, as the 2am of "10pm to 2am" is.
	late bool
	// asWritten means that other is too unlikely to credit, as 22:30 is for "10:30". It is still shown as a doubt.
	asWritten bool
}

const halfDay = secondsPerDay / 2

// readClock reads a time of day, or a range of them. A bare hour is reported, but stays a number too.
func (t *Text) readClock(i int) int {
	f := t.face(i)
	if f.end == 0 {
		return 0
	}
	if end := t.readClockRange(i, f); end > 0 {
		return end
	}
	z, end := t.zoneAfter(f)
	if !t.ends(end) && (!f.firm || t.At(end).Char != '-' || t.date(end+1).To == 0) || !f.firm && t.At(end).Char == ',' && t.GluedDigits(end+1) {
		return 0
	}
	span := Span{i, end}
	certain := f.firm || end > f.end && t.introducesTime(i) || t.besideDayPart(span)
	// Outside English, "19.00" is a time as often as it is a number.
	dotted := t.At(i).Language != 0 && end == i+3 && f.half == wholeDay && t.currencyAfter(end).To == 0
	if !certain && !dotted && (!t.introducesTime(i) || t.counts(end)) {
		return 0
	}
	if certain && t.countedFrom(i) {
		return t.claim(i, end, valued|typed)
	}
	c := t.clockOf(f, span, span)
	c.zone = z
	t.clocks = append(t.clocks, c)
	if !certain && (f.minute == 0 || t.At(i).IsDigits() && t.At(i+1).IsSign()) {
		return 0
	}
	return t.claim(i, end, valued|typed)
}

func (t *Text) introducesTime(i int) bool {
	return t.Is(i-1, lex.At, '@', lex.About, lex.By, lex.Until, lex.Before, lex.After) || t.Is(i-1, lex.About) && t.Is(i-2, lex.At) ||
		t.At(i-1).Kind == lex.Weekday || t.At(i-1).Kind == lex.RelativeDay || t.Is(i-1, lex.Tonight) || t.Is(i+1, ',') && t.Is(i+2, lex.Tonight) && !t.Is(i-1, lex.For)
}

// counts reports whether atom i shows that the number before it is no time, as the "people" of "at 7 people" does.
func (t *Text) counts(i int) bool {
	switch a := t.At(i); {
	case a.Char == '%' || t.isCurrencySign(i) || a.IsSign() && a.Has(lex.Measure) || a.IsUnspaced() && a.Has(lex.Counter):
		return true
	case a.Has(lex.Of):
		return !t.beforeDayPart(Span{i - 1, i}) && t.At(i+1).Kind != lex.RelativeDay
	case a.Kind == lex.Weekday || a.Kind == lex.Month || a.Kind == lex.DayPart || a.Kind == lex.RelativeDay || a.Kind == lex.Holiday || a.Kind == lex.NamedHour:
		return false
	default:
		return t.ContentWord(i) && (a.Kind != lex.Opener || a.Has(lex.Half)) && !t.Is(i, lex.Zone, lex.Winter, lex.Place, lex.AfterTime, lex.AM, lex.PM)
	}
}

func (t *Text) clockOf(f face, own, within Span) clock {
	c := clock{Span: own, within: within, sentence: t.sentence}
	morning := f.hour%12*3600 + f.minute*60 + f.second
	evening := morning + halfDay
	switch f.half {
	case wholeDay:
		c.first = f.hour*3600 + f.minute*60 + f.second
	case beforeNoon:
		c.first = morning
	case afterNoon:
		c.first = evening
	default:
		middle := t.dayPartNear(within) * 3600
		switch apart := max(morning-middle, middle-morning); {
		case middle > 0 && (min(apart, secondsPerDay-apart) < halfDay/2 || morning == 0 && middle == halfDay/2):
			c.first = morning
		case middle > 0 || f.hour == 12:
			c.first = evening
		default:
			c.first, c.other, c.asWritten = morning, evening, f.hour >= 9 && t.At(own.From+1).Char == ':'
			return c
		}
	}
	c.other = c.first
	return c
}

// readClockRange reads "5 to 6pm" or "between 7 and 9:30", where one end may tell the other's half of the day.
func (t *Text) readClockRange(i int, from face) int {
	if !t.Is(from.end, '-', lex.To, lex.Until, '~') && (!t.Is(from.end, lex.And) || !t.Is(i-1, lex.Between)) {
		return 0
	}
	start := from.end + 1
	to := t.plainFace(start)
	if _, end := t.zoneAfter(from); to.end == 0 || end > from.end || t.date(start).To > 0 && !to.firm {
		return 0
	}
	z, end := t.zoneAfter(to)
	within := Span{i, end}
	certain := from.firm || to.firm || t.besideDayPart(within)
	if !t.ends(end) || !to.firm && t.counts(end) || !certain && !t.Is(i-1, lex.From, lex.Between) && !t.introducesTime(i) || !from.firm && t.Is(i-1, lex.For) && !t.Glued(start) {
		return 0
	}
	a, b := t.clockOf(from, Span{i, from.end}, within), t.clockOf(to, Span{start, end}, within)
	// The half of the day that is not given is the one that makes the range shortest.
	switch wait := func(x, y int) int { return (y - x + secondsPerDay - 1) % secondsPerDay }; {
	case from.half == unknownHalf && b.first == b.other && (to.half != unknownHalf || a.first > b.first):
		a.first = slices.MinFunc([]int{a.first % halfDay, a.first%halfDay + halfDay}, func(x, y int) int { return wait(x, b.first) - wait(y, b.first) })
		a.other = a.first
	case to.half == unknownHalf && a.first == a.other:
		b.first = slices.MinFunc([]int{b.first % halfDay, b.first%halfDay + halfDay}, func(x, y int) int { return wait(a.first, x) - wait(a.first, y) })
		b.other = b.first
	}
	a.zone, b.zone, b.late = z, z, b.other < a.first && a.first-b.other > halfDay/2
	t.clocks = append(t.clocks, a, b)
	if !certain {
		return 0
	}
	t.claim(i, from.end, valued|typed)
	return t.claim(start, end, valued|typed)
}

// besideDayPart reports whether a bare hour is in "7 in the evening", "7 tonight" or "evening 7".
func (t *Text) besideDayPart(s Span) bool {
	before := s.From - 1 - btoi(t.At(s.From-1).IsUnspaced() && t.Is(s.From-1, lex.Of))
	return t.beforeDayPart(s) || t.Is(before, lex.PartOfDay) && !t.At(s.From).StartsLine() && !t.At(s.From).IsUnspaced() && !t.counts(s.To)
}

func (t *Text) beforeDayPart(s Span) bool {
	if t.Is(s.From-1, lex.For) && !t.Is(s.From-1, lex.At) && !t.Is(s.To, lex.In) && !t.Is(s.To-1, lex.OClock) {
		return false // a table for 2 this evening
	}
	after := s.To
	for after < s.To+3 && (t.Is(after, '\'', lex.In, lex.Of, lex.At, lex.The, lex.This, lex.Last) || t.At(after).Kind == lex.RelativeDay) && !t.At(after).StartsLine() {
		after++
	}
	// In English, "2 morning flights" and "3 night" count something.
	linked := after > s.To || t.At(after).Language != 0 && !t.Is(after, lex.Nights)
	return linked && t.Is(after, lex.PartOfDay) || t.Is(s.To, lex.Tonight) && t.Is(s.From-1, lex.At)
}

// dayPartNear returns the middle hour of the nearest part of the day in the same sentence, or 0.
func (t *Text) dayPartNear(s Span) int {
	before, after := true, true
	for distance := range 8 {
		right, left := s.To+distance, s.From-1-distance
		after = after && !t.At(right).StartsLine() && !t.stopsDayPart(right)
		before = before && !t.At(left+1).StartsLine() && !t.stopsDayPart(left)
		for _, i := range [...]int{right, left} {
			if (i == right && after || i == left && before) && t.At(i).Kind == lex.DayPart && !t.Is(i-1, lex.Greeting) {
				return int(t.At(i).N)
			}
		}
	}
	return 0
}

func (t *Text) stopsDayPart(i int) bool {
	return t.endsSentence(i) || t.Is(i, ';', lex.ClauseEnd, lex.Or, lex.AM, lex.PM, lex.Not, lex.NotVerb, lex.InsteadAfter) || t.At(i).Char == ':' && t.GluedDigits(i+1)
}

// countedFrom reports whether the time at atom i is only what another is counted from, as in "2 hours before 5pm".
func (t *Text) countedFrom(i int) bool {
	count := t.has(i-3, typed) || t.Is(i-3, lex.A)
	return t.Is(i-1, lex.Before, lex.After) && t.At(i-2).Kind == lex.Period && t.At(i-2).N <= hours && count && !t.Is(i-4, lex.For)
}
