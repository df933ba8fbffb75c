package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

func (t *Text) joinsDateAndTime(i int) bool { return t.Is(i, ',', lex.At, lex.On, '@') }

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
	if c.late && (d.To == 0 || d.From < c.From || t.distance(Span{c.To, d.From}) > 1 || t.Is(d.To-1, lex.Night, lex.Tonight)) {
		d = d.shifted(lengths[days].move)
	}
	if c.first == secondsPerDay && !d.twofold && d.To > 0 && !t.Is(d.From, lex.Tonight) {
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
	if !d.known {
		d.first = t.today()
	}
	t.reportInZone(v, ClockUTC, c.zone, d.first)
}

func (t *Text) reportOnDay(v Value, z zone, d day, second, other int) {
	wall := func(day, second int) Key { return Key{Kind: Wall, N: int64(day)*secondsPerDay + int64(second)} }
	if v.Key = wall(d.first, second); other != second {
		v.Other = wall(d.first, other)
	} else if d.twofold || d.shaky {
		v.Other = wall(d.other, second)
	}
	t.reportInZone(v, Instant, z, d.first)
}

// reportInZone reports a local time, and then the same time in UTC, as a value of the kind inUTC, for each offset that its zone may have.
func (t *Text) reportInZone(v Value, inUTC Kind, z zone, day int) {
	t.report(v)
	offset, rival, ok := t.offsets(z, day)
	if !ok {
		return
	}
	local := v.Key
	moved := func(kind Kind, seconds int) Key {
		if local.Kind == Clock {
			return Key{Kind: kind, N: (local.N + int64(seconds) + 2*secondsPerDay) % secondsPerDay}
		}
		return Key{Kind: kind, N: local.N + int64(seconds)}
	}
	if rival != offset {
		v.Key, v.Other = moved(inUTC, -rival), moved(local.Kind, rival-offset)
		t.report(v)
		v.Other = moved(local.Kind, offset-rival)
	}
	if z.state == unknownPlace && v.Other.Kind == 0 {
		v.Other = local // The other reading is that time on the clocks of the place.
	}
	v.Key = moved(inUTC, -offset)
	t.report(v)
}

func (z zone) isNamed() bool { return z.state == knownZone || z.state == unknownZone }
