package mention

import "time"

// A day is a mention of a date, with its readings in days since 1970.
type day struct {
	Span
	sentence     int
	first, other int
	// known is false for a date that cannot be worked out. It still keeps a time from being put on another day.
	known, twofold, relative bool
	// shaky means that the writer's zone is not known, so that "tomorrow" could be the date other. That is shown as a doubt, and never credited.
	shaky bool
}

func on(n int) day { return day{first: n, known: true, relative: true} }

func either(n, other int) day {
	return day{first: n, other: other, known: true, twofold: n != other, relative: true}
}

// shifted moves every reading of d.
func (d day) shifted(move func(int) int) day {
	d.first, d.other = move(d.first), move(d.other)
	return d
}

func dateOf(n int) time.Time { return time.Unix(int64(n)*secondsPerDay, 0).UTC() }

// dayNumber returns the number of a date, and whether the calendar has it. The month may run over into other years.
func dayNumber(year, month, dayOfMonth int) (int, bool) {
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	return int(date.Unix() / secondsPerDay), date.Day() == dayOfMonth
}

func (t *Text) today() int {
	year, month, dayOfMonth := t.Now.Date()
	n, _ := dayNumber(year, int(month), dayOfMonth)
	return n
}

// weekdayOf counts from Monday as 0.
func weekdayOf(n int) int { return (int(dateOf(n).Weekday()) + 6) % 7 }

// comingWeekday returns the first such weekday on or after from.
func comingWeekday(from, weekday int) int { return from + (weekday-weekdayOf(from)+7)%7 }

// addMonths stops at the end of a shorter month: a month after 31 January is the last day of February.
func addMonths(n, count int) int {
	year, month, dayOfMonth := dateOf(n).Date()
	moved, _ := dayNumber(year, int(month)+count, dayOfMonth)
	last, _ := dayNumber(year, int(month)+count+1, 0)
	return min(moved, last)
}

// A written is a date as its words give it. A part that they leave out, such as the year, is zero.
type written struct {
	end              int
	year, month, day int
	// swappable means that the day and the month may be the other way round.
	swappable bool
	// relative means that the year or the month came from "next" or "this".
	relative bool
}

// nearest returns the first date that fits w on or after from, or the last before it if step is -1.
func (w written) nearest(from, step int) (int, bool) {
	year, month, _ := dateOf(from).Date()
	for i := range 9 {
		n, valid := dayNumber(year+i*step, w.month, w.day)
		if w.month == 0 {
			n, valid = dayNumber(year, int(month)+i*step, w.day)
		}
		if valid && (n >= from) == (step > 0) {
			return n, true
		}
	}
	return 0, false
}

// resolve fills in what w leaves out: a date with no year is the coming one, and far ahead it may be the last one.
func (t *Text) resolve(w written) day {
	if w.swappable && w.day != w.month {
		d := t.resolve(written{year: w.year, month: w.month, day: w.day})
		d.other = t.resolve(written{year: w.year, month: w.day, day: w.month}).first
		d.twofold = true
		return d
	}
	if w.year != 0 {
		n, valid := dayNumber(w.year, w.month, w.day)
		return day{first: n, known: valid, relative: w.relative}
	}
	today := t.today()
	coming, valid := w.nearest(today, 1)
	if !valid {
		return day{}
	}
	if last, valid := w.nearest(today, -1); valid && coming > addMonths(today, 6) {
		return either(coming, last)
	}
	if topic := t.latest(); w.month == 0 && topic.known && !topic.twofold && topic.first > coming {
		// After "May 20th", "the 25th" may well be in May.
		year, month, _ := dateOf(topic.first).Date()
		if same, valid := dayNumber(year, int(month), w.day); valid {
			return either(coming, same)
		}
	}
	return on(coming)
}

// A Topic is what carries over from one text to the next: the date and the zone of a time that has none, and the language.
type Topic struct {
	language uint8
	zone     zone
	day      day
	// spoken means that some date has been mentioned, even if it is not clear which one is meant.
	spoken bool
}

// IsEnglish reports whether the writer has used no other language of late.
func (t Topic) IsEnglish() bool { return t.language == 0 }

// Zoneless returns the topic for another writer, who shares the date but not the zone.
func (t Topic) Zoneless() Topic { return Topic{language: t.language, day: t.day, spoken: t.spoken} }

func (t *Text) latest() day {
	if len(t.days) > 0 {
		return t.days[len(t.days)-1]
	}
	return t.Topic.day
}
