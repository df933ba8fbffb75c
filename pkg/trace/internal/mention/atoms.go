package mention

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// cut divides source into atoms.
func (t *Text) cut(source string) {
	t.source, t.atoms, t.survey = source, t.pieces[:0], survey{}
	t.buffer = slices.Grow(t.buffer[:0], len(source))
	before := lineBreak
	for i := 0; i < len(source); {
		r, size := rune(source[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(source[i:])
		}
		switch {
		case r == ' ' && before == noGap:
			before, i = spaceGap, i+1
			continue
		case 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf && isLetter(r):
			i = t.cutLetters(i, before)
		case unicode.IsDigit(r):
			i = t.cutDigits(i, before)
		case unicode.IsSpace(r) || r == byteOrderMark && i == 0:
			before, i = widen(before, r), i+size
			continue
		default:
			t.buffer = utf8.AppendRune(t.buffer, plainSign(r))
			t.add(i, i+size, sign, before)
			i += size
		}
		before = noGap
	}
	t.folded, t.pieces = string(t.buffer), t.atoms
}

// isLetter leaves out the apostrophe that Unicode counts as a letter.
func isLetter(r rune) bool { return unicode.IsLetter(r) && r != 'ʼ' }

const byteOrderMark = '\ufeff'

func widen(g gap, space rune) gap {
	switch {
	case g == lineBreak || space == '\n' || space == '\r' || space == '\u2028' || space == '\u2029':
		return lineBreak
	case g != noGap || space == '\t':
		return wideGap
	case space == '\u00a0' || space == '\u202f' || space == '\u2009':
		return thinGap
	}
	return spaceGap
}

// add appends the atom whose folded form has just been put in the buffer.
func (t *Text) add(start, end int, c class, g gap) {
	n := len(t.atoms)
	if n == cap(t.atoms) {
		// Prose has an atom for every four bytes or so, and no text has more than one for each.
		left := len(t.source) - start
		t.atoms = slices.Grow(t.atoms, min(left, max(left/3+8, 2*n)))
	}
	before := t.at(n - 1)
	t.atoms = t.atoms[:n+1]
	a := &t.atoms[n]
	*a = atom{Word: lex.Unknown}
	a.start, a.end, a.foldedStart, a.foldedEnd, a.class, a.gap = int32(start), int32(end), before.foldedEnd, int32(len(t.buffer)), c, g
	if word := t.buffer[a.foldedStart:]; c == sign && len(word) == 1 {
		a.char, a.Word = word[0], lex.Sign(word[0])
		t.hasQuotes = t.hasQuotes || isQuoteMark(a.char)
	} else if c != digits {
		a.Word = t.lookUp(word)
		t.hasPhrases = t.hasPhrases || a.Follows && (before.Then != nil || before.class != letters)
		t.hasForeign, t.notable = t.hasForeign || a.Has(lex.Foreign), t.notable || a.Notable
		if a.Own {
			t.unknown = 0
		} else if c == letters && !a.Has(lex.Measure) {
			t.unknown++
			t.mostUnknown = max(t.mostUnknown, t.unknown)
		}
	}
}

// lookUp gives a word its English senses. It remembers the short words that it met last, since a few hundred of those make up most of any text.
func (t *Text) lookUp(word []byte) *lex.Word {
	// Remembering takes memory, which a short text would not repay.
	if t.lookUps++; len(word) > 8 || t.lookUps < len(t.recent) {
		return cmp.Or(lex.English().Words()[string(word)], lex.Unknown)
	}
	if t.recent == nil {
		t.recent = new([256]recentWord)
	}
	var packed uint64
	for _, c := range word {
		packed = packed<<8 | uint64(c)
	}
	const spread = 0x9e3779b97f4a7c15
	recent := &t.recent[packed*spread>>56]
	if recent.Word == nil || recent.packed != packed {
		*recent = recentWord{packed, cmp.Or(lex.English().Words()[string(word)], lex.Unknown)}
	}
	return recent.Word
}

type recentWord struct {
	packed uint64
	*lex.Word
}

func (t *Text) cutLetters(start int, g gap) int {
	buffer := t.buffer
	for _, c := range []byte(t.source[start:]) {
		if c |= 0x20; c < 'a' || c > 'z' {
			break
		}
		buffer = append(buffer, c)
	}
	ascii := start + len(buffer) - len(t.buffer)
	end := ascii
	for end < len(t.source) && (t.source[end] >= utf8.RuneSelf || end > ascii) {
		r, size := utf8.DecodeRuneInString(t.source[end:])
		if !isLetter(r) && !unicode.IsMark(r) {
			break
		}
		end += size
	}
	if end == ascii {
		t.buffer = buffer
		t.add(start, end, letters, g)
	} else {
		t.cutScripts(start, end, g)
		t.hasForeign = true
	}
	return end
}

func (t *Text) cutDigits(start int, g gap) int {
	end := start
	for end < len(t.source) {
		r, size := rune(t.source[end]), 1
		if r >= utf8.RuneSelf {
			if r, size = utf8.DecodeRuneInString(t.source[end:]); unicode.IsDigit(r) {
				r = '0' + digitValue(r)
			}
		}
		if r < '0' || r > '9' {
			break
		}
		t.buffer, end = append(t.buffer, byte(r)), end+size
	}
	t.add(start, end, digits, g)
	return end
}
