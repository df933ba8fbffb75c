// Package quote tells the words of a message's writer from those that they quoted or forwarded.
package quote

import (
	"iter"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// A Part is a stretch of a message that is all the writer's own, or all quoted.
type Part struct {
	Text   string
	Start  int
	Quoted bool
}

// startsWith reports whether text starts with one of the marks that a list of lex has, in any language.
func startsWith(text, list string) bool {
	return slices.ContainsFunc(lex.Everywhere(list), func(marker string) bool { return strings.HasPrefix(text, marker) })
}

// Parts divides a message. Marked lines and blocks are quoted, and so is all that follows a forwarding header.
func Parts(message string) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		part := Part{}
		turn := func(at int, quoted bool) bool {
			if quoted == part.Quoted {
				return true
			}
			done := Part{message[part.Start:at], part.Start, part.Quoted}
			part = Part{Start: at, Quoted: quoted}
			return done.Text == "" || yield(done)
		}
		for at := 0; at < len(message); {
			start, end := quotation(message[at:])
			if start > 0 && !turn(at, false) || start < end && !turn(at+start, true) {
				return
			}
			at += end
		}
		if part.Text = message[part.Start:]; part.Text != "" {
			yield(part)
		}
	}
}

// quotation returns the quotation that starts in the first line of text. If there is none, both are where the next line starts.
func quotation(text string) (start, end int) {
	line, rest := cutLine(text)
	end = len(text) - len(rest)
	switch trimmed := strings.TrimLeft(line, " \t\u00a0\ufeff\u3000\u200b"); {
	case strings.HasPrefix(trimmed, ">>> ") || strings.HasPrefix(trimmed, "&gt;&gt;&gt;"):
		return 0, len(text) // In a chat, this quotes the rest of the message.
	case startsWith(trimmed, "reply"):
		return 0, end
	}
	if header := forwardingHeader(line, rest); header >= 0 {
		return header, len(text)
	}
	for at := range len(line) {
		if line[at] == '[' || line[at] == '<' || line[at] == '(' && at == 0 {
			if length := markedBlock(text[at:]); length > 0 {
				return at, at + length
			}
		}
	}
	return end, end
}

// markedBlock returns the length of the "[Replying to Bo: …]" or "<blockquote>…</blockquote>" that text starts with, or 0.
// The quoted writer could have typed a closing mark, so the block runs to the last one.
func markedBlock(text string) int {
	const longestMarker = 32
	head, closing := asciiLower(text[1:min(len(text), longestMarker)]), map[byte]string{'[': "]", '<': ">", '(': ")"}[text[0]]
	for _, tag := range lex.Everywhere("quoteTag") {
		if rest, found := strings.CutPrefix(strings.ReplaceAll(head, "_", " "), tag); found && (text[0] == '<' && strings.HasPrefix(head[len(tag):], " ") || strings.HasPrefix(rest, closing) || strings.HasPrefix(rest, "=")) {
			closing = text[:1] + "/" + head[:len(tag)] + closing
		}
	}
	if len(closing) == 1 && (text[0] == '<' || !startsWith(head, "replyLead")) {
		return 0
	}
	last := strings.LastIndex(asciiLower(text), closing)
	if last < 0 {
		return len(text)
	}
	return last + len(closing)
}

// cutLine takes CR, LF or both for the end of a line.
func cutLine(text string) (line, rest string) {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			return text[:i], strings.TrimPrefix(text[i+1:], "\n")
		}
	}
	return text, ""
}

// forwardingHeader returns where a header starts in line, or -1.
func forwardingHeader(line, rest string) int {
	if len(line) > 40 && !strings.Contains(line, ":") && !strings.Contains(line, "--") {
		return -1
	}
	lower := asciiLower(line)
	for _, banner := range lex.Everywhere("forward") {
		// A banner is ruled off, ends in a colon, or has its line to itself. "The forwarded message says" is none.
		if before, after, found := strings.Cut(lower, banner); found {
			before, after = strings.TrimRight(before, " "), strings.TrimSpace(after)
			if strings.HasSuffix(before, "--") || strings.HasPrefix(after, ":") || strings.Trim(before+after, "-=*_[] ") == "" {
				return len(before)
			}
		}
	}
	lower = strings.Trim(lower, " \t*\ufeff")
	next, _ := cutLine(rest)
	label, _, _ := strings.Cut(lower, " ")
	nextLabel, _, _ := strings.Cut(next, " ")
	address := strings.Contains(lower, "<") && strings.Contains(lower, "@")
	opening := strings.TrimLeft(lower, "-—=[ ")
	for _, filler := range lex.Everywhere("forwardFiller") {
		opening = strings.TrimPrefix(opening, filler+" ")
	}
	wrote := lex.Everywhere("wrote")[0]
	switch {
	case startsWith(opening, "forwardLead") && (len(opening) < 80 || strings.HasSuffix(label, ":")):
		return 0
	case address && !startsWith(label, "recipient") && strings.HasSuffix(label, ":") && strings.HasSuffix(nextLabel, ":"):
		return 0 // the header of an email, in any language
	case lower == wrote || strings.HasSuffix(lower, wrote) && (slices.Contains(lex.Everywhere("wroteLead"), label) || strings.Contains(lower, "@")),
		address && strings.HasSuffix(lower, ":") && strings.ContainsAny(lower, "0123456789"):
		// If the lines after it are marked, the writer may answer below them.
		if !startsWith(strings.TrimLeft(rest, " \t\r\n"), "reply") {
			return 0
		}
	case startsWith(lower, "sender"):
		for range 5 {
			line, rest = cutLine(rest)
			if name, _, _ := strings.Cut(strings.TrimLeft(line, " \t*"), ":"); slices.Contains(lex.Everywhere("header"), strings.ToLower(name)) {
				return 0
			}
		}
	}
	return -1
}

// asciiLower keeps every byte where it was.
func asciiLower(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}
