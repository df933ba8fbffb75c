package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// relativeDate reads "tomorrow", "last night", "the day after tomorrow", "the end of the month" or a holiday.
func (t *Text) relativeDate(i int) (d day) {
	end := i + 1
	switch a := t.At(i); {
	case a.Kind == lex.RelativeDay:
		d = t.fromToday(int(a.N))
	case a.Has(lex.Tonight):
		d = t.fromToday(0)
	case a.Has(lex.This) && t.Is(end, lex.PartOfDay) && (a.Language != 0 || a.Has(lex.Determiner) && !t.Is(end, lex.Night)):
		d, end = t.fromToday(0), end+1
	case a.Has(lex.Last) && t.Is(end, lex.Night) && !t.Is(i-1, lex.Determiner):
		d, end = t.fromToday(-1), end+1
	case (t.isPeriod(i, days) || t.isPeriod(i, weeks)) && !a.Has(lex.Several) && t.Is(end, lex.After, lex.Before) && t.At(t.skip(end+1, lex.The)).Kind != lex.Period:
		base := t.date(t.skip(end+1, lex.The))
		if base.To == 0 {
			return day{}
		}
		d, end = base.shifted(length{}.plus(decimal(1-2*btoi(t.Is(end, lex.Before))), a.N).move), base.To
	case a.Has(lex.EndOf) || a.Has(lex.Last) && t.isPeriod(end, days):
		year, month, after := t.monthAfter(end + btoi(t.isPeriod(end, days)))
		if t.Is(end, lex.Of) && t.isPeriod(end+1, months) {
			year, month, after = t.Now.Year(), int(t.Now.Month()), end+2
		}
		last, _ := dayNumber(year, month+1, 0)
		d, end = on(last), after
	case a.Kind == lex.Holiday && (t.has(i, joined) || !t.ContentWord(end)): // A Christmas tree is no date.
		w := t.withYear(written{end: end, month: int(a.N / 100), day: int(a.N % 100)})
		d, end = t.resolve(w), w.end
	default:
		return day{}
	}
	d.To = end
	return d
}

// fromToday returns the date count days after today. If the writer's zone is not known, their today may be a day off, and the date is shaky.
func (t *Text) fromToday(count int) day {
	d := on(t.today() + count)
	if d.shaky, d.other = t.Guessed, d.first+1; t.Now.Hour() < 12 {
		d.other = d.first - 1
	}
	return d
}

// adoptStatedDate lets "today is 2023-09-29" fix what the other dates of the text mean.
func (t *Text) adoptStatedDate() {
	if t.Wanted&(Date|Wall|Instant) == 0 || !t.Notable {
		return
	}
	for i := range t.Atoms {
		if !t.Is(i, lex.TodayIs) {
			continue
		}
		w := t.compactDate(i + 1)
		if w.end == 0 {
			w = t.writtenDate(i + 1)
		}
		if d := t.resolve(w); w.year != 0 && d.known && !d.twofold && !t.Now.IsZero() {
			t.Now, t.Guessed = t.Now.AddDate(0, 0, d.first-t.today()), false
			return
		}
	}
}
