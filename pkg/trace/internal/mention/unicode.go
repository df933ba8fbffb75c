package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// cutScripts divides a run of letters that are not all ASCII.
func (t *Text) cutScripts(start, end int, g gap) {
	for segments := words.FromString(t.source[start:end]); segments.Next(); {
		for from, to := start+segments.Start(), start+segments.End(); from < to; g = noGap {
			n, c := leadingAtom(t.source[from:to])
			t.buffer = append(t.buffer, lex.Fold(t.source[from:from+n])...)
			t.add(from, from+n, c, g)
			from += n
		}
	}
}

// leadingAtom takes Korean a syllable at a time, because its particles are written onto the word before them.
func leadingAtom(segment string) (length int, c class) {
	first, _ := utf8.DecodeRuneInString(segment)
	switch {
	case isHangul(first):
		return norm.NFC.NextBoundaryInString(segment, true), unspaced
	case first >= 'ก' && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return len(segment), unspaced
	}
	if i := strings.IndexFunc(segment, isHangul); i > 0 {
		return i, letters
	}
	return len(segment), letters
}

func isHangul(r rune) bool { return r >= 'ᄀ' && unicode.Is(unicode.Hangul, r) }

// digitValue relies on Unicode's promise that digits come in runs from zero to nine.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// plainSign returns the sign that a keyboard has for a typographer's.
func plainSign(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case strings.ContainsRune("‘’‚′´ʼ", r):
		return '\''
	case strings.ContainsRune("“”„«»「」『』《》", r):
		return '"'
	case strings.ContainsRune("‐‑‒–−", r):
		return '-'
	case r == '٫':
		return '.'
	case r == '٬':
		return ','
	}
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		return folded
	}
	return r
}

func (t *Text) firstRune(i int) rune {
	r, _ := utf8.DecodeRuneInString(t.source[t.at(i).start:t.at(i).end])
	return r
}

func (t *Text) capitalised(i int) bool {
	a := t.at(i)
	return a.class == letters && t.source[a.start]-'a' > 'z'-'a' && unicode.IsUpper(t.firstRune(i))
}

func (t *Text) upperCase(i int) bool {
	return t.capitalised(i) && !strings.ContainsFunc(t.Source(Span{i, i + 1}), unicode.IsLower)
}

// readKorean claims a Korean word, and its closing particles as a word of their own.
func (t *Text) readKorean(i int) int {
	end := i + 1
	for t.glued(end) && isHangul(t.firstRune(end)) {
		end++
	}
	t.claim(i, end, 0)
	for cut := max(i+1, end-3); cut < end; cut++ {
		if slices.Contains(lex.English().List("particles"), t.Folded(Span{cut, end})) {
			t.atoms[cut].marks &^= inner
		}
	}
	return end
}
