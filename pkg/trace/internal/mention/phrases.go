package mention

import (
	"sort"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// Pieces returns how many pieces the text was cut into. Phrases are compared piece by piece, which is the same in every language.
func (t *Text) Pieces() int { return len(t.pieces) }

// Symbol returns piece i as phrases are compared, and the spacing before it if that matters.
// Both are "" for the hyphen or underscore of a compound, which is compared as a space.
func (t *Text) Symbol(i int) (spacing, symbol string) {
	a, before := &t.pieces[i], &beyond
	if i > 0 {
		before = &t.pieces[i-1]
	}
	switch {
	case t.isLoose(i):
		return "", ""
	case a.class == unspaced || before.class == unspaced || a.char == ',' || before.char == ',' || i > 0 && t.isLoose(i-1):
	case a.class == sign || before.class == sign:
		if a.gap != noGap {
			spacing = " "
		}
	case a.gap == noGap:
		spacing = "\x00"
	}
	return spacing, t.Piece(i)
}

// Piece returns piece i in one case and composition.
func (t *Text) Piece(i int) string { return t.folded[t.pieces[i].foldedStart:t.pieces[i].foldedEnd] }

func (t *Text) isLoose(piece int) bool {
	if p := &t.pieces[piece]; p.char != '-' && p.char != '_' {
		return false
	}
	s, _ := t.Between(piece, piece+1)
	return t.has(s.From, loose|joined)
}

// Between returns the atoms that some pieces lie in, and whether the pieces start and end where mentions do.
func (t *Text) Between(from, to int) (s Span, whole bool) {
	start, end := int(t.pieces[from].start), int(t.pieces[to-1].end)
	s, exact := Span{from, to}, true
	if &t.atoms[0] != &t.pieces[0] {
		s, exact = t.Around(start, end)
	}
	if s.To == s.From+1 && t.at(s.From).Kind == lex.Weekday && t.has(s.From, typed) {
		// "This Thursday" and "Thursday the 5th" are mentions of Thursday.
		for t.has(s.From, inner) {
			s.From--
		}
		return s, true
	}
	exact = exact && t.Whole(s)
	cuts := func(i int) bool { return t.has(i, valued) || t.is(i, lex.Place) }
	first, last := t.Bytes(s)
	return s, exact || t.Whole(s) && (first == start || !cuts(s.From)) && (last == end || !cuts(s.To-1))
}

// Counted reports whether the last word of s could be a common noun, which has a plural. "Williams" is not two of "William".
func (t *Text) Counted(s Span) bool {
	before := s.From - 1
	quoted := isQuoteMark(t.at(before).char)
	if quoted {
		before--
	}
	number := t.has(before, typed) && (t.at(before).class == digits || t.at(before).Kind == lex.Cardinal || t.at(before).Kind == lex.Scale)
	return number || !quoted && !t.capitalised(s.To-1) && !t.has(s.To-1, inner)
}

// Joints returns what joins each word of s to the one before it: a hyphen, an underscore or a space.
// It is "" if there are only spaces, and for a long phrase, in which they do not matter.
func (t *Text) Joints(s Span) string {
	var buffer [32]byte
	joints, compound := buffer[:0], false
	for i := s.From + 1; i < s.To && s.To-s.From <= len(buffer); i++ {
		if t.has(i-1, loose) {
			joints, compound = append(joints, t.at(i-1).char), true
		} else if !t.has(i, loose) {
			joints = append(joints, ' ')
		}
	}
	if !compound {
		return ""
	}
	return string(joints)
}

// Apart reports whether s has only spaces or quote marks beside it.
func (t *Text) Apart(s Span) bool {
	return (!t.glued(s.From) || isQuoteMark(t.at(s.From-1).char)) && (!t.glued(s.To) || isQuoteMark(t.at(s.To).char))
}

// Whole reports whether s starts and ends where mentions do.
func (t *Text) Whole(s Span) bool { return !t.has(s.From, inner) && !t.has(s.To, inner) }

// Covers reports whether s is all of the text, but for closing punctuation.
func (t *Text) Covers(s Span) bool { return s.From == 0 && s.To >= t.trimmedEnd() }

func (t *Text) trimmedEnd() int {
	end := len(t.atoms)
	if last := t.at(end - 1); end > 1 && last.marks&inner == 0 && (last.char == '.' || last.char == '!' || last.char == '?') {
		return end - 1
	}
	return end
}

// Fills reports whether the text is nothing but v, with at most the rest of its sum of money or its moment.
func (t *Text) Fills(v Value) bool {
	const longestMoment = 24
	if len(t.atoms) > longestMoment || v.Relative {
		return false
	}
	if v.Kind == Host || t.Covers(v.Span) {
		return v.From == 0 && (v.To >= t.trimmedEnd() || t.at(v.To).char == '/' && v.To+1 == len(t.atoms))
	}
	for i, a := range t.atoms {
		if a.marks&typed == 0 && a.char != '%' && !t.joinsDateAndTime(i) {
			return false
		}
	}
	for _, other := range t.values {
		if other.Kind == v.Kind && other.Span != v.Span {
			return false
		}
	}
	return true
}

// Around returns the mentions that some bytes of the source touch, and whether the bytes are exactly those.
func (t *Text) Around(start, end int) (s Span, exact bool) {
	s.From = sort.Search(len(t.atoms), func(i int) bool { return int(t.atoms[i].end) > start })
	s.To = sort.Search(len(t.atoms), func(i int) bool { return int(t.atoms[i].start) >= end })
	if s.From >= s.To {
		return Span{}, false
	}
	first, last := t.Bytes(s)
	return s, first >= start && last <= end && t.Whole(s)
}

// Neighbours returns the word before s, and the two after it.
func (t *Text) Neighbours(s Span) [3]string {
	i := s.From - 1
	for i > s.From-3 && (t.at(i).class == sign || t.is(i, lex.Is, lex.Of, lex.To)) {
		i--
	}
	return [...]string{t.word(i), t.word(s.To), t.word(s.To + btoi(t.contentWord(s.To)))}
}
