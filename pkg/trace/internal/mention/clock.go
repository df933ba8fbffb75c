package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A clock is a mention of a time of day, with its readings in seconds since midnight.
type clock struct {
	Span
	// within is the range that it is an end of, or else its own span.
	within       Span
	sentence     int
	first, other int
	zone         zone
	// late means that it ends a range on the day after that started.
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
	if !t.ends(end) && (!f.firm || t.at(end).char != '-' || t.date(end+1).To == 0) || !f.firm && t.at(end).char == ',' && t.gluedDigits(end+1) {
		return 0
	}
	span := Span{i, end}
	certain := f.firm || end > f.end && t.introducesTime(i) || t.besideDayPart(span)
	// Outside English, "19.00" is a time as often as it is a number.
	dotted := t.at(i).language != 0 && end == i+3 && f.half == wholeDay && t.currencyAfter(end).To == 0
	if !certain && !dotted && (!t.introducesTime(i) || t.counts(end)) {
		return 0
	}
	if certain && t.countedFrom(i) {
		return t.claim(i, end, valued|typed)
	}
	c := t.clockOf(f, span, span)
	c.zone = z
	t.clocks = append(t.clocks, c)
	if !certain && (f.minute == 0 || t.at(i).class == digits && t.at(i+1).class == sign) {
		return 0
	}
	return t.claim(i, end, valued|typed)
}

func (t *Text) introducesTime(i int) bool {
	return t.is(i-1, lex.At, '@', lex.About, lex.By, lex.Until, lex.Before, lex.After) || t.is(i-1, lex.About) && t.is(i-2, lex.At) ||
		t.at(i-1).Kind == lex.Weekday || t.at(i-1).Kind == lex.RelativeDay || t.is(i-1, lex.Tonight) || t.is(i+1, ',') && t.is(i+2, lex.Tonight) && !t.is(i-1, lex.For)
}

// counts reports whether what follows a number makes it something other than a time.
func (t *Text) counts(i int) bool {
	switch a := t.at(i); {
	case a.char == '%' || t.isCurrencySign(i) || a.class == sign && a.Has(lex.Measure) || a.class == unspaced && a.Has(lex.Counter):
		return true
	case a.Has(lex.Of):
		return !t.beforeDayPart(Span{i - 1, i}) && t.at(i+1).Kind != lex.RelativeDay
	case a.Kind == lex.Weekday || a.Kind == lex.Month || a.Kind == lex.DayPart || a.Kind == lex.RelativeDay || a.Kind == lex.Holiday || a.Kind == lex.NamedHour:
		return false
	default:
		return t.contentWord(i) && (a.Kind != lex.Opener || a.Has(lex.Half)) && !t.is(i, lex.Zone, lex.Winter, lex.Place, lex.AfterTime, lex.AM, lex.PM)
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
			c.first, c.other, c.asWritten = morning, evening, f.hour >= 9 && t.at(own.From+1).char == ':'
			return c
		}
	}
	c.other = c.first
	return c
}

// readClockRange reads "5 to 6pm" or "between 7 and 9:30", where one end may tell the other's half of the day.
func (t *Text) readClockRange(i int, from face) int {
	if !t.is(from.end, '-', lex.To, lex.Until, '~') && (!t.is(from.end, lex.And) || !t.is(i-1, lex.Between)) {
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
	if !t.ends(end) || !to.firm && t.counts(end) || !certain && !t.is(i-1, lex.From, lex.Between) && !t.introducesTime(i) || !from.firm && t.is(i-1, lex.For) && !t.glued(start) {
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
	before := s.From - 1 - btoi(t.at(s.From-1).class == unspaced && t.is(s.From-1, lex.Of))
	return t.beforeDayPart(s) || t.is(before, lex.PartOfDay) && t.at(s.From).gap < lineBreak && t.at(s.From).class != unspaced && !t.counts(s.To)
}

func (t *Text) beforeDayPart(s Span) bool {
	if t.is(s.From-1, lex.For) && !t.is(s.From-1, lex.At) && !t.is(s.To, lex.In) && !t.is(s.To-1, lex.OClock) {
		return false // a table for 2 this evening
	}
	after := s.To
	for after < s.To+3 && (t.is(after, '\'', lex.In, lex.Of, lex.At, lex.The, lex.This, lex.Last) || t.at(after).Kind == lex.RelativeDay) && t.at(after).gap < lineBreak {
		after++
	}
	// In English, "2 morning flights" and "3 night" count something.
	linked := after > s.To || t.at(after).language != 0 && !t.is(after, lex.Nights)
	return linked && t.is(after, lex.PartOfDay) || t.is(s.To, lex.Tonight) && t.is(s.From-1, lex.At)
}

// dayPartNear returns the middle hour of the nearest part of the day in the same sentence, or 0.
func (t *Text) dayPartNear(s Span) int {
	before, after := true, true
	for distance := range 8 {
		right, left := s.To+distance, s.From-1-distance
		after = after && t.at(right).gap < lineBreak && !t.stopsDayPart(right)
		before = before && t.at(left+1).gap < lineBreak && !t.stopsDayPart(left)
		for _, i := range [...]int{right, left} {
			if (i == right && after || i == left && before) && t.at(i).Kind == lex.DayPart && !t.is(i-1, lex.Greeting) {
				return int(t.at(i).N)
			}
		}
	}
	return 0
}

func (t *Text) stopsDayPart(i int) bool {
	return t.endsSentence(i) || t.is(i, ';', lex.ClauseEnd, lex.Or, lex.AM, lex.PM, lex.Not, lex.NotVerb, lex.InsteadAfter) || t.at(i).char == ':' && t.gluedDigits(i+1)
}
