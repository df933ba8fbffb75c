package atom

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// cutScripts divides a run of letters that are not all ASCII.
func (t *Text) cutScripts(start, end int, g Gap) {
	for segments := words.FromString(t.Original[start:end]); segments.Next(); {
		for from, to := start+segments.Start(), start+segments.End(); from < to; g = NoGap {
			n, c := leadingAtom(t.Original[from:to])
			t.buffer = append(t.buffer, lex.Fold(t.Original[from:from+n])...)
			t.add(from, from+n, c, g)
			from += n
		}
	}
}

// leadingAtom takes Korean a syllable at a time, because its particles are written onto the word before them.
func leadingAtom(segment string) (length int, c class) {
	first, _ := utf8.DecodeRuneInString(segment)
	switch {
	case IsHangul(first):
		return norm.NFC.NextBoundaryInString(segment, true), unspaced
	case first >= 'ก' && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return len(segment), unspaced
	}
	if i := strings.IndexFunc(segment, IsHangul); i > 0 {
		return i, letters
	}
	return len(segment), letters
}

// IsHangul reports whether r is of the Korean script.
func IsHangul(r rune) bool { return r >= 'ᄀ' && unicode.Is(unicode.Hangul, r) }

// digitValue relies on Unicode's promise that digits come in runs from zero to nine.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// plainSign returns the ASCII form of a sign, such as ' for ’, or else the sign itself.
func plainSign(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	for _, alike := range [...]string{"'‘’‚′´ʼ", `"“”„«»「」『』《》`, "-‐‑‒–−", ".٫", ",٬"} {
		if strings.ContainsRune(alike, r) {
			return rune(alike[0])
		}
	}
	return cmp.Or(width.LookupRune(r).Folded(), r)
}
