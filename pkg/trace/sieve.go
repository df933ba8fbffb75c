package trace

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/docket/docket/pkg/trace/internal/lex"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A sieve tells from its bytes alone that a string of a result cannot mention any value of the call. That is
// true of nearly every string in a long result, and far cheaper to find out than to read the string.
type sieve struct {
	// needles are runs of digits and of letters. Every spelling of a sought value has one of them, or else a word such as "twelve" that the lexicon knows.
	needles map[string]bool
	// starts has a bit for the length and the first byte of each needle, which spares most words a look in the map.
	starts [128]uint32
}

// longestRun is the length from which a run of digits or letters is too long to look up. A string with such a run is read in full.
const longestRun = 34

func (f *sieve) add(needle string) {
	if needle != "" && needle[0] < utf8.RuneSelf {
		f.needles[needle] = true
		f.starts[needle[0]] |= 1 << (len(needle) % 32)
	}
}

func (f *sieve) has(run []byte) bool {
	return len(run) > 0 && f.starts[run[0]]&(1<<(len(run)%32)) != 0 && f.needles[string(run)]
}

// addKey adds each way in which a number or a code can start: 1250 may be written "1,250", "1.25k" or "1250".
func (f *sieve) addKey(k mention.Key) {
	digits := mention.DigitsOf(k.Text[:min(len(k.Text), longestRun)])
	if k.Kind == mention.Date {
		digits = k.String()[len("2006-01-"):]
		f.add(strings.Trim(strings.ReplaceAll(k.String(), "-", ""), "0"))
	}
	digits = strings.TrimLeft(digits, "0")
	for end := range len(digits) {
		f.add(strings.TrimRight(digits[:end+1], "0"))
	}
}

// passesOver reports whether text can be left unread. Only plain ASCII words and digits can: any other character could be part of a value, as "€" is.
func (f *sieve) passesOver(text string, wanted mention.Kind) bool {
	var buffer [longestRun]byte
	english, unknown := lex.English().Words(), 0
	for i := 0; i < len(text); {
		run, c := buffer[:0], text[i]
		switch {
		case '0' <= c && c <= '9':
			for ; i < len(text) && '0' <= text[i] && text[i] <= '9' && len(run) < longestRun; i++ {
				run = append(run, text[i])
			}
			// Needles have no zeros at their ends, so a run of zeros has no needle and could be a sought 0.
			if digits := bytes.Trim(run, "0"); len(digits) == 0 || len(run) == longestRun || f.has(digits) {
				return false
			}
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			for ; i < len(text) && 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z' && len(run) < longestRun; i++ {
				run = append(run, text[i]|0x20)
			}
			w := cmp.Or(english[string(run)], lex.Unknown)
			isNumberOrDate, startsPhrase := w.Kind != 0, w.Then != nil
			// Several words that English lacks may be another language, with number words of its own.
			if unknown += btoi(!w.Known); len(run) == longestRun || f.has(run) || isNumberOrDate || startsPhrase || unknown > 2 ||
				wanted&timeKinds != 0 && (w.Has(lex.Function) || w.Has(lex.PM) || w.Has(lex.OClock)) {
				return false
			}
		case c == ' ' || c == '-' || c == '_' || c == '#' || c == ',' || c == '.' && wanted&mention.Host == 0 || c == ':' && wanted&(timeKinds&^mention.Date) == 0:
			i++
		default:
			return false
		}
	}
	return true
}
