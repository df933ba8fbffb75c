package plaintext

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// Boundary returns the last place at or before a byte where text can be cut. It is never inside
// an emoji or a number such as 1,250,000, and is inside a word only if that is very long.
func Boundary(text string, at int) int {
	const reach = 64
	if at <= 0 || at >= len(text) {
		return min(max(at, 0), len(text))
	}
	start := func(i int) int {
		for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
			i--
		}
		return i
	}
	from, last := start(max(at-4*reach, 0)), 0
	// A word starts after a space, so the search need not begin further back.
	if space := strings.LastIndexByte(text[from:at], ' '); space >= 0 && ' ' < text[from+space+1] && text[from+space+1] < utf8.RuneSelf {
		from, last = from+space+1, from+space+1
	}
	for each := words.FromString(text[from:start(min(at+reach, len(text)))]); each.Next() && from+each.End() <= at; {
		last = from + each.End()
	}
	if at-last > reach {
		return start(at)
	}
	return last
}
