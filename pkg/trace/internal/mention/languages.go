package mention

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// interpret finds the languages of each clause, and gives the pieces their senses in those.
// A phrase such as "pasado mañana" becomes one atom, and a compound such as "dreihundert" several.
func (t *Text) interpret() {
	t.unread = [2]int{}
	// Data is full of short names in no language, which are not worth a search through all of them.
	suspect := t.hasForeign || t.Topic.language != 0 || t.mostUnknown > 2 || t.Personal && t.mostUnknown > 0
	if !suspect && !t.hasPhrases {
		return
	}
	t.spare = t.spare[:0]
	// Most English words keep the senses that cut gave them. Such pieces are copied in runs, and only if some other piece changes.
	copied := 0
	var buffer [8]uint8
	for from, to := 0, 0; from < len(t.pieces); from = to {
		languages := append(buffer[:0], 0)
		if to = t.endOfClause(from); suspect && t.mayBeForeign(Span{from, to}) {
			languages = t.languagesOf(Span{from, to}, buffer[:0])
		}
		for i := from; i < to; i = max(i+1, copied) {
			if t.mayChange(i, languages) {
				t.spare = append(slices.Grow(t.spare, len(t.pieces)-copied), t.pieces[copied:i]...)
				copied = t.takeWord(i, to, languages)
			}
		}
	}
	if copied > 0 {
		t.spare = append(t.spare, t.pieces[copied:]...)
		t.atoms = t.spare
	}
}

// mayChange is false of a piece that stays as it is: an ASCII sign, or a word of an English clause that starts no phrase.
func (t *Text) mayChange(i int, languages []uint8) bool {
	a := &t.pieces[i]
	if a.char != 0 || languages[0] != 0 || len(languages) > 1 {
		return a.char == 0
	}
	if a.Then == nil {
		return a.class == digits && t.at(i+1).class == unspaced
	}
	return t.at(i+1).Follows || t.at(i+1).class == sign
}

func (t *Text) endOfClause(i int) int {
	for i++; t.at(i).gap < lineBreak; i++ {
		if t.at(i-1).class == sign && (t.is(i-1, ',', ';', '!', '?', lex.ClauseEnd) && t.at(i).class != digits || t.is(i-1, '.') && t.at(i-2).end-t.at(i-2).start > 3 && !t.glued(i)) {
			break
		}
	}
	return i
}

// mayBeForeign is a quick test that is false of nearly all English. One word of two letters is a sign of no language.
func (t *Text) mayBeForeign(clause Span) bool {
	balance, unknown, short := 0, 0, 0
	for i := clause.From; i < clause.To; i++ {
		switch a := &t.atoms[i]; {
		case a.class == digits || a.class == sign:
		case t.gluedSign(i+1, '-') && t.gluedDigits(i+2) && t.upperCase(i) && !a.Has(lex.Foreign):
			// The ORD of ORD-17 is a word of no language.
		case a.Has(lex.Foreign) || !a.Known && !isASCII(t.word(i)):
			return true
		case a.Own && !t.Personal:
			balance -= 8
		case a.Own && a.end-a.start <= 2:
			balance, short = balance-2*btoi(short > 0 && len(t.word(i)) == 2), short+1
		case a.Own && t.isName(i, clause):
			// A title such as "My Sister" may stand in a sentence of any language.
		case a.Own:
			balance -= (2 + 2*btoi(a.Has(lex.Determiner))) * btoi(a.Kind == 0)
		case a.Kind == lex.Money && t.Personal && t.at(i-1).class != digits && t.at(i+1).class == letters:
			balance++ // The French "cent" is a hundred.
		case !a.Known && t.Personal && lex.English().Ends(t.word(i), "ending"):
		case !a.Known || t.Personal && a.Kind == 0 && !a.Has(lex.Measure):
			balance, unknown = balance+2-btoi(i > clause.From && t.capitalised(i)), unknown+1
		}
	}
	return t.Topic.language != 0 || balance > 0 && (t.Personal || unknown > 2)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// knownWord is what one word that a language knows counts for it. The other weights are shares of that.
const knownWord = 12

// languagesOf returns the language that knows most of a clause, and then each that clearly has words in it too.
func (t *Text) languagesOf(clause Span, languages []uint8) []uint8 {
	all := lex.Languages()
	hasUnspaced := slices.ContainsFunc(t.atoms[clause.From:clause.To], func(a atom) bool { return a.class == unspaced })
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
		if score > most || score == most && (uint8(n) == t.Topic.language && (score > 0 || !l.Unspaced) || l.Unspaced && score > 0 && best != t.Topic.language) {
			best, most = uint8(n), score
		}
	}
	if t.isUnread(clause, all[best], most) {
		t.unread[0], t.unread[1] = t.Bytes(clause)
	}
	if most > knownWord || most > 0 && best != 0 && all[best].Unspaced {
		t.Topic.language = best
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
func (t *Text) score(l *lex.Language, clause Span, main *lex.Language) (score int) {
	for i, end := clause.From, 0; i < clause.To; i = end {
		var w *lex.Word
		word := t.word(i)
		if w, end = t.longest(l, i, clause.To); !w.Own && t.compound(l, word) == lex.Unknown || !t.isProse(Span{i, end}) {
			continue
		}
		switch isName := t.isName(i, clause); {
		case t.capitalised(i-1) && t.capitalised(end) && i-1 > clause.From && len(word) <= 3 && w.Kind == 0:
			// It is inside a name, as in "Pas de Calais".
		case main == nil && isName:
			score += knownWord / 2 * btoi(w.Kind != 0 || w.Parts != nil || !w.Own)
		case main == nil:
			score += knownWord * (end - i)
		case !isName && !main.Word(word).Known && !t.at(i).Has(lex.Measure):
			score += knownWord * (1 + btoi(len(t.Folded(Span{i, end})) > 4 || (w.Has(lex.Not) || w.Has(lex.NotVerb)) && len(word) > 2))
		}
	}
	return score
}

// countEndings counts the unknown words of a clause that end as words of l do, such as German ones in "-ung". It breaks ties.
func (t *Text) countEndings(l *lex.Language, clause Span) (count int) {
	for i := clause.From; i < clause.To; i++ {
		count += btoi(!t.at(i).Known && t.at(i).class == letters && l.Ends(t.word(i), "ending") && !l.Word(t.word(i)).Own && !t.isName(i, clause) && t.isProse(Span{i, i + 1}))
	}
	return count
}

func (t *Text) isName(i int, clause Span) bool {
	return i > clause.From && t.capitalised(i) && !t.upperCase(i)
}

// isProse is false of a sign, of a piece of an id, and of the suffix in the Turkish "640'ı".
func (t *Text) isProse(s Span) bool {
	return t.at(s.From).class != sign && !t.inIdentifier(s) && (!t.gluedSign(s.From-1, '\'') || t.at(s.From-2).class != digits)
}

// inIdentifier reports whether some pieces are written onto an address, a path or an id.
func (t *Text) inIdentifier(s Span) bool {
	joins := func(at, beyond int) bool {
		return t.glued(at) && t.glued(at+1) && t.is(at, '/', '\\', '_', '@', '.') && t.at(beyond).class == letters
	}
	return t.at(s.From).class == letters && (joins(s.From-1, s.From-2) || joins(s.To, s.To+1))
}

// isUnread reports whether a clause has more signs of some other language than words of l, whose score is known.
// A name, a code and whatever is in quote marks are signs of nothing.
func (t *Text) isUnread(clause Span, l *lex.Language, known int) bool {
	signs, quoted := 0, false
	for i := clause.From; i < clause.To && t.Personal; i++ {
		a, word := t.at(i), t.word(i)
		quoted = quoted != t.is(i, '"', '`')
		if quoted || a.class == digits || a.class == sign || t.inIdentifier(Span{i, i + 1}) || t.upperCase(i) && len(word) < 4 && isASCII(word) {
			continue
		}
		first, marker := !t.alphanumeric(i-1) || a.gap == lineBreak, lex.Unread().Word(word)
		isName, inLanguage := t.capitalised(i) && !t.upperCase(i), l.Word(word).Known
		switch {
		case isName && !first:
		case marker.Has(lex.Not) && !a.Own && (!inLanguage || known < 2*knownWord && t.contentWord(i+1) && !l.Word(t.word(i+1)).Known):
			return true
		case a.Known || inLanguage:
		case marker.Known:
			signs += knownWord * 5 / 4
		case a.class == unspaced:
			// Korean is weighed by the word, and Thai and its neighbours by the letter.
			r := t.firstRune(i)
			signs += knownWord/2*btoi(isHangul(r) && t.at(i-1).class != unspaced || isHangul(r) && !t.glued(i)) + 2*btoi(!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Common))
		case !isName && unicode.IsLower(t.firstRune(i)) && hasUnreadLetter(word):
			signs += knownWord
		case hasUnreadLetter(word) || l == lex.English() && isUnlikeEnglish(word) && len(word) > 3:
			signs += knownWord / 2
		default:
			signs += knownWord / 6
		}
	}
	return signs >= knownWord && signs > known
}

var readLetters = sync.OnceValue(func() string { return strings.Join(lex.Everywhere("list letters"), "") })

func hasUnreadLetter(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf && !strings.ContainsRune(readLetters(), r) })
}

func isUnlikeEnglish(word string) bool {
	return !isASCII(word) || lex.English().Ends(word, "unlikeEnding") ||
		slices.ContainsFunc(lex.English().List("unlikeInside"), func(letters string) bool { return strings.Contains(word, letters) })
}

// Unread returns the bytes of the last clause that is in a language which is not read. end is 0 if there is none.
func (t *Text) Unread() (start, end int) { return t.unread[0], t.unread[1] }
