// Package mention reads text into mentions that do not overlap: numbers, money, dates,
// times, accounts, identifiers and words. Each is reported by its value, so that 1200.5
// is found in "$1,200.50", and 50 is not found in "12.50".
//
// Package atom first cuts the text into atoms. A reader takes the index of an atom, and returns the index
// after the mention that starts there, or 0 if none does. No reader looks further ahead
// than a fixed distance unless it also consumes what it saw, so reading takes linear time.
package mention

import (
	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Text is a passage that has been read. Its zero value is ready, and it can be used again.
type Text struct {
	atom.Text
	Context
	values   []Value
	found    func(Value)
	days     []day
	clocks   []clock
	zone     zone
	sentence int // how many sentences have ended
	// currencyEnd keeps the "dollars" of "Canadian dollars" from being read again as any dollar.
	currencyEnd int
	// base is the atom at which "Friday" starts in "3 days after Friday". That date is not reported on its own.
	base int

	shape     Shape
	keepWhole func(Value)
}

// Reset lets go of the last passage. It keeps the buffers for the next one, unless a long passage has made them large.
func (t *Text) Reset() {
	const mostBytes = 256 << 10
	if t.Original, t.found = "", nil; t.Capacity() > mostBytes {
		*t = Text{}
	}
}

// The marks that readers put on atoms.
const (
	joined = atom.Joined << iota // it is a phrase of several pieces
	inner                        // it continues the mention of the atom before it
	valued                       // it is part of a mention other than an ordinary word
	typed                        // it is part of a number, a sum of money, a date or a time
	loose                        // it is the hyphen or underscore of a compound of plain words
	named                        // it continues a name in quote marks
	titled                       // it is in a quoted name that is written as a title
	code                         // it is in code that backticks mark
)

// Len returns how many atoms there are.
func (t *Text) Len() int { return len(t.Atoms) }

// Bytes returns where some atoms are in the source.
func (t *Text) Bytes(s Span) (start, end int) {
	return int(t.Atoms[s.From].Start), int(t.Atoms[s.To-1].End)
}

// Source returns some atoms as they were written.
func (t *Text) Source(s Span) string { return t.Original[t.Atoms[s.From].Start:t.Atoms[s.To-1].End] }

// Folded returns some atoms in one case and composition, without spaces.
func (t *Text) Folded(s Span) string {
	return t.Plain[t.Atoms[s.From].FoldedStart:t.Atoms[s.To-1].FoldedEnd]
}

// speaks reports whether the language of atom i has a trait.
func (t *Text) speaks(i int, trait lex.Sense) bool { return t.LanguageAt(i).Has(trait) }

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
	return t.At(i).Kind == lex.Period && t.At(i).N == unit
}

// skip returns the index after atom i if that has one of the senses, and otherwise i.
func (t *Text) skip(i int, senses ...lex.Sense) int {
	if t.Is(i, senses...) && !t.At(i).StartsLine() {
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

func (t *Text) oneSpace(i int) bool {
	return t.At(i).Gap == atom.SpaceGap || t.At(i).Gap == atom.ThinGap
}

func (t *Text) has(i int, m atom.Mark) bool { return t.At(i).Marks&m != 0 }

func (t *Text) mark(from, to int, m atom.Mark) {
	for i := from; i < to; i++ {
		t.Atoms[i].Marks |= m
	}
}

// claim makes some atoms one mention, and returns its end.
func (t *Text) claim(from, to int, m atom.Mark) int {
	t.mark(from, to, m)
	t.mark(from+1, to, inner)
	return to
}
