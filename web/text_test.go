package web_test

import (
	"fmt"
	"testing"
)

func TestOnlyCharactersThatCouldDeceiveAreFlagged(t *testing.T) {
	flags := map[string][]string{
		"a\tb\r\nc\n": {},
		"👩🏽\u200d💻 ❤\ufe0f 1\ufe0f\u20e3":                               {},
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": {},
		"Prix\u00a0: 1\u202f200\u00a0€ «\u00a0oui\u00a0»":               {},
		"你好\u3000世界":            {},
		"می\u200cخواهم \u200f!": {},
		"Привет, μm":            {},

		"pay\u200dpal":                {"U+200D"},
		"a\u200cb\u200e":              {"U+200C", "U+200E"},
		"rm\u00a0/tmp/x":              {"U+00A0"},
		"p\u0430ypal.example":         {"U+0430"},
		"gpj.\u202eexe":               {"U+202E"},
		"ok\rno":                      {"U+000D"},
		"😀\U000e0068\U000e0069":       {"U+E0068 U+E0069"},
		"😀\ufe0f\ufe01":               {"U+FE01"},
		" padded":                     {"U+0020"},
		"blank\u3164\u2800 \u200bend": {"U+3164 U+2800", "U+200B"},
	}
	args := map[string]string{}
	for text := range flags {
		args[fmt.Sprint("v", len(args))] = text
	}
	s := startService(t)
	p, _ := s.openCard(call(asJSON(args), ""))
	for name, text := range args {
		p.sees(field(name, ".value"), "")
		equal(t, fmt.Sprintf("flags in %+q", text), p.texts(field(name, ".value .code-point")), flags[text])
	}
}

func TestStructureRunsLeftToRightAndEachParagraphInItsOwnDirection(t *testing.T) {
	s := startService(t)
	p, _ := s.openCard(call(`{"account": {"الرصيد": -5, "الاسم": "سلمى"}, "body": "Hello!\nمرحبا!"}`, ""))
	// isLeftOf reports whether one piece of an element's text is drawn to the left of another.
	isLeftOf := func(selector, left, right string) bool {
		return eval[bool](p, `{
			const x = piece => {
				const walker = document.createTreeWalker(document.querySelector(%q), NodeFilter.SHOW_TEXT), range = new Range();
				while (walker.nextNode() && !walker.currentNode.data.includes(piece));
				const at = walker.currentNode.data.lastIndexOf(piece);
				range.setStart(walker.currentNode, at);
				range.setEnd(walker.currentNode, at + 1);
				return range.getBoundingClientRect().x;
			};
			x(%q) < x(%q)
		}`, selector, left, right)
	}
	balance := field("account/الرصيد", "")
	equal(t, "the name is before its value", isLeftOf(balance, "ص", "5"), true)
	equal(t, "the minus is before its number", isLeftOf(balance, "-", "5"), true)
	equal(t, "in the heading too", isLeftOf("#card-title", "-", "5"), true)
	equal(t, "English ends on the right", isLeftOf(field("body", ".value"), "H", "!\n"), true)
	equal(t, "Arabic ends on the left", isLeftOf(field("body", ".value"), "!", "م"), true)
}

func TestALargeNumberIsNeverShownWithAnExponent(t *testing.T) {
	p, _ := startService(t).openCard(call(`{"a": 1e6, "b": -9.007199254740993E+21, "c": 1.255e2}`, ""))
	equal(t, "the values", p.texts(".value"), []string{"1000000", "-9007199254740993000000", "125.5"})
}
