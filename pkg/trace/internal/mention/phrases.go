package mention

import (
	"sort"

	"github.com/docket/docket/pkg/trace/internal/atom"
	"github.com/docket/docket/pkg/trace/internal/lex"
)

// Symbol returns piece i as phrases are compared, and the spacing before it if that matters. Phrases are
// compared piece by piece, because a text is cut into the same pieces whatever its language.
// Both are "" for the hyphen or underscore of a compound, which is compared as a space.
func (t *Text) Symbol(i int) (spacing, symbol string) {
	a, before := &t.Pieces[i], t.At(-1)
	if i > 0 {
		before = &t.Pieces[i-1]
	}
	switch {
	case t.isLoose(i):
		return "", ""
	case a.IsUnspaced() || before.IsUnspaced() || a.Char == ',' || before.Char == ',' || i > 0 && t.isLoose(i-1):
	case a.IsSign() || before.IsSign():
		if a.Gap != atom.NoGap {
			spacing = " "
		}
	case a.Gap == atom.NoGap:
		spacing = "\x00"
	}
	return spacing, t.Piece(i)
}

// Piece returns piece i in one case and composition.
func (t *Text) Piece(i int) string { return t.Plain[t.Pieces[i].FoldedStart:t.Pieces[i].FoldedEnd] }

func (t *Text) isLoose(piece int) bool {
	if p := &t.Pieces[piece]; p.Char != '-' && p.Char != '_' {
		return false
	}
	s, _ := t.Between(piece, piece+1)
	return t.has(s.From, loose|joined)
}

// Between returns the atoms that some pieces lie in, and whether the pieces start and end where mentions do.
func (t *Text) Between(from, to int) (s Span, whole bool) {
	start, end := int(t.Pieces[from].Start), int(t.Pieces[to-1].End)
	s, exact := Span{from, to}, true
	if &t.Atoms[0] != &t.Pieces[0] {
		s, exact = t.Around(start, end)
	}
	if s.To == s.From+1 && t.At(s.From).Kind == lex.Weekday && t.has(s.From, typed) {
		// "This Thursday" and "Thursday the 5th" are mentions of Thursday.
		for t.has(s.From, inner) {
			s.From--
		}
		return s, true
	}
	exact = exact && t.Whole(s)
	cuts := func(i int) bool { return t.has(i, valued) || t.Is(i, lex.Place) }
	first, last := t.Bytes(s)
	// Neither half of "don't" is a word of its own.
	startsWell := first == start || !cuts(s.From) && t.Pieces[max(from-1, 0)].Char != '\''
	endsWell := last == end || !cuts(s.To-1) && t.Pieces[min(to, len(t.Pieces)-1)].Char != '\''
	return s, exact || t.Whole(s) && startsWell && endsWell
}

// Counted reports whether the last word of s could be a common noun, which has a plural. "Williams" is not two of "William".
func (t *Text) Counted(s Span) bool {
	before := s.From - 1
	quoted := t.At(before).IsQuoteMark()
	if quoted {
		before--
	}
	number := t.has(before, typed) && (t.At(before).IsDigits() || t.At(before).Kind == lex.Cardinal || t.At(before).Kind == lex.Scale)
	return number || !quoted && !t.Capitalised(s.To-1) && !t.has(s.To-1, inner)
}

// Joints returns what joins each word of s to the one before it: a hyphen, an underscore or a space.
// It is "" if there are only spaces, and for a long phrase, in which they do not matter.
func (t *Text) Joints(s Span) string {
	var buffer [32]byte
	joints, compound := buffer[:0], false
	for i := s.From + 1; i < s.To && s.To-s.From <= len(buffer); i++ {
		if t.has(i-1, loose) {
			joints, compound = append(joints, t.At(i-1).Char), true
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
	return (!t.Glued(s.From) || t.At(s.From-1).IsQuoteMark()) && (!t.Glued(s.To) || t.At(s.To).IsQuoteMark())
}

// Whole reports whether s starts and ends where mentions do.
func (t *Text) Whole(s Span) bool { return !t.has(s.From, inner) && !t.has(s.To, inner) }

// Covers reports whether s is all of the text, but for closing punctuation.
func (t *Text) Covers(s Span) bool { return s.From == 0 && s.To >= t.trimmedEnd() }

func (t *Text) trimmedEnd() int {
	end := len(t.Atoms)
	if last := t.At(end - 1); end > 1 && last.Marks&inner == 0 && (last.Char == '.' || last.Char == '!' || last.Char == '?') {
		return end - 1
	}
	return end
}

// Fills reports whether the whole text is v. A number may have its currency beside it, and a date its time.
func (t *Text) Fills(v Value) bool {
	const longestMoment = 24
	if len(t.Atoms) > longestMoment || v.Relative {
		return false
	}
	if v.Kind == Host || t.Covers(v.Span) {
		return v.From == 0 && (v.To >= t.trimmedEnd() || t.At(v.To).Char == '/' && v.To+1 == len(t.Atoms))
	}
	for i, a := range t.Atoms {
		if a.Marks&typed == 0 && a.Char != '%' && !t.joinsDateAndTime(i) {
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
	s.From = sort.Search(len(t.Atoms), func(i int) bool { return int(t.Atoms[i].End) > start })
	s.To = sort.Search(len(t.Atoms), func(i int) bool { return int(t.Atoms[i].Start) >= end })
	if s.From >= s.To {
		return Span{}, false
	}
	first, last := t.Bytes(s)
	return s, first >= start && last <= end && t.Whole(s)
}

// Neighbours returns the word before s, and the two after it.
func (t *Text) Neighbours(s Span) [3]string {
	i := s.From - 1
	for i > s.From-3 && (t.At(i).IsSign() || t.Is(i, lex.Is, lex.Of, lex.To)) {
		i--
	}
	return [...]string{t.Word(i), t.Word(s.To), t.Word(s.To + btoi(t.ContentWord(s.To)))}
}
