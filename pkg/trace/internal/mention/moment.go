package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

func (t *Text) joinsDateAndTime(i int) bool { return t.is(i, ',', lex.At, lex.On, '@') }

func (t *Text) reportClock(c clock, d day) {
	if c.zone.state == noZone {
		c.zone = t.zone
	}
	whole := Value{Span: c.Span, Relative: d.relative || d.To == 0, zoned: c.zone.isNamed()}
	if d.To > 0 {
		whole.dateAt = d.From + 1
		between := Span{min(d.To, c.To), max(d.From, c.From)}
		if n := between.To - between.From; n == 0 || n <= 2 && t.joinsDateAndTime(between.To-1) && t.joinsDateAndTime(between.From) || t.has(c.From, inner) {
			whole.Span = Span{min(d.From, c.From), max(d.To, c.To)}
		}
	}
	if c.late && (d.To == 0 || d.From < c.From || t.distance(Span{c.To, d.From}) > 1 || t.is(d.To-1, lex.Night, lex.Tonight)) {
		d = d.shifted(func(n int) int { return n + 1 })
	}
	if c.first == secondsPerDay && !d.twofold && d.To > 0 && !t.is(d.From, lex.Tonight) {
		// Midnight on Friday may be either end of it.
		d.other, d.twofold = d.first-1, true
	}
	for _, pair := range [...][2]int{{c.first, c.other}, {c.other, c.first}} {
		t.reportTimeOfDay(c, d, pair[0], pair[1])
		if d.known {
			t.reportOnDay(whole, c.zone, d, pair[0], pair[1])
		}
		if d.known && d.twofold {
			swapped := d
			swapped.first, swapped.other = d.other, d.first
			t.reportOnDay(whole, c.zone, swapped, pair[0], pair[1])
		}
		if c.first == c.other || c.asWritten {
			break
		}
	}
}

func (t *Text) reportTimeOfDay(c clock, d day, second, other int) {
	v := Value{Key: Key{Kind: Clock, N: int64(second % secondsPerDay)}, Span: c.Span, zoned: c.zone.isNamed()}
	if other != second {
		v.Other = Key{Kind: Clock, N: int64(other)}
	}
	t.report(v)
	if !d.known {
		d.first = t.today()
	}
	onClock := func(kind Kind, second int) Key {
		return Key{Kind: kind, N: int64((second + 2*secondsPerDay) % secondsPerDay)}
	}
	offset, rival, ok := t.offsets(c.zone, d.first)
	if !ok {
		return
	}
	if rival != offset {
		v.Key, v.Other = onClock(ClockUTC, second-rival), onClock(Clock, second+rival-offset)
		t.report(v)
		v.Other = onClock(Clock, second+offset-rival)
	}
	if c.zone.state == unknownPlace {
		v.Other = onClock(Clock, second)
	}
	v.Key = onClock(ClockUTC, second-offset)
	t.report(v)
}

func (t *Text) reportOnDay(v Value, z zone, d day, second, other int) {
	wall := func(day, second int) Key { return Key{Kind: Wall, N: int64(day)*secondsPerDay + int64(second)} }
	if v.Key = wall(d.first, second); other != second {
		v.Other = wall(d.first, other)
	} else if d.twofold || d.shaky {
		v.Other = wall(d.other, second)
	}
	t.report(v)
	offset, rival, ok := t.offsets(z, d.first)
	if !ok {
		return
	}
	local := v.N
	if rival != offset {
		shift := int64(offset - rival)
		v.Key, v.Other = Key{Kind: Instant, N: local - int64(rival)}, Key{Kind: Wall, N: local - shift}
		t.report(v)
		v.Other.N = local + shift
	}
	if z.state == unknownPlace && v.Other.Kind == 0 {
		v.Other = Key{Kind: Wall, N: local} // The other reading is that time on the clocks of the place.
	}
	v.Key = Key{Kind: Instant, N: local - int64(offset)}
	t.report(v)
}

func (z zone) isNamed() bool { return z.state == knownZone || z.state == unknownZone }
