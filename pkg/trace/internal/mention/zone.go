package mention

import (
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A Lambda has no zone database of its own.

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A zone is a time zone that the words name.
type zone struct {
	state zoneState
	// standard means that the name is that of its winter time, which people also use in summer.
	standard bool
	// location is nil for a zone that is always minutes ahead of UTC.
	location *time.Location
	minutes  int16
}

type zoneState uint8

const (
	noZone zoneState = iota
	knownZone
	unknownZone  // a zone that is not listed, whose times are compared only by the clock
	unknownPlace // a place that is not listed, which may or may not be in the writer's zone
)

// zoneAfter reads the zone that follows a time, and returns the end of both.
func (t *Text) zoneAfter(f face) (zone, int) {
	i := f.end
	// A minus is the dash of a range, unless the time has seconds or is part of a timestamp, or it is spaced as in "15:00 -05:00".
	stamp := f.firm && t.At(i-4).Char == ':' || t.At(i-2).Char == '.' && t.At(i-4).Char == ':' || t.Spelled(i-4, "t") ||
		!t.Glued(i) && strings.HasPrefix(t.Word(i+1), "0") && f.hour > t.integer(i+1)%100
	if z, end := t.numericZone(i); end > 0 && f.firm && (t.At(i).Char == '+' || stamp && t.At(end).Char != ':' && t.Glued(i+1)) {
		return z, end
	}
	at := t.skip(t.skip(i, ',', '('), lex.In)
	if z, end := t.namedZone(at, f.firm); end > 0 {
		if at == i && t.ends(end) && !t.Is(end-1, lex.Time) {
			return z, end
		}
		return z, i
	}
	if t.Is(at-1, lex.In) {
		return t.zoneOfCity(at), i
	}
	return zone{}, i
}

// zoneOfCity reads the "London" of "3pm in London". Central Park and Mountain View are in no zone of those names.
func (t *Text) zoneOfCity(i int) zone {
	switch {
	case t.Is(i, lex.Place) && !t.Is(i, lex.Compass) && (len(t.Word(i)) >= 4 || t.UpperCase(i)):
		return t.zoneOf(i)
	case t.Capitalised(i) && !t.At(i).Own && !t.At(i+1).Own && t.At(i).Kind == 0 && !t.At(i+1).IsDigits(), t.Capitalised(i) && !t.At(i).Known && !t.Capitalised(i+1):
		return zone{state: unknownPlace}
	}
	return zone{}
}

// numericZone reads +02:00, -0800 or +2.
func (t *Text) numericZone(i int) (zone, int) {
	char, n, end := t.At(i).Char, t.integer(i+1), i+2
	if char != '+' && char != '-' || n < 0 || !t.Glued(i+1) {
		return zone{}, 0
	}
	minutes := n * 60
	if len(t.Word(i+1)) > 2 {
		minutes = n/100*60 + n%100
	} else if t.GluedSign(end, ':') && t.GluedDigits(end+1) && len(t.Word(end+1)) == 2 {
		minutes, end = minutes+t.integer(end+1), end+2
	}
	if minutes > 14*60 {
		return zone{}, 0
	}
	if char == '-' {
		minutes = -minutes
	}
	return zone{state: knownZone, minutes: int16(minutes)}, end
}

// namedZone reads "UTC+2", "PT", "London time" or "America/New_York". Only after a time is a short or unlisted name a zone.
func (t *Text) namedZone(i int, afterTime bool) (zone, int) {
	if !t.At(i).IsLetters() || t.At(i).StartsLine() && afterTime {
		return zone{}, 0
	}
	if t.Is(i, lex.Region) && t.GluedSign(i+1, '/') && t.At(i+2).IsLetters() {
		name := Span{i, i + 3 + 2*btoi(t.GluedSign(i+3, '_') && t.At(i+4).IsLetters())}
		if z := zoneNamed(t.Source(name)); z.state == knownZone {
			return z, i + 1
		}
		return t.zoneOf(i + 2), i + 1
	}
	if t.Is(i, lex.Zone, lex.Winter) && (afterTime || len(t.Word(i)) > 2 && t.UpperCase(i)) {
		if z, end := t.numericZone(i + 1); end > 0 && t.At(i).Key == "0" {
			return z, end
		}
		return t.zoneOf(i), i + 1
	}
	for last := i; last <= i+btoi(afterTime) && t.ContentWord(last); last++ {
		bare := afterTime && last == i && t.Is(i, lex.Compass) && !t.Capitalised(i+1) && !t.Is(i+1, lex.Time)
		if bare || t.Is(last+1, lex.Time) && (t.Is(last, lex.Place, lex.Zone, lex.Winter) || afterTime && t.At(last).Kind == 0 && !t.Is(last, lex.NoPlace)) {
			return t.zoneOf(last), last + 1 + btoi(!bare)
		}
	}
	if afterTime && t.UpperCase(i) && len(t.Word(i)) >= 3 && len(t.Word(i)) <= 4 && strings.HasSuffix(t.Word(i), "t") && !t.At(i).Known {
		return zone{state: unknownZone}, i + 1
	}
	return zone{}, 0
}

func (t *Text) zoneOf(i int) zone {
	if !t.Is(i, lex.Place, lex.Zone, lex.Winter) {
		return zone{state: unknownZone}
	}
	z := zoneNamed(t.At(i).Key)
	z.standard = t.Is(i, lex.Winter)
	return z
}

// locations holds the zones that have been loaded, by name. The database bounds how many there can be.
var locations sync.Map

// zoneNamed takes a name in the IANA database, or minutes east of UTC.
func zoneNamed(name string) zone {
	if minutes, err := strconv.ParseInt(name, 10, 16); err == nil {
		return zone{state: knownZone, minutes: int16(minutes)}
	}
	location, loaded := locations.Load(name)
	if !loaded {
		fresh, err := time.LoadLocation(name)
		if err != nil {
			return zone{state: unknownZone}
		}
		location, _ = locations.LoadOrStore(name, fresh)
	}
	return zone{state: knownZone, location: location.(*time.Location)}
}

// offsets returns the seconds by which a time in z is ahead of UTC on a day, and by which else it may be meant to be.
// A time with no zone may be in the one that its writer named before.
func (t *Text) offsets(z zone, day int) (likely, rival int, ok bool) {
	if z.isNamed() {
		return z.offsets(day)
	}
	_, own := t.Now.Zone()
	if earlier, _, known := t.Topic.zone.offsets(day); known && t.Guessed {
		return earlier, earlier, true
	} else if known {
		return own, earlier, true
	}
	return own, own, true
}

// offsets differ for "EST" in July, which may mean the time in New York or an hour later.
func (z zone) offsets(day int) (actual, literal int, ok bool) {
	if z.location == nil {
		return int(z.minutes) * 60, int(z.minutes) * 60, z.state == knownZone
	}
	noon := dateOf(day).Add(12 * time.Hour).In(z.location)
	_, actual = noon.Zone()
	return actual, actual - 3600*btoi(z.standard && noon.IsDST()), true
}

// noteZone keeps a zone that is named anywhere in the text for the times that name none. Two different ones cancel.
func (t *Text) noteZone(i int) {
	if t.Wanted&(ClockUTC|Instant) == 0 {
		return
	}
	if z, end := t.namedZone(i, false); end > 0 && t.zone.state == noZone {
		t.zone = z
	} else if end > 0 && z != t.zone {
		t.zone = zone{state: unknownZone}
	}
}
