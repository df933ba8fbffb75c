package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// A half says which half of the day an hour is in.
type half uint8

const (
	unknownHalf half = iota
	beforeNoon
	afterNoon
	wholeDay // the hour is on a 24-hour clock
)

// A face is a time of day as it is written.
type face struct {
	end                  int
	hour, minute, second int
	half                 half
	// firm means that the words can only be a time. A bare "7" is not firm.
	firm bool
}

// face reads one time of day.
func (t *Text) face(i int) face {
	if f := t.pastOrTo(i); f.end > 0 {
		return f
	}
	return t.plainFace(i)
}

func (t *Text) plainFace(i int) face {
	f := t.hourAndMinute(i)
	if f.end == 0 || t.At(i).Kind == lex.NamedHour && !t.Is(f.end, lex.Plus, lex.Less) {
		return f
	}
	if t.Is(f.end, lex.OClock) && !t.At(f.end).StartsLine() {
		// "Heures" and "uur" also measure how long something takes.
		if t.At(f.end).Kind == lex.Period && !t.Is(i-1, lex.At, lex.Until) && !t.besideDayPart(Span{i, f.end + 1}) && !t.Is(i+1, ':') {
			return f
		}
		f.end, f.firm = f.end+1, true
	}
	if f = t.withMeridiem(f); f.minute == 0 {
		f = t.withMeridiem(t.withMinutes(i, f))
	}
	return f
}

func (t *Text) withMeridiem(f face) face {
	if h, end := t.meridiem(f.end); h != unknownHalf && (f.hour <= 12 || h == afterNoon) {
		if f.end, f.firm = end, true; f.hour <= 12 {
			f.half = h
		}
	} else if a := t.At(f.end); f.hour == 12 && a.Kind == lex.NamedHour {
		f.end, f.firm, f.half = f.end+1, true, [...]half{afterNoon, beforeNoon}[btoi(a.N == 24)]
	}
	return f
}

// withMinutes reads the minutes after an hour: "18 Uhr 12", "7時半", "ocho y veinte", "8 menos cuarto".
func (t *Text) withMinutes(i int, f face) face {
	linked := t.Is(f.end, lex.Plus, lex.Less)
	if !linked && !t.Is(f.end-1, lex.OClock) || linked && !f.firm && !t.Is(i-1, lex.At, lex.The) || t.At(f.end).Language == 0 {
		return f
	}
	count, end := t.minutes(t.skip(f.end+btoi(linked), lex.The))
	if end == 0 || !t.isPeriod(end-1, minutes) && (t.counts(end) || t.Is(end, lex.OClock, ':', '.') && t.Glued(end) && t.GluedDigits(end+1) || t.Is(end, lex.OClock)) {
		return f
	}
	if t.Is(f.end, lex.Less) {
		f = f.less(count)
	} else {
		f.minute = count
	}
	f.end, f.firm = end, true
	return f
}

// minutes reads "20", "twenty minutes", "a quarter" or "half".
func (t *Text) minutes(i int) (count, end int) {
	if t.Is(i, lex.A) && t.Is(i+1, lex.Quarter) {
		i++
	}
	switch count, end = t.wordsBelowHundred(i); {
	case t.Is(i, lex.Quarter):
		return 15, i + 1
	case t.Is(i, lex.Half):
		return 30, i + 1
	case count == 3 && t.At(end).Kind == lex.Parts && t.At(end).N == 4:
		return 45, end + 1
	case t.At(i).IsDigits():
		count, end = t.integer(i), i+1
	}
	if count < 1 || count > 59 || t.At(i).StartsLine() && i > 0 {
		return 0, 0
	}
	return count, end + btoi(t.isPeriod(end, minutes))
}

// less moves a whole hour back by some minutes.
func (f face) less(count int) face {
	if f.hour == 12 && (f.half == afterNoon || f.half == beforeNoon) {
		f.half = beforeNoon + afterNoon - f.half
	}
	f.hour, f.minute = (f.hour+23)%24, 60-count
	return f
}

func (t *Text) hourAndMinute(i int) face {
	if !t.At(i).IsDigits() {
		return t.spokenTime(i)
	}
	word := t.Word(i)
	f := face{end: i + 1, hour: t.integer(i)}
	if half, _ := t.meridiem(i + 1); len(word) > 2 && f.hour >= 100 && f.hour < 1260 && half != unknownHalf && (len(t.Word(i+1)) == 2 || !t.Glued(i+1)) {
		f.hour, f.minute = f.hour/100, f.hour%100 // 730pm
	} else if len(word) > 2 {
		return face{}
	}
	twoDigits := func(i int) bool { return t.GluedDigits(i) && len(t.Word(i)) == 2 && t.integer(i) < 60 }
	if t.Glued(i+1) && twoDigits(i+2) && (t.Is(i+1, ':', '.') || t.Spelled(i+1, "h", "u")) {
		f.minute, f.end, f.firm = t.integer(i+2), i+3, !t.Is(i+1, '.')
		if t.GluedSign(f.end, ':') && twoDigits(f.end+1) {
			if f.second, f.end, f.half = t.integer(f.end+1), f.end+2, wholeDay; t.GluedSign(f.end, '.') && t.GluedDigits(f.end+1) {
				f.end += 2
			}
		}
	} else if half, _ := t.meridiem(i + 2); half != unknownHalf && t.oneSpace(i+1) && len(t.Word(i+1)) == 2 && t.integer(i+1) >= 13 && t.integer(i+1) < 60 {
		f.minute, f.end = t.integer(i+1), i+2 // 7 30 pm
	}
	if f.hour > 12 || word[0] == '0' || f.firm && t.Spelled(i+1, "h") {
		f.half = wholeDay
	}
	if f.hour > 24 || f.hour == 24 && f.minute > 0 || f.minute > 59 {
		return face{}
	}
	return f
}

// meridiem reads "pm", "p.m." or the "p" of "9p".
func (t *Text) meridiem(i int) (half, int) {
	a, end := t.At(i), i+1
	if !a.IsLetters() || a.StartsLine() {
		return unknownHalf, i
	}
	if a.Marks&joined != 0 && t.GluedSign(end, '.') && !t.At(end+1).StartsLine() && (!t.Capitalised(end+1) || t.At(end+1).Kind != 0 || t.At(end+1).Key != "") {
		end++
	}
	letter := t.Glued(i) && (t.At(i-2).Char == ':' || !t.Capitalised(i) && t.Is(i-2, '-', lex.At, lex.To, lex.From, lex.By, lex.Until, lex.About))
	switch {
	case a.Has(lex.AM) || letter && t.Spelled(i, "a"):
		return beforeNoon, end
	case a.Has(lex.PM) || letter && t.Spelled(i, "p"):
		return afterNoon, end
	}
	return unknownHalf, i
}

// spokenTime reads "noon", "seven" or "six forty-three".
func (t *Text) spokenTime(i int) face {
	if a := t.At(i); a.Kind == lex.NamedHour {
		return face{end: i + 1, hour: int(a.N), half: wholeDay, firm: true}
	}
	hour, end := t.wordsBelowHundred(i)
	if end > 0 && (hour == 0 || hour > 12) && hour <= 24 && t.Is(end, lex.OClock) {
		return face{end: end, hour: hour, half: wholeDay}
	}
	// Before anything but "o'clock", a word that is also an article is no hour.
	if hour < 1 || hour > 12 || t.Is(i, lex.A) && !t.Is(i-1, lex.At, lex.HalfTo) && !t.Is(end, lex.OClock) || t.At(i).IsUnspaced() && !t.Is(end, lex.OClock) {
		return face{}
	}
	f := face{end: end, hour: hour}
	at := t.skip(t.afterHyphen(end), lex.Oh)
	if minute, end := t.wordsBelowHundred(at); end > 0 && minute < 60 && (minute >= 10 || t.Is(at-1, lex.Oh)) {
		f.minute, f.end = minute, end
	}
	return f
}

// pastOrTo reads "half past 1", "20 min past eight", "a quarter to 5" or "halb acht".
func (t *Text) pastOrTo(i int) face {
	count, end := t.minutes(i)
	link, hour := t.afterHyphen(end), t.afterHyphen(t.afterHyphen(end)+1)
	// Without "minutes", "ten to six" may be a range and "5 after 6" anything.
	explicit := t.Is(end-1, lex.Quarter) || t.isPeriod(end-1, minutes)
	spoken := t.At(i).Kind == lex.Cardinal && count%5 == 0 && (t.Is(i-1, lex.At, lex.Is, lex.About) || count >= 20)
	switch {
	case t.Is(i, lex.HalfTo):
		count, link, hour = 30, i, i+1
	case end == 0 || t.At(i).IsUnspaced() || !t.Is(link, lex.Past, lex.After, lex.To, lex.Until, lex.Before):
		return face{}
	case !explicit && !spoken && (!t.Is(link, lex.Past) || t.At(link).Language != 0 && !t.Is(i-1, lex.At)):
		return face{}
	}
	f := t.plainFace(hour)
	if t.Is(hour, lex.HalfTo) && hour > i+1 {
		f = t.pastOrTo(hour)
	}
	switch past := t.Is(link, lex.Past, lex.After); {
	case f.end == 0 || !f.firm && t.ContentWord(f.end) && t.At(f.end).Kind == 0 && !t.Is(i-1, lex.At):
		return face{}
	case t.Is(hour, lex.HalfTo) && count < 30:
		f.minute += count * (2*btoi(past) - 1)
	case f.minute != 0:
		return face{}
	case past:
		f.minute = count
	default:
		f = f.less(count)
	}
	f.firm = true
	return f
}
