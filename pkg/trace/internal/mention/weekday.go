package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// weekdayDate reads a date that is given by its weekday: "Friday", "next Friday", "Friday the 13th", "the first Monday of May".
func (t *Text) weekdayDate(i int) day {
	if d := t.nthWeekday(i); d.To > 0 {
		return d
	}
	step, stepped := t.step(i)
	at := i
	if stepped {
		if at++; t.Is(i, lex.This) && t.Is(at, lex.Coming, lex.Past, lex.Next) {
			step, _ = t.step(at)
			at++
		}
	}
	if in := t.skip(t.skip(at+1, ','), lex.On, lex.Of); stepped && t.isPeriod(at, weeks) && t.isWeekday(in) {
		return t.inWeek(step, in, in+1)
	}
	if stepped && t.isWeekday(at) && t.speaks(at, lex.StepsByWeek) {
		return t.inWeek(step, at, at+1)
	}
	if !t.isWeekday(at) {
		return day{}
	}
	if d := t.datedWeekday(at); d.To > 0 {
		return d
	}
	week := t.skip(t.skip(t.skip(at+1, ','), lex.Of, lex.In), lex.The)
	if step, ok := t.step(week); ok && t.isPeriod(week+1, weeks) {
		return t.inWeek(step, at, week+2)
	}
	d := t.steppedWeekday(at, step, stepped)
	if t.placedByMore(at) {
		d = day{}
	}
	d.To = at + 1
	if t.Is(at+1, lex.AfterNext) {
		after := comingWeekday(t.today()+1, int(t.At(at).N)) + 7
		d = either(after, after+7)
		d.To = at + 2
	}
	return d
}

// placedByMore reports whether a weekday is not simply the coming one, as in "Friday in two weeks" or "the Friday before last".
func (t *Text) placedByMore(i int) bool {
	later := t.Is(i+1, lex.In, lex.Within) && (t.At(i+2).Kind == lex.Month || t.isPeriod(i+3, weeks) || t.isPeriod(i+3, fortnights))
	return later || t.Is(i-1, lex.The) && t.Is(i+1, lex.Before, lex.After) || t.Is(i-1, lex.On) && t.isPeriod(i-2, weeks) && !t.Is(i-3, lex.This, lex.Next, lex.Last)
}

// isWeekday passes over the abbreviations that are also words, unless they stand where a date would.
func (t *Text) isWeekday(i int) bool {
	if t.At(i).Kind != lex.Weekday || !t.Is(i, lex.AlsoWord) {
		return t.At(i).Kind == lex.Weekday
	}
	next := t.skip(i+1, ',', '.')
	return t.Is(i-1, lex.On, lex.Next, lex.This, lex.Last, lex.By, lex.Until, lex.Coming) || t.isPeriod(next+1, weeks) || t.At(next).IsDigits() || t.At(next).Kind == lex.Month
}

func (t *Text) steppedWeekday(i, step int, stepped bool) day {
	today, weekday := t.today(), int(t.At(i).N)
	switch {
	case t.Is(i-1, lex.OtherDay):
		return day{} // It is some other day than the coming one.
	case step == 0 || !stepped:
		coming := comingWeekday(today, weekday)
		if start := t.latest(); t.Is(i-1, '-', lex.To, lex.Until) && start.To == i-1 && start.known && start.first > coming {
			return either(coming, comingWeekday(start.first, weekday))
		}
		return on(coming)
	case t.Is(i-1, lex.Coming):
		return on(comingWeekday(today+1, weekday))
	case step > 0:
		return either(comingWeekday(today+1, weekday), comingWeekday(today+8, weekday))
	case weekday < weekdayOf(today) && t.Is(i-1, lex.Last):
		return either(comingWeekday(today-7, weekday), comingWeekday(today-14, weekday))
	}
	return on(comingWeekday(today-7, weekday))
}

// inWeek returns the weekday at atom i in this week, or one that is step weeks away. Weeks start on Monday.
func (t *Text) inWeek(step, i, end int) day {
	today := t.today()
	d := on(today - weekdayOf(today) + 7*step + int(t.At(i).N))
	d.To = end
	return d
}

// datedWeekday reads a weekday that only confirms the date after it.
func (t *Text) datedWeekday(i int) day {
	at := t.skip(t.skip(t.skip(i+1, '.'), ',', '-', '('), lex.The, lex.On)
	w := t.writtenDate(at)
	if w.end == 0 || t.At(at).StartsLine() {
		return day{}
	}
	weekday, d := int(t.At(i).N), t.resolve(w)
	if _, _, isOrdinal := t.dayOfMonth(at); w.month == 0 {
		coming, _ := w.nearest(t.today(), 1)
		fits := weekdayOf(coming) == weekday
		if !isOrdinal && (!fits || t.ContentWord(w.end) || !t.ends(w.end) || t.Is(w.end, lex.To, '-')) || !t.At(at).IsDigits() && t.ContentWord(w.end) {
			return day{}
		}
		d = t.onWeekday(w, weekday)
	} else if d.twofold && (weekdayOf(d.first) == weekday) != (weekdayOf(d.other) == weekday) && w.swappable {
		if d.twofold = false; weekdayOf(d.other) == weekday {
			d.first = d.other
		}
	}
	d.To = w.end
	return d
}

// onWeekday returns the coming day of the month, or a near one that does fall on the weekday.
func (t *Text) onWeekday(w written, weekday int) day {
	coming, _ := w.nearest(t.today(), 1)
	last, _ := w.nearest(t.today(), -1)
	later, _ := w.nearest(coming+1, 1)
	for _, n := range [...]int{coming, last, later} {
		if weekdayOf(n) == weekday {
			return either(n, coming)
		}
	}
	return either(coming, comingWeekday(t.today(), weekday))
}

// afterWeekday skips the weekday in "August 3, Friday".
func (t *Text) afterWeekday(i int) int {
	if at := t.skip(i, ',', '-', '('); t.At(at).Kind == lex.Weekday && !t.At(at).StartsLine() && t.writtenDate(t.skip(t.skip(at+1, ','), lex.The)).month == 0 && (t.Glued(at) || t.At(i).Char != '-') {
		return at + 1
	}
	return i
}

// nthWeekday reads "first Monday of next month". A time may stand before the month.
func (t *Text) nthWeekday(i int) day {
	nth, at, isOrdinal := t.dayOfMonth(i)
	if t.Is(i, lex.Last) {
		nth, at, isOrdinal = 0, i+1, true
	}
	if !isOrdinal || nth > 5 || t.At(at).Kind != lex.Weekday {
		return day{}
	}
	for of := at + 1; of < at+12 && (of == at+1 || t.At(at+1).IsDigits()); of++ {
		year, month, end := t.monthAfter(of)
		if end == 0 {
			continue
		}
		first, _ := dayNumber(year, month, 1)
		d := on(comingWeekday(first, int(t.At(at).N)) + 7*(nth-1))
		if nth == 0 {
			d = on(comingWeekday(addMonths(first, 1)-7, int(t.At(at).N)))
		}
		if d.To = end; of > at+1 {
			d.To = at + 1
		}
		return d
	}
	if nth == 0 || t.At(i).IsDigits() {
		return day{}
	}
	return day{Span: Span{i, at + 1}}
}

// monthAfter reads "of next month" or "in May", which is the coming May unless it has a year.
func (t *Text) monthAfter(i int) (year, month, end int) {
	if !t.Is(i, lex.Of, lex.In) {
		return 0, 0, 0
	}
	if t.At(i+1).Kind != lex.Month {
		return t.relativeMonth(i + 1)
	}
	month = int(t.At(i + 1).N)
	if year, end, _ = t.yearOr(i + 2); year == 0 {
		if year = t.Now.Year(); month < int(t.Now.Month()) {
			year++
		}
	}
	return year, month, end
}
