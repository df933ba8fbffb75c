package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// writtenDate reads a date that gives its day of the month. It also reads a day alone, such as "5th", and the caller then decides whether that is a date.
func (t *Text) writtenDate(i int) written {
	if t.At(i).IsDigits() {
		if w := t.numericDate(i); w.end > 0 {
			return w
		}
		if at := t.skip(t.skip(i+1, '/', '-', '.', ',', lex.YearMark), lex.Of); isYear(t.integer(i)) && t.At(at).Kind == lex.Month {
			if w := t.monthFirst(at); w.end > 0 && w.year == 0 {
				w.year = t.integer(i)
				return valid(w)
			}
		}
	}
	if t.At(i).Kind == lex.Month {
		return t.monthFirst(i)
	}
	// "Next month, the 5th" is the only order that Japanese and Chinese have.
	if year, month, at := t.relativeMonth(i); at > 0 && t.At(i).IsUnspaced() {
		if n, end, isOrdinal := t.dayOfMonth(t.skip(at, lex.Of)); isOrdinal {
			return written{end: end, year: year, month: month, day: n, relative: true}
		}
	}
	return t.dayFirst(i)
}

// dayOfMonth reads "5", "5th", "five" or "twenty-first".
func (t *Text) dayOfMonth(i int) (n, end int, isOrdinal bool) {
	marked := func(i int) bool {
		return t.Is(i, lex.OrdinalMark) && (t.Glued(i) || !t.Is(i, lex.Ranked, lex.Function))
	}
	switch a := t.At(i); {
	case a.IsDigits() && len(t.Word(i)) <= 2:
		n, end = t.integer(i), i+1
		if marked(end) {
			end, isOrdinal = end+1, true
		} else if t.Glued(end) && t.GluedDigits(end+1) && (t.At(end).Char == ':' || t.At(end).Char == '.' && !isYear(t.integer(end+1))) {
			return 0, 0, false
		}
	case a.Kind == lex.Ordinal:
		n, end, isOrdinal = int(a.N), i+1, true
	case a.Kind == lex.Cardinal && !a.Has(lex.A):
		if n, end = t.wordsBelowHundred(i); a.IsUnspaced() && marked(end) {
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
	if t.At(i).IsUnspaced() {
		at = t.skip(at, lex.Of)
	}
	n, end, isOrdinal := t.dayOfMonth(at)
	if end == 0 || t.At(at).StartsLine() {
		return written{}
	}
	// After a pause, or after "may" as a verb, a plain number more likely counts something.
	pause := t.At(i+1).Char == ',' || t.At(i+1).Char == '.' && len(t.Word(i)) > 4 || t.At(i+1).Char == '-' && !t.Glued(i+1)
	doubtful := pause || t.Is(i, lex.AlsoWord) && !t.Capitalised(i) && !t.At(at).IsDigits()
	w := t.withYear(written{end: end, month: int(t.At(i).N), day: n})
	if doubtful && !isOrdinal && w.year == 0 && (t.ContentWord(end) || t.Is(at, lex.Pronoun)) || t.At(i).IsUnspaced() && !isOrdinal && t.counts(end) {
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
	if isOrdinal && t.Is(end+1, lex.Of) && t.isPeriod(at, days) {
		at++
	}
	at = t.skip(at, lex.Of, '-', '/', '.', ',', lex.In)
	if year, month, after := t.relativeMonth(at); after > 0 && (isOrdinal || t.Is(at-1, lex.Of) || t.Is(i-1, lex.The, '-', lex.To)) {
		return written{end: after, year: year, month: month, day: n, relative: true}
	}
	if month := t.integer(at); t.Is(at-1, lex.Of) && t.speaks(at-1, lex.DayFirst) && month >= 1 && month <= 12 && t.ends(at+1) {
		// "El 21 del 3" is a date, and "3 de 6 puntos" is none.
		if w := t.withYear(written{end: at + 1, month: month, day: n}); w.year != 0 || t.Is(i-1, lex.On) && !t.counts(at+1) {
			return w
		}
	}
	if a := t.At(at); a.Kind == lex.Ordinal && a.N <= 12 && t.Is(at-1, '.') && t.speaks(at, lex.DottedDates) {
		return t.withYear(written{end: at + 1, month: int(a.N), day: n})
	}
	alone := written{end: end, day: n}
	if t.At(at).Kind != lex.Month || t.At(at).StartsLine() || t.At(at).IsUnspaced() || !isOrdinal && t.Is(at-1, ',', lex.In) {
		return alone
	}
	w := t.withYear(written{end: at + 1, month: int(t.At(at).N), day: n})
	if w.year != 0 || t.Is(at-1, lex.Of) {
		return w
	}
	// In "for 2 March 5th" the month belongs to the day after it, and in "2 may be enough" it is a verb.
	_, nextDay, _ := t.dayOfMonth(at + 1)
	verb := t.Is(at, lex.AlsoWord) && (!t.Capitalised(at) && (t.ContentWord(at+1) || t.Is(at+1, lex.Auxiliary)) || t.Is(at+1, lex.We) && t.At(at).Language == 0)
	if verb || nextDay > 0 && !t.At(at+1).StartsLine() && (!isOrdinal && !t.ContentWord(nextDay) || t.At(at-1).IsSign() && !t.Glued(at)) {
		return alone
	}
	return w
}

// relativeMonth reads "this month", "next month" or "last month".
func (t *Text) relativeMonth(i int) (year, month, end int) {
	if t.Is(i, lex.The) && !t.isPeriod(i+1, months) {
		i++
	}
	step, ok := t.step(i)
	if !ok && !t.Is(i, lex.The) || !t.isPeriod(i+1, months) {
		return 0, 0, 0
	}
	y, m, _ := dateOf(addMonths(t.today(), step)).Date()
	return y, int(m), i + 2
}

// step reads "this", "next" or "last".
func (t *Text) step(i int) (int, bool) {
	return btoi(t.Is(i, lex.Next)) - btoi(t.Is(i, lex.Last)), t.Is(i, lex.This, lex.Next, lex.Last)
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
	if t.At(i-1).Kind == lex.Month && len(t.Word(i-1)) <= 4 && t.Glued(i) {
		at = t.skip(at, '.')
	}
	at = t.skip(t.skip(at, ',', '-', '/'), lex.Of, lex.In)
	if t.At(at).StartsLine() {
		return 0, 0, false
	}
	if step, ok := t.step(at); ok && t.isPeriod(at+1, years) {
		return t.Now.Year() + step, at + 2, true
	}
	switch n := t.integer(at); {
	case isYear(n) && t.currencyAfter(at+1).To == 0:
		return n, at + 1, false
	case len(t.Word(at)) == 2 && n >= 0 && at == i+1 && t.At(i).IsSign() && t.Glued(at) && t.Glued(i) && t.GluedSign(i-2, t.At(i).Char):
		return t.fullYear(n), at + 1, false // 23-Sep-20
	case t.At(at).Char == '\'' && t.GluedDigits(at+1) && len(t.Word(at+1)) == 2:
		return t.fullYear(t.integer(at + 1)), at + 2, false
	case t.At(at).Kind != lex.Cardinal:
		return 0, 0, false
	}
	if n := t.quantity(at); isYear(int(parseDecimal(n.text))) {
		return int(parseDecimal(n.text)), n.end, false
	}
	century, next := int(t.At(at).N), t.skip(at+1, lex.Oh)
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
	if w.month != 0 && t.Is(i-1, lex.Last) && t.At(i).Kind == lex.Month {
		if n, found := w.nearest(t.today(), -1); found {
			w.year, w.relative = dateOf(n).Year(), true
		}
		return w
	}
	if step, stepped := t.step(i - 2 - btoi(t.Is(i-1, lex.Of))); stepped && t.At(i).IsUnspaced() && (t.isPeriod(i-1, years) || t.isPeriod(i-2, years)) {
		w.year, w.relative = t.Now.Year()+step, true
	}
	on := i - 1 - btoi(t.Is(i-1, lex.The))
	if !t.Is(on, lex.On) {
		return w
	}
	last := on - 1 - btoi(t.Is(on-1, ','))
	step, stepped := t.step(last - 1)
	switch {
	case w.month == 0 && stepped && t.isPeriod(last, months):
		w.year, w.month, _ = t.relativeMonth(last - 1)
		w.relative = true
	case w.month == 0 && t.Is(last-1, lex.In) && t.At(last).Kind == lex.Month:
		w.month = int(t.At(last).N)
	case w.month != 0 && stepped && t.isPeriod(last, years):
		w.year, w.relative = t.Now.Year()+step, true
	case w.month != 0 && t.Is(last-1, lex.In) && isYear(t.integer(last)):
		w.year = t.integer(last)
	}
	return w
}
