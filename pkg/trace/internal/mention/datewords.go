package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// writtenDate reads a date that gives its day of the month. If that is all, the caller decides whether it is a date.
func (t *Text) writtenDate(i int) written {
	if t.at(i).class == digits {
		if w := t.numericDate(i); w.end > 0 {
			return w
		}
		if at := t.skip(t.skip(i+1, '/', '-', '.', ',', lex.YearMark), lex.Of); isYear(t.integer(i)) && t.at(at).Kind == lex.Month {
			if w := t.monthFirst(at); w.end > 0 && w.year == 0 {
				w.year = t.integer(i)
				return valid(w)
			}
		}
	}
	if t.at(i).Kind == lex.Month {
		return t.monthFirst(i)
	}
	// "Next month, the 5th" is the only order that Japanese and Chinese have.
	if year, month, at := t.relativeMonth(i); at > 0 && t.at(i).class == unspaced {
		if n, end, isOrdinal := t.dayOfMonth(t.skip(at, lex.Of)); isOrdinal {
			return written{end: end, year: year, month: month, day: n, relative: true}
		}
	}
	return t.dayFirst(i)
}

// dayOfMonth reads "5", "5th", "five" or "twenty-first".
func (t *Text) dayOfMonth(i int) (n, end int, isOrdinal bool) {
	marked := func(i int) bool {
		return t.is(i, lex.OrdinalMark) && (t.glued(i) || !t.is(i, lex.Ranked, lex.Function))
	}
	switch a := t.at(i); {
	case a.class == digits && len(t.word(i)) <= 2:
		n, end = t.integer(i), i+1
		if marked(end) {
			end, isOrdinal = end+1, true
		} else if t.glued(end) && t.gluedDigits(end+1) && (t.at(end).char == ':' || t.at(end).char == '.' && !isYear(t.integer(end+1))) {
			return 0, 0, false
		}
	case a.Kind == lex.Ordinal:
		n, end, isOrdinal = int(a.N), i+1, true
	case a.Kind == lex.Cardinal && !a.Has(lex.A):
		if n, end = t.wordsBelowHundred(i); a.class == unspaced && marked(end) {
			end, isOrdinal = end+1, true
		}
	}
	if half, _ := t.meridiem(end); n < 1 || n > 31 || !isOrdinal && (half != unknownHalf || t.scaleAt(end) > 0) {
		return 0, 0, false
	}
	return n, end, isOrdinal
}

func (t *Text) monthFirst(i int) written {
	at := t.skip(t.skip(i+1, '.', ',', '-', '/'), lex.The)
	if t.at(i).class == unspaced {
		at = t.skip(at, lex.Of)
	}
	n, end, isOrdinal := t.dayOfMonth(at)
	if end == 0 || t.at(at).gap == lineBreak {
		return written{}
	}
	// After a pause, or after "may" as a verb, a plain number more likely counts something.
	pause := t.at(i+1).char == ',' || t.at(i+1).char == '.' && len(t.word(i)) > 4 || t.at(i+1).char == '-' && !t.glued(i+1)
	doubtful := pause || t.is(i, lex.AlsoWord) && !t.capitalised(i) && t.at(at).class != digits
	w := t.withYear(written{end: end, month: int(t.at(i).N), day: n})
	if doubtful && !isOrdinal && w.year == 0 && (t.contentWord(end) || t.is(at, lex.Pronoun)) || t.at(i).class == unspaced && !isOrdinal && t.counts(end) {
		return written{}
	}
	return w
}

func (t *Text) dayFirst(i int) written {
	n, end, isOrdinal := t.dayOfMonth(i)
	if end == 0 {
		return written{}
	}
	at := end
	if isOrdinal && t.is(end+1, lex.Of) && t.isPeriod(at, days) {
		at++
	}
	at = t.skip(at, lex.Of, '-', '/', '.', ',', lex.In)
	if year, month, after := t.relativeMonth(at); after > 0 && (isOrdinal || t.is(at-1, lex.Of) || t.is(i-1, lex.The, '-', lex.To)) {
		return written{end: after, year: year, month: month, day: n, relative: true}
	}
	if month := t.integer(at); t.is(at-1, lex.Of) && t.speaks(at-1, lex.DayFirst) && month >= 1 && month <= 12 && t.ends(at+1) {
		// "El 21 del 3" is a date, and "3 de 6 puntos" is none.
		if w := t.withYear(written{end: at + 1, month: month, day: n}); w.year != 0 || t.is(i-1, lex.On) && !t.counts(at+1) {
			return w
		}
	}
	if a := t.at(at); a.Kind == lex.Ordinal && a.N <= 12 && t.is(at-1, '.') && t.speaks(at, lex.DottedDates) {
		return t.withYear(written{end: at + 1, month: int(a.N), day: n})
	}
	alone := written{end: end, day: n}
	if t.at(at).Kind != lex.Month || t.at(at).gap == lineBreak || t.at(at).class == unspaced || !isOrdinal && t.is(at-1, ',', lex.In) {
		return alone
	}
	w := t.withYear(written{end: at + 1, month: int(t.at(at).N), day: n})
	if w.year != 0 || t.is(at-1, lex.Of) {
		return w
	}
	// In "for 2 March 5th" the month belongs to the day after it, and in "2 may be enough" it is a verb.
	_, nextDay, _ := t.dayOfMonth(at + 1)
	verb := t.is(at, lex.AlsoWord) && (!t.capitalised(at) && (t.contentWord(at+1) || t.is(at+1, lex.Auxiliary)) || t.is(at+1, lex.We) && t.at(at).language == 0)
	if verb || nextDay > 0 && t.at(at+1).gap < lineBreak && (!isOrdinal && !t.contentWord(nextDay) || t.at(at-1).class == sign && !t.glued(at)) {
		return alone
	}
	return w
}

// relativeMonth reads "this month", "next month" or "last month".
func (t *Text) relativeMonth(i int) (year, month, end int) {
	if t.is(i, lex.The) && !t.isPeriod(i+1, months) {
		i++
	}
	step, ok := t.step(i)
	if !ok && !t.is(i, lex.The) || !t.isPeriod(i+1, months) {
		return 0, 0, 0
	}
	y, m, _ := dateOf(addMonths(t.today(), step)).Date()
	return y, int(m), i + 2
}

// step reads "this", "next" or "last".
func (t *Text) step(i int) (int, bool) {
	return btoi(t.is(i, lex.Next)) - btoi(t.is(i, lex.Last)), t.is(i, lex.This, lex.Next, lex.Last)
}

func (t *Text) withYear(w written) written {
	if year, end, relative := t.year(w.end); end > 0 {
		w.year, w.end, w.relative = year, end, relative
	}
	return valid(w)
}

// year reads the year that follows a month or a day, with whatever stands before it.
func (t *Text) year(i int) (year, end int, relative bool) {
	at := i
	if t.at(i-1).Kind == lex.Month && len(t.word(i-1)) <= 4 && t.glued(i) {
		at = t.skip(at, '.')
	}
	at = t.skip(t.skip(at, ',', '-', '/'), lex.Of, lex.In)
	if t.at(at).gap == lineBreak {
		return 0, 0, false
	}
	if step, ok := t.step(at); ok && t.isPeriod(at+1, years) {
		return t.Now.Year() + step, at + 2, true
	}
	switch n := t.integer(at); {
	case isYear(n) && t.currencyAfter(at+1).To == 0:
		return n, at + 1, false
	case len(t.word(at)) == 2 && n >= 0 && at == i+1 && t.at(i).class == sign && t.glued(at) && t.glued(i) && t.gluedSign(i-2, t.at(i).char):
		return t.fullYear(n), at + 1, false // 23-Sep-20
	case t.at(at).char == '\'' && t.gluedDigits(at+1) && len(t.word(at+1)) == 2:
		return t.fullYear(t.integer(at + 1)), at + 2, false
	case t.at(at).Kind != lex.Cardinal:
		return 0, 0, false
	}
	if n := t.quantity(at); isYear(int(parseDecimal(n.text).n)) {
		return int(parseDecimal(n.text).n), n.end, false
	}
	century, next := int(t.at(at).N), t.skip(at+1, lex.Oh)
	if rest, end := t.wordsBelowHundred(next); end > 0 && isYear(century*100+rest) && (rest >= 10 || next > at+1) {
		return century*100 + rest, end, false
	}
	return 0, 0, false
}

// qualified fills in a month or a year that stands before the date at atom i, as in "next month on the 5th".
func (t *Text) qualified(i int, w written) written {
	if w.year != 0 || w.swappable {
		return w
	}
	if w.month != 0 && t.is(i-1, lex.Last) && t.at(i).Kind == lex.Month {
		if n, found := w.nearest(t.today(), -1); found {
			w.year, w.relative = dateOf(n).Year(), true
		}
		return w
	}
	if step, stepped := t.step(i - 2 - btoi(t.is(i-1, lex.Of))); stepped && t.at(i).class == unspaced && (t.isPeriod(i-1, years) || t.isPeriod(i-2, years)) {
		w.year, w.relative = t.Now.Year()+step, true
	}
	on := i - 1 - btoi(t.is(i-1, lex.The))
	if !t.is(on, lex.On) {
		return w
	}
	last := on - 1 - btoi(t.is(on-1, ','))
	step, stepped := t.step(last - 1)
	switch {
	case w.month == 0 && stepped && t.isPeriod(last, months):
		w.year, w.month, _ = t.relativeMonth(last - 1)
		w.relative = true
	case w.month == 0 && t.is(last-1, lex.In) && t.at(last).Kind == lex.Month:
		w.month = int(t.at(last).N)
	case w.month != 0 && stepped && t.isPeriod(last, years):
		w.year, w.relative = t.Now.Year()+step, true
	case w.month != 0 && t.is(last-1, lex.In) && isYear(t.integer(last)):
		w.year = t.integer(last)
	}
	return w
}

// countedFrom reports whether the time at atom i is only what another is counted from, as in "2 hours before 5pm".
func (t *Text) countedFrom(i int) bool {
	count := t.has(i-3, typed) || t.is(i-3, lex.A)
	return t.is(i-1, lex.Before, lex.After) && t.at(i-2).Kind == lex.Period && t.at(i-2).N <= hours && count && !t.is(i-4, lex.For)
}

// pastMidnight moves a night's small hours to the next day. "Friday night at 1am" is said of either.
func (t *Text) pastMidnight(c clock, d day) day {
	const dawn = 5
	switch {
	case d.To == 0 || c.late || c.first != c.other || c.first >= dawn*3600:
	case t.is(d.From, lex.Tonight) && t.Now.Hour() >= dawn:
		return d.shifted(func(n int) int { return n + 1 })
	case t.is(d.To, lex.Night) && !d.twofold:
		d.other, d.twofold = d.first+1, true
	}
	return d
}
