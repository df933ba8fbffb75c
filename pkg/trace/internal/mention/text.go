// Package mention reads text into mentions that do not overlap: numbers, money, dates,
// times, accounts, identifiers and words. Each is reported by its value, so that 1200.5
// is found in "$1,200.50", and 50 is not found in "12.50".
//
// Text is first cut into atoms, and each atom is given its senses by package lex. A reader takes the index of an atom, and returns the index
// after the mention that starts there, or 0 if none does. No reader looks further ahead
// than a fixed distance unless it also consumes what it saw, so reading takes linear time.
package mention

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Text is a passage that has been read. Its zero value is ready, and it can be used again.
type Text struct {
	source string
	// folded holds every atom in one case and composition, with nothing between them.
	folded string
	buffer []byte
	// pieces are the text as it was cut. atoms are the same, unless phrases have been joined or compounds split.
	pieces, atoms, spare []atom
	recent               *[256]recentWord
	lookUps              int
	survey
	// unread is the last clause that is in none of the languages.
	unread [2]int

	Context
	values   []Value
	found    func(Value)
	days     []day
	clocks   []clock
	zone     zone
	sentence int // how many sentences have ended
	// currencyEnd keeps the "dollars" of "Canadian dollars" from being read again as any dollar.
	currencyEnd int
	// base is where the date starts that an offset was counted from.
	base int

	shape     Shape
	keepWhole func(Value)
}

// A survey says what a text has anywhere, so that most texts can skip a search.
type survey struct {
	hasQuotes, hasPhrases, hasForeign, notable bool
	// unknown counts the words that English lacks since the last that it has, and mostUnknown is the longest such run.
	unknown, mostUnknown int
}

// Reset lets go of the last passage. It keeps the buffers for the next one, unless a long passage has made them large.
func (t *Text) Reset() {
	const mostAtoms = 4 << 10
	if t.source, t.found = "", nil; cap(t.pieces) > mostAtoms || cap(t.buffer) > 8*mostAtoms {
		*t = Text{}
	}
}

// An atom is a run of letters, a run of digits, a sign, or a character of a script without spaces.
type atom struct {
	start, end, foldedStart, foldedEnd int32
	class                              class
	gap                                gap
	marks                              mark
	// char is a sign's ASCII form, if it has one.
	char byte
	// language is an index in lex.Languages.
	language uint8
	*lex.Word
}

type class uint8

const (
	letters class = iota + 1
	digits
	unspaced
	sign
)

// A gap is the white space before an atom.
type gap uint8

const (
	noGap     gap = iota
	thinGap       // one space that does not break, as typography puts between thousands
	spaceGap      // one ordinary space
	wideGap       // more than that
	lineBreak     // a new line, or the start of the text
)

type mark uint8

const (
	inner  mark = 1 << iota // it continues the mention of the atom before it
	valued                  // it is part of a mention other than an ordinary word
	typed                   // it is part of a number, a sum of money, a date or a time
	loose                   // it is the hyphen or underscore of a compound of plain words
	named                   // it continues a name in quote marks
	titled                  // it is in a quoted name that is written as a title
	joined                  // it is a phrase of several pieces
	code                    // it is in code that backticks mark
)

// beyond is what lies on either side of the text.
var beyond = atom{gap: lineBreak, Word: lex.Unknown}

func (t *Text) at(i int) *atom {
	if uint(i) < uint(len(t.atoms)) {
		return &t.atoms[i]
	}
	return &beyond
}

// Len returns how many atoms there are.
func (t *Text) Len() int { return len(t.atoms) }

// Bytes returns where some atoms are in the source.
func (t *Text) Bytes(s Span) (start, end int) {
	return int(t.atoms[s.From].start), int(t.atoms[s.To-1].end)
}

// Source returns some atoms as they were written.
func (t *Text) Source(s Span) string { return t.source[t.atoms[s.From].start:t.atoms[s.To-1].end] }

// Folded returns some atoms in one case and composition, without spaces.
func (t *Text) Folded(s Span) string {
	return t.folded[t.atoms[s.From].foldedStart:t.atoms[s.To-1].foldedEnd]
}

func (t *Text) word(i int) string {
	a := t.at(i)
	return t.folded[a.foldedStart:a.foldedEnd]
}

// is reports whether atom i has one of the senses.
func (t *Text) is(i int, senses ...lex.Sense) bool {
	w := t.at(i).Word
	for _, s := range senses {
		if w.Has(s) {
			return true
		}
	}
	return false
}

// spelled is for notation that belongs to no language, such as the e of 1.2e5.
func (t *Text) spelled(i int, symbols ...string) bool { return slices.Contains(symbols, t.word(i)) }

// speaks reports whether the language of atom i has a trait.
func (t *Text) speaks(i int, trait lex.Sense) bool { return t.languageAt(i).Has(trait) }

func (t *Text) languageAt(i int) *lex.Language { return lex.Languages()[t.at(i).language] }

// The values of N for a lex.Period.
const (
	seconds = iota
	minutes
	hours
	days
	weeks
	fortnights
	months
	years
)

func (t *Text) isPeriod(i int, unit int16) bool {
	return t.at(i).Kind == lex.Period && t.at(i).N == unit
}

// contentWord reports whether atom i is a word, on the same line, that a number before it could be counting.
func (t *Text) contentWord(i int) bool {
	a := t.at(i)
	return a.class == letters && a.gap < lineBreak && !a.Has(lex.Function)
}

// skip returns the index after atom i if that has one of the senses, and otherwise i.
func (t *Text) skip(i int, senses ...lex.Sense) int {
	if t.is(i, senses...) && t.at(i).gap < lineBreak {
		return i + 1
	}
	return i
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t *Text) glued(i int) bool { return t.at(i).gap == noGap }

// gluedSign reports whether atom i is the sign char, with no space before it.
func (t *Text) gluedSign(i int, char byte) bool { return t.at(i).char == char && t.glued(i) }

func (t *Text) gluedDigits(i int) bool { return t.at(i).class == digits && t.glued(i) }

func (t *Text) alphanumeric(i int) bool { return t.at(i).class == letters || t.at(i).class == digits }

func (t *Text) has(i int, m mark) bool { return t.at(i).marks&m != 0 }

func (t *Text) mark(from, to int, m mark) {
	for i := from; i < to; i++ {
		t.atoms[i].marks |= m
	}
}

// claim makes some atoms one mention, and returns its end.
func (t *Text) claim(from, to int, m mark) int {
	t.mark(from, to, m)
	t.mark(from+1, to, inner)
	return to
}
