package mention

import "time"

// A Span is the atoms from From up to To.
type Span struct{ From, To int }

// A Kind is a sort of value. Kinds can be added together into a set.
type Kind uint16

// The kinds, each with what its Key holds.
const (
	Number   Kind = 1 << iota // Text is a decimal without spare zeros, or the digits of a phone number or an account
	Code                      // Text is the letters and digits of an account, without its grouping
	Currency                  // Text is a code, a sign or the name of a unit, in lower case
	Host                      // Text is the host of a link
	Month                     // N is the first day of a month
	Date                      // N is days since 1970
	Clock                     // N is seconds since midnight
	ClockUTC                  // N is the same in UTC
	Wall                      // N is seconds since 1970, by the clock on the wall
	Instant                   // N is seconds since 1970 in UTC
	Name                      // no Key: an identifier that only its spelling can match
)

// A Key is the same for every spelling of a value.
type Key struct {
	Kind Kind
	N    int64
	Text string
}

// A Value is one reading of a mention.
type Value struct {
	Key
	Span
	// Other is the other reading, if the words have two.
	Other Key
	Form  Form
	// dateAt is the index, plus one, of a date that stands apart from its time.
	dateAt int
	// Relative means that the value depends on when it was written.
	Relative bool
	// zoned means that the words name the time zone.
	zoned bool
}

// A Form is how a value was written, where that matters beyond its Key.
type Form uint8

// The forms.
const (
	Digits     Form = iota + 1 // bare digits, which may be a count or an id
	Numeral                    // digits with a sign or separators
	Money                      // a number with its currency
	Identifier                 // letters and digits, or words joined by signs
	Account                    // a grouped account or phone number
	Email
	Link
	Path
)

// A Context is what a reader needs to know beyond the words.
type Context struct {
	// Now is when the words were written, in the writer's zone. If it is zero, relative dates have no value.
	Now time.Time
	// Guessed means that the zone of Now is not known to be the writer's.
	Guessed bool
	// Wanted is the kinds of value to report.
	Wanted Kind
	// Personal means that a person wrote the text. Its language is then sought however short it is.
	Personal bool
	// Topic is what the writer last spoke of. Read updates it.
	Topic Topic
}

const secondsPerDay = 24 * 60 * 60

// String spells a value for a person to read.
func (k Key) String() string {
	switch k.Kind {
	case Date:
		return dateOf(int(k.N)).Format(time.DateOnly)
	case Clock:
		return time.Unix(k.N, 0).UTC().Format("15:04")
	case Wall:
		return time.Unix(k.N, 0).UTC().Format("2006-01-02T15:04:05")
	}
	return k.Text
}

func (t *Text) report(v Value) {
	if t.Wanted&v.Kind != 0 || t.Wanted&Name != 0 && v.Form != 0 {
		t.values = append(t.values, v)
	}
}

// reportBoth reports a value, and its other reading if it has one.
func (t *Text) reportBoth(v Value) {
	if t.report(v); v.Other.Kind != 0 {
		v.Key, v.Other = v.Other, v.Key
		t.report(v)
	}
}
