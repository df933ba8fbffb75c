package atom

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// Cut divides source into atoms, and gives them their senses. personal means that a person
// wrote it, and language is the one that its writer last used.
func (t *Text) Cut(source string, personal bool, language uint8) {
	t.personal, t.Language, t.Unread.Start, t.Unread.End = personal, language, 0, 0
	t.Original, t.Atoms, t.survey = source, t.Pieces[:0], survey{}
	t.buffer = slices.Grow(t.buffer[:0], len(source))
	before := LineBreak
	for i := 0; i < len(source); {
		r, size := rune(source[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(source[i:])
		}
		switch {
		case r == ' ' && before == NoGap:
			before, i = SpaceGap, i+1
			continue
		case 'a' <= r|0x20 && r|0x20 <= 'z' || r >= utf8.RuneSelf && isLetter(r):
			i = t.cutLetters(i, before)
		case unicode.IsDigit(r):
			i = t.cutDigits(i, before)
		case unicode.IsSpace(r) || r == byteOrderMark && i == 0:
			before, i = widen(before, r), i+size
			continue
		default:
			if personal && r >= utf8.RuneSelf && before == NoGap {
				t.noteInvisible(i, r, size)
			}
			t.buffer = utf8.AppendRune(t.buffer, plainSign(r))
			t.add(i, i+size, sign, before)
			i += size
		}
		before = NoGap
	}
	t.Plain, t.Pieces = string(t.buffer), t.Atoms
	t.interpret()
}

// noteInvisible counts a word as unread if a character that cannot be seen splits it, since it may be a "not".
func (t *Text) noteInvisible(at int, r rune, size int) {
	next, _ := utf8.DecodeRuneInString(t.Original[at+size:])
	if last := t.At(len(t.Atoms) - 1); unicode.Is(unicode.Cf, r) && last.IsLetters() && (unicode.IsLetter(next) || plainSign(next) == '\'' || unicode.Is(unicode.Cf, next)) {
		t.Unread.Start, t.Unread.End = int(last.Start), at+size
	}
}

// Capacity returns about how many bytes of buffers t holds.
func (t *Text) Capacity() int { return 32*(cap(t.Pieces)+cap(t.spare)) + cap(t.buffer) }

// isLetter leaves out the apostrophe that Unicode counts as a letter.
func isLetter(r rune) bool { return unicode.IsLetter(r) && r != 'ʼ' }

const byteOrderMark = '\ufeff'

func widen(g Gap, space rune) Gap {
	switch {
	case g == LineBreak || space == '\n' || space == '\r' || space == '\u2028' || space == '\u2029':
		return LineBreak
	case g != NoGap || space == '\t':
		return WideGap
	case space == '\u00a0' || space == '\u202f' || space == '\u2009':
		return ThinGap
	}
	return SpaceGap
}

// add appends the atom whose folded form has just been put in the buffer.
func (t *Text) add(start, end int, c class, g Gap) {
	n := len(t.Atoms)
	if n == cap(t.Atoms) {
		// Prose has an atom for every four bytes or so, and no text has more than one for each.
		left := len(t.Original) - start
		t.Atoms = slices.Grow(t.Atoms, min(left, max(left/3+8, 2*n)))
	}
	before := t.At(n - 1)
	t.Atoms = t.Atoms[:n+1]
	a := &t.Atoms[n]
	*a = Atom{Word: lex.Unknown}
	a.Start, a.End, a.FoldedStart, a.FoldedEnd, a.class, a.Gap = int32(start), int32(end), before.FoldedEnd, int32(len(t.buffer)), c, g
	if word := t.buffer[a.FoldedStart:]; c == sign && len(word) == 1 {
		a.Char, a.Word = word[0], lex.Sign(word[0])
		t.HasQuotes = t.HasQuotes || a.IsQuoteMark()
	} else if c != digits {
		a.Word = t.lookUp(word)
		t.hasPhrases = t.hasPhrases || a.Follows && (before.Then != nil || !before.IsLetters())
		t.hasForeign, t.Notable = t.hasForeign || a.Has(lex.Foreign), t.Notable || a.Notable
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
	if len(word) > 8 || t.recent == nil && len(t.Atoms) < 64 {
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

func (t *Text) cutLetters(start int, g Gap) int {
	buffer := t.buffer
	for _, c := range []byte(t.Original[start:]) {
		if c |= 0x20; c < 'a' || c > 'z' {
			break
		}
		buffer = append(buffer, c)
	}
	ascii := start + len(buffer) - len(t.buffer)
	end := ascii
	for end < len(t.Original) && (t.Original[end] >= utf8.RuneSelf || end > ascii) {
		r, size := utf8.DecodeRuneInString(t.Original[end:])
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

func (t *Text) cutDigits(start int, g Gap) int {
	end := start
	for end < len(t.Original) {
		r, size := rune(t.Original[end]), 1
		if r >= utf8.RuneSelf {
			if r, size = utf8.DecodeRuneInString(t.Original[end:]); unicode.IsDigit(r) {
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
