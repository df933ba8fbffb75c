package atom

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A span is the atoms from From up to To.
type span struct{ From, To int }

// interpret finds the languages of each clause, and gives the pieces their senses in those.
// A phrase such as "pasado mañana" becomes one atom, and a compound such as "dreihundert" several.
func (t *Text) interpret() {
	// Data is full of short names in no language, which are not worth a search through all of them.
	suspect := t.hasForeign || t.Language != 0 || t.mostUnknown > 2 || t.personal && t.mostUnknown > 0
	if !suspect && !t.hasPhrases {
		return
	}
	t.spare = t.spare[:0]
	// Most English words keep the senses that cut gave them. Such pieces are copied in runs, and only if some other piece changes.
	copied := 0
	var buffer [8]uint8
	for from, to := 0, 0; from < len(t.Pieces); from = to {
		languages := append(buffer[:0], 0)
		if to = t.endOfClause(from); suspect && t.mayBeForeign(span{from, to}) {
			languages = t.languagesOf(span{from, to}, buffer[:0])
		}
		for i := from; i < to; i = max(i+1, copied) {
			if t.mayChange(i, languages) {
				t.spare = append(slices.Grow(t.spare, len(t.Pieces)-copied), t.Pieces[copied:i]...)
				copied = t.takeWord(i, to, languages)
			}
		}
	}
	if copied > 0 {
		t.spare = append(t.spare, t.Pieces[copied:]...)
		t.Atoms = t.spare
	}
}

// mayChange is false of a piece that stays as it is: an ASCII sign, or a word of an English clause that starts no phrase.
func (t *Text) mayChange(i int, languages []uint8) bool {
	a := &t.Pieces[i]
	if a.Char != 0 || languages[0] != 0 || len(languages) > 1 {
		return a.Char == 0
	}
	if a.Then == nil {
		return a.IsDigits() && t.At(i+1).IsUnspaced()
	}
	return t.At(i+1).Follows || t.At(i+1).IsSign()
}

func (t *Text) endOfClause(i int) int {
	for i++; !t.At(i).StartsLine(); i++ {
		if t.At(i-1).IsSign() && (t.Is(i-1, ',', ';', '!', '?', lex.ClauseEnd) && !t.At(i).IsDigits() || t.Is(i-1, '.') && t.At(i-2).End-t.At(i-2).Start > 3 && !t.Glued(i)) {
			break
		}
	}
	return i
}

// mayBeForeign is a quick test that is false of most English, so that other languages need not be loaded. Each unknown
// word adds to a balance, and each English one takes from it. The first word of one or two letters does not count, since many languages have it.
func (t *Text) mayBeForeign(clause span) bool {
	balance, unknown, short := 0, 0, 0
	for i := clause.From; i < clause.To; i++ {
		switch a := &t.Atoms[i]; {
		case a.IsDigits() || a.IsSign():
		case t.GluedSign(i+1, '-') && t.GluedDigits(i+2) && t.UpperCase(i) && !a.Has(lex.Foreign):
			// The ORD of ORD-17 is a word of no language.
		case a.Has(lex.Foreign) || !a.Known && !lex.IsASCII(t.Word(i)):
			return true
		case a.Own && !t.personal:
			balance -= 8
		case a.Own && a.End-a.Start <= 2:
			balance, short = balance-2*btoi(short > 0 && len(t.Word(i)) == 2), short+1
		case a.Own && t.isName(i, clause):
			// A title such as "My Sister" may stand in a sentence of any language.
		case a.Own:
			balance -= (2 + 2*btoi(a.Has(lex.Determiner))) * btoi(a.Kind == 0)
		case a.Kind == lex.Money && t.personal && !t.At(i-1).IsDigits() && t.At(i+1).IsLetters():
			balance++ // The French "cent" is a hundred.
		case !a.Known && t.personal && lex.English().Ends(t.Word(i), "ending"):
		case !a.Known || t.personal && a.Kind == 0 && !a.Has(lex.Measure):
			balance, unknown = balance+2-btoi(i > clause.From && t.Capitalised(i)), unknown+1
		}
	}
	return t.Language != 0 || balance > 0 && (t.personal || unknown > 2)
}

// knownWord is the score that a language gets for each word that it knows. Weaker signs get a part of it.
const knownWord = 12

// languagesOf returns the language that knows most of a clause, and then each that clearly has words in it too.
func (t *Text) languagesOf(clause span, languages []uint8) []uint8 {
	all := lex.Languages()
	hasUnspaced := slices.ContainsFunc(t.Atoms[clause.From:clause.To], func(a Atom) bool { return a.IsUnspaced() })
	best, most, knowing := uint8(0), 0, make([]uint8, 0, 16)
	for n, l := range all {
		if l.Unspaced && !hasUnspaced {
			continue
		}
		score := t.score(l, clause, nil)
		if score > 0 {
			score, knowing = score+t.countEndings(l, clause), append(knowing, uint8(n))
		}
		// Where words such as "no" could be in several, the writer most likely kept to one language.
		if score > most || score == most && (uint8(n) == t.Language && (score > 0 || !l.Unspaced) || l.Unspaced && score > 0 && best != t.Language) {
			best, most = uint8(n), score
		}
	}
	if t.isUnread(clause, all[best], most) {
		t.Unread.Start, t.Unread.End = int(t.At(clause.From).Start), int(t.At(clause.To-1).End)
	}
	if most > knownWord || most > 0 && best != 0 && all[best].Unspaced {
		t.Language = best
	}
	languages = append(languages, best)
	for _, n := range knowing {
		if n != best && (!all[n].Unspaced || !all[best].Unspaced) && t.score(all[n], clause, all[best]) >= 2*knownWord {
			languages = append(languages, n)
		}
	}
	return languages
}

// score weighs the words of a clause that l knows. If main, the clause's main language, is not nil, score weighs
// only the words which main lacks. One such word that is long or negates is then enough to bring l in.
func (t *Text) score(l *lex.Language, clause span, main *lex.Language) (score int) {
	for i, end := clause.From, 0; i < clause.To; i = end {
		var w *lex.Word
		word := t.Word(i)
		if w, end = t.longest(l, i, clause.To); !w.Own && t.compound(l, word) == lex.Unknown || !t.isProse(span{i, end}) {
			continue
		}
		switch isName := t.isName(i, clause); {
		case t.Capitalised(i-1) && t.Capitalised(end) && i-1 > clause.From && len(word) <= 3 && w.Kind == 0:
			// It is inside a name, as in "Pas de Calais".
		case main == nil && isName:
			score += knownWord / 2 * btoi(w.Kind != 0 || w.Parts != nil || !w.Own)
		case main == nil:
			score += knownWord * (end - i)
		case !isName && !main.Word(word).Known && !t.At(i).Has(lex.Measure):
			score += knownWord * (1 + btoi(t.At(end-1).FoldedEnd-t.At(i).FoldedStart > 4 || (w.Has(lex.Not) || w.Has(lex.NotVerb)) && len(word) > 2))
		}
	}
	return score
}

// countEndings counts the unknown words of a clause that end as words of l do, such as German ones in "-ung". It breaks ties.
func (t *Text) countEndings(l *lex.Language, clause span) (count int) {
	for i := clause.From; i < clause.To; i++ {
		count += btoi(!t.At(i).Known && t.At(i).IsLetters() && l.Ends(t.Word(i), "ending") && !l.Word(t.Word(i)).Own && !t.isName(i, clause) && t.isProse(span{i, i + 1}))
	}
	return count
}

func (t *Text) isName(i int, clause span) bool {
	return i > clause.From && t.Capitalised(i) && !t.UpperCase(i)
}

// isProse is false of a sign, of a piece of an id, and of the suffix in the Turkish "640'ı".
func (t *Text) isProse(s span) bool {
	return !t.At(s.From).IsSign() && !t.inIdentifier(s) && (!t.GluedSign(s.From-1, '\'') || !t.At(s.From-2).IsDigits())
}

// inIdentifier reports whether some pieces are written onto an address, a path or an id.
func (t *Text) inIdentifier(s span) bool {
	joins := func(at, beyond int) bool {
		return t.Glued(at) && t.Glued(at+1) && t.Is(at, '/', '\\', '_', '@', '.') && t.At(beyond).IsLetters()
	}
	return t.At(s.From).IsLetters() && (joins(s.From-1, s.From-2) || joins(s.To, s.To+1))
}

// isUnread reports whether a clause looks more like a language that is not read than like l, which scored known in it.
// A name, a code and whatever is in quote marks are signs of nothing.
func (t *Text) isUnread(clause span, l *lex.Language, known int) bool {
	signs, quoted := 0, false
	for i := clause.From; i < clause.To && t.personal; i++ {
		a, word := t.At(i), t.Word(i)
		quoted = quoted != t.Is(i, '"', '`')
		if quoted || a.IsDigits() || a.IsSign() || t.inIdentifier(span{i, i + 1}) || t.UpperCase(i) && len(word) < 4 && lex.IsASCII(word) {
			continue
		}
		first, marker := !t.Alphanumeric(i-1) || a.StartsLine(), lex.Unread().Word(word)
		isName, inLanguage := t.Capitalised(i) && !t.UpperCase(i), l.Word(word).Known
		switch {
		case isName && !first:
		case marker.Has(lex.Not) && !a.Own && (!inLanguage || known < 2*knownWord && t.ContentWord(i+1) && !l.Word(t.Word(i+1)).Known):
			return true
		case a.Known || inLanguage:
		case marker.Known:
			signs += knownWord * 5 / 4
		case a.IsUnspaced():
			// Korean is weighed by the word, and Thai and its neighbours by the letter.
			r := t.FirstRune(i)
			signs += knownWord/2*btoi(IsHangul(r) && !t.At(i-1).IsUnspaced() || IsHangul(r) && !t.Glued(i)) + 2*btoi(!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Common))
		case !isName && unicode.IsLower(t.FirstRune(i)) && hasUnreadLetter(word):
			signs += knownWord
		case hasUnreadLetter(word) || l == lex.English() && isUnlikeEnglish(word) && len(word) > 3:
			signs += knownWord / 2
		default:
			signs += knownWord / 6
		}
	}
	return signs >= knownWord && signs > known
}

func hasUnreadLetter(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return r >= utf8.RuneSelf && !slices.ContainsFunc(lex.Everywhere("letters"), func(letters string) bool { return strings.ContainsRune(letters, r) })
	})
}

func isUnlikeEnglish(word string) bool {
	return !lex.IsASCII(word) || lex.English().Ends(word, "unlikeEnding") ||
		slices.ContainsFunc(lex.English().List("unlikeInside"), func(letters string) bool { return strings.Contains(word, letters) })
}
