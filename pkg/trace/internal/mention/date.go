package mention

import (
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readDate reads a date, or a range of them.
func (t *Text) readDate(i int) int {
	if t.At(i).IsDigits() && len(t.Word(i)) > 4 {
		t.noteCompactDate(i)
		return 0
	}
	if t.At(i).IsSign() || t.At(i).IsDigits() && t.At(i+1).IsDigits() && !t.Is(i-1, lex.The) {
		return 0
	}
	w := t.writtenDate(i)
	if end := t.readDateRange(i, w); end > 0 {
		return end
	}
	d := t.dateFrom(i, w)
	if d.To == 0 {
		return t.readMonth(i)
	}
	end := d.To
	if t.Glued(end) && t.Spelled(end, "t", "_") && t.GluedDigits(end+1) {
		if end = t.readClock(end + 1); end == 0 {
			return 0
		}
		t.mark(d.To, d.To+2, inner|valued|typed)
	} else if !t.dateEnds(end) {
		return 0
	}
	if d.To == i+5 && len(t.Folded(d.Span)) == len("20-10-33") && t.At(i+1).Char == '-' {
		// "20-10-33" could also be a bank's sort code.
		t.report(Value{Key: Key{Kind: Number, Text: DigitsOf(t.Folded(d.Span))}, Span: d.Span})
	}
	if value, after := t.fraction(i); after == d.To && t.At(i).IsDigits() && !t.Is(i-1, lex.On, lex.By, lex.Until, lex.Dated) {
		t.reportNumber(Value{Span: d.Span}, numeral{text: value.String()}, false)
	}
	t.keep(d)
	return end
}

// dateEnds reports whether a date may end before atom i. Unlike a number, it may be followed by a dash and another date or a time.
func (t *Text) dateEnds(i int) bool {
	return t.ends(i) || t.At(i).Char == '-' && (t.date(i+1).To > 0 || t.face(i+1).firm)
}

// date reads one date in any form. Its To is zero if there is none.
func (t *Text) date(i int) day { return t.dateFrom(i, t.writtenDate(i)) }

// dateFrom is date for a caller that has already read what is written at atom i.
func (t *Text) dateFrom(i int, w written) (d day) {
	if !t.At(i).IsDigits() || t.At(i+2).Kind == lex.Weekday {
		if d = t.weekdayDate(i); d.To == 0 {
			d = t.relativeDate(i)
		}
	}
	if d.To == 0 {
		if w.end == 0 || w.month == 0 && !t.isDayOfMonth(i, w.end) {
			return day{}
		}
		d = t.resolve(t.qualified(i, w))
		d.To = t.afterWeekday(w.end)
	}
	d.From = i
	return d
}

// keep claims a date, reports it, and holds it for the times around it.
func (t *Text) keep(d day) {
	t.claim(d.From, d.To, valued|typed)
	if d.From == t.base {
		return
	}
	d.sentence, d.known = t.sentence, d.known && (!d.relative || !t.Now.IsZero())
	t.days = append(t.days, d)
	t.reportDay(d)
}

func (t *Text) reportDay(d day) {
	if !d.known || d.relative && t.Now.IsZero() {
		return
	}
	v := Value{Key: Key{Kind: Date, N: int64(d.first)}, Span: d.Span, Relative: d.relative}
	if d.twofold || d.shaky {
		v.Other = Key{Kind: Date, N: int64(d.other)}
	}
	if d.twofold {
		t.reportBoth(v)
	} else {
		t.report(v)
	}
}

// readMonth reads "February 2022", so that its year is not taken for an amount.
func (t *Text) readMonth(i int) int {
	year, month, end := 0, 0, 0
	if t.At(i).Kind == lex.Month {
		month = int(t.At(i).N)
		year, end, _ = t.year(i + 1)
	} else if t.GluedSign(i+1, '-') && t.Glued(i+2) && len(t.Word(i+2)) == 2 && isYear(t.integer(i)) {
		year, month, end = t.integer(i), t.integer(i+2), i+3
	}
	if end == 0 || month < 1 || month > 12 || !t.ends(end) {
		return 0
	}
	first, _ := dayNumber(year, month, 1)
	t.report(Value{Key: Key{Kind: Month, N: int64(first)}, Span: Span{i, end}, Relative: t.isPeriod(end-1, years)})
	return t.claim(i, end, valued|typed)
}

// isDayOfMonth tells "on the 3rd" from "the 3rd floor" and "the first one".
func (t *Text) isDayOfMonth(i, end int) bool {
	hasThe := t.Is(i-1, lex.The, lex.On) && t.At(i-1).Language != 0 || t.Is(i-1, lex.The)
	before := i - 1
	if hasThe && !t.Is(before, lex.On) {
		before--
	}
	dated := t.Is(before, lex.On, lex.By, lex.Until, lex.From, lex.Before, lex.After, lex.Dated)
	counts := t.ContentWord(end) && t.At(end).Kind != lex.Weekday && t.At(end).Kind != lex.DayPart
	switch {
	case t.Is(end, lex.Of) || t.At(end).Kind == lex.Cardinal && t.At(end).N == 1:
		return false
	case t.At(i).IsDigits() && end > i+1:
		return !counts || (hasThe || dated) && !t.Capitalised(end) && !t.Is(end, lex.Ranked)
	case t.At(end-1).Kind == lex.Ordinal:
		return hasThe && !counts && (dated || t.At(end-1).N > 3 || end > i+1 || t.Is(before, lex.For))
	}
	return hasThe && t.Is(before, lex.On) && t.At(i).IsDigits() && !counts && !t.At(end).IsDigits() && (before < i-1 || t.Is(end, '.') && t.speaks(i, lex.DottedDates))
}
