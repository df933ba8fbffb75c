package mention

import (
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readDate reads a date, or a range of them.
func (t *Text) readDate(i int) int {
	if t.at(i).class == digits && len(t.word(i)) > 4 {
		t.noteCompactDate(i)
		return 0
	}
	if t.at(i).class == sign || t.at(i).class == digits && t.at(i+1).class == digits && !t.is(i-1, lex.The) {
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
	if t.glued(end) && t.spelled(end, "t", "_") && t.gluedDigits(end+1) {
		if end = t.readClock(end + 1); end == 0 {
			return 0
		}
		t.mark(d.To, d.To+2, inner|valued|typed)
	} else if !t.dateEnds(end) {
		return 0
	}
	if d.To == i+5 && len(t.Folded(d.Span)) == len("20-10-33") && t.at(i+1).char == '-' {
		// It may as well be a bank's sort code.
		t.report(Value{Key: Key{Kind: Number, Text: strings.Map(keepDigit, t.Folded(d.Span))}, Span: d.Span})
	}
	if value, after := t.fraction(i); after == d.To && t.at(i).class == digits && !t.is(i-1, lex.On, lex.By, lex.Until, lex.Dated) {
		t.reportNumber(Value{Span: d.Span}, numeral{text: value.String()}, false)
	}
	t.keep(d)
	return end
}

// dateEnds also allows the dash before another date or a time.
func (t *Text) dateEnds(i int) bool {
	return t.ends(i) || t.at(i).char == '-' && (t.date(i+1).To > 0 || t.face(i+1).firm)
}

// date reads one date in any form. Its To is zero if there is none.
func (t *Text) date(i int) day { return t.dateFrom(i, t.writtenDate(i)) }

// dateFrom is date for a caller that has already read what is written at atom i.
func (t *Text) dateFrom(i int, w written) (d day) {
	if t.at(i).class != digits || t.at(i+2).Kind == lex.Weekday {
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
	if t.at(i).Kind == lex.Month {
		month = int(t.at(i).N)
		year, end, _ = t.year(i + 1)
	} else if t.gluedSign(i+1, '-') && t.glued(i+2) && len(t.word(i+2)) == 2 && isYear(t.integer(i)) {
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
	hasThe := t.is(i-1, lex.The, lex.On) && t.at(i-1).language != 0 || t.is(i-1, lex.The)
	before := i - 1
	if hasThe && !t.is(before, lex.On) {
		before--
	}
	dated := t.is(before, lex.On, lex.By, lex.Until, lex.From, lex.Before, lex.After, lex.Dated)
	counts := t.contentWord(end) && t.at(end).Kind != lex.Weekday && t.at(end).Kind != lex.DayPart
	switch {
	case t.is(end, lex.Of) || t.at(end).Kind == lex.Cardinal && t.at(end).N == 1:
		return false
	case t.at(i).class == digits && end > i+1:
		return !counts || (hasThe || dated) && !t.capitalised(end) && !t.is(end, lex.Ranked)
	case t.at(end-1).Kind == lex.Ordinal:
		return hasThe && !counts && (dated || t.at(end-1).N > 3 || end > i+1 || t.is(before, lex.For))
	}
	return hasThe && t.is(before, lex.On) && t.at(i).class == digits && !counts && t.at(end).class != digits && (before < i-1 || t.is(end, '.') && t.speaks(i, lex.DottedDates))
}
