// Package atom cuts a text into atoms, which are its words, numbers and signs. It finds the languages of
// each clause, and gives each word the senses that package lex has for it in those languages.
package atom

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Text is a passage that has been cut. Its zero value is ready, and it can be used again.
type Text struct {
	// Original is the passage. Plain holds every atom in one case and composition, with nothing between them.
	Original, Plain string
	// Pieces are the text as it was cut. Atoms are the same, unless phrases have been joined or compounds split.
	Pieces, Atoms []Atom
	// Language is the language that the writer last used, as an index in lex.Languages.
	Language uint8
	// Unread is the bytes of the last clause that is in none of the languages. Both are 0 if there is none.
	Unread struct{ Start, End int }
	survey

	// personal means that a person wrote the text. Its language is then sought however short it is.
	personal bool
	// The rest is memory that the next passage can use again.
	buffer []byte
	spare  []Atom
	recent *[256]recentWord
}

// A survey says what a text has anywhere, so that most texts can skip a search.
type survey struct {
	// HasQuotes means that the text has a quote mark, and Notable that it has a word which is lex.Word.Notable.
	HasQuotes, Notable     bool
	hasPhrases, hasForeign bool
	// unknown counts the words that English lacks since the last that it has, and mostUnknown is the longest such run.
	unknown, mostUnknown int
}

// An Atom is a run of letters, a run of digits, a sign, or a character of a script without spaces.
type Atom struct {
	// Start and End are bytes of the Original text. FoldedStart and FoldedEnd are bytes of the Plain one.
	Start, End, FoldedStart, FoldedEnd int32
	class                              class
	Gap                                Gap
	Marks                              Mark
	// Char is a sign's ASCII form, if it has one.
	Char byte
	// Language is an index in lex.Languages.
	Language uint8
	*lex.Word
}

type class uint8

const (
	letters class = iota + 1
	digits
	unspaced
	sign
)

// A Gap is the white space before an atom.
type Gap uint8

// The gaps, from the narrowest.
const (
	NoGap     Gap = iota
	ThinGap       // one space that does not break, as typography puts between thousands
	SpaceGap      // one ordinary space
	WideGap       // more than that
	LineBreak     // a new line, or the start of the text
)

// A Mark is a set of bits on an atom. All but Joined are free for the reader of the text to use.
type Mark uint8

// Joined marks a phrase of several pieces.
const Joined Mark = 1

// IsLetters is true of a word of a script that has spaces.
func (a *Atom) IsLetters() bool { return a.class == letters }

// IsDigits is true of the digits of any script.
func (a *Atom) IsDigits() bool { return a.class == digits }

// IsUnspaced is true of a character or a word of a script without spaces, such as Chinese.
func (a *Atom) IsUnspaced() bool { return a.class == unspaced }

// IsSign is true of punctuation and symbols.
func (a *Atom) IsSign() bool { return a.class == sign }

// IsQuoteMark is true of single and double quote marks, and of a backtick.
func (a *Atom) IsQuoteMark() bool { return a.Char == '"' || a.Char == '\'' || a.Char == '`' }

// StartsLine is also true of the first atom, and of what lies beyond the text.
func (a *Atom) StartsLine() bool { return a.Gap == LineBreak }

// beyond is what lies on either side of the text.
var beyond = Atom{Gap: LineBreak, Word: lex.Unknown}

// At returns atom i. Outside the text it returns an empty atom, so that a caller need not check its bounds.
func (t *Text) At(i int) *Atom {
	if uint(i) < uint(len(t.Atoms)) {
		return &t.Atoms[i]
	}
	return &beyond
}

// Word returns atom i in one case and composition.
func (t *Text) Word(i int) string {
	a := t.At(i)
	return t.Plain[a.FoldedStart:a.FoldedEnd]
}

// Is reports whether atom i has one of the senses.
func (t *Text) Is(i int, senses ...lex.Sense) bool {
	w := t.At(i).Word
	for _, s := range senses {
		if w.Has(s) {
			return true
		}
	}
	return false
}

// Spelled is for notation that belongs to no language, such as the e of 1.2e5.
func (t *Text) Spelled(i int, symbols ...string) bool { return slices.Contains(symbols, t.Word(i)) }

// LanguageAt returns the language that atom i was read in.
func (t *Text) LanguageAt(i int) *lex.Language { return lex.Languages()[t.At(i).Language] }

// Glued reports whether atom i has no space before it.
func (t *Text) Glued(i int) bool { return t.At(i).Gap == NoGap }

// GluedSign reports whether atom i is the sign char, with no space before it.
func (t *Text) GluedSign(i int, char byte) bool { return t.At(i).Char == char && t.Glued(i) }

// GluedDigits reports whether atom i is digits, with no space before them.
func (t *Text) GluedDigits(i int) bool { return t.At(i).IsDigits() && t.Glued(i) }

// Alphanumeric reports whether atom i is letters or digits.
func (t *Text) Alphanumeric(i int) bool { return t.At(i).IsLetters() || t.At(i).IsDigits() }

// FirstRune returns the first character of atom i as it was written.
func (t *Text) FirstRune(i int) rune {
	r, _ := utf8.DecodeRuneInString(t.Original[t.At(i).Start:t.At(i).End])
	return r
}

// Capitalised reports whether atom i starts with a capital letter.
func (t *Text) Capitalised(i int) bool {
	a := t.At(i)
	return a.IsLetters() && t.Original[a.Start]-'a' > 'z'-'a' && unicode.IsUpper(t.FirstRune(i))
}

// UpperCase reports whether atom i is all in capitals.
func (t *Text) UpperCase(i int) bool {
	return t.Capitalised(i) && !strings.ContainsFunc(t.Original[t.At(i).Start:t.At(i).End], unicode.IsLower)
}

// ContentWord reports whether atom i is a word, on the same line, that a number before it could be counting.
func (t *Text) ContentWord(i int) bool {
	a := t.At(i)
	return a.IsLetters() && !a.StartsLine() && !a.Has(lex.Function)
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
