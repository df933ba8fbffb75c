package slack

import (
	"strings"
	"unicode/utf16"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/text/plaintext"
)

const (
	// sectionLength is the most text that Slack takes in one section.
	sectionLength = 3000
	// sheetBlocks leaves room, within Slack's 50 blocks, for the status, the buttons and the link.
	sheetBlocks = 40
	// sheetLength keeps a message short enough to be read in a channel.
	sheetLength = 10_000
)

// A sheet packs paragraphs into sections, within Slack's limits. It never clips
// a paragraph: one that does not fit is left out whole, and overflowed is set.
type sheet struct {
	sections   []string
	length     int
	overflowed bool
}

// begin starts a new section with a paragraph.
func (s *sheet) begin(lines ...string) { s.put(true, lines) }

// add continues the last section with a paragraph, if there is room in it.
func (s *sheet) add(lines ...string) { s.put(false, lines) }

func (s *sheet) put(apart bool, lines []string) {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = oneLine(line)
	}
	text, last := strings.Join(shown, "\n"), len(s.sections)-1
	size := lengthOf(text)
	apart = apart || last < 0 || lengthOf(s.sections[last])+1+size > sectionLength
	switch {
	case size > sectionLength || s.length+size > sheetLength || apart && len(s.sections) == sheetBlocks:
		s.overflowed = true
		return
	case apart:
		s.sections = append(s.sections, text)
	default:
		s.sections[last] += "\n" + text
	}
	s.length += size
}

func (s *sheet) blocks() (blocks []slackgo.Block) {
	for _, text := range s.sections {
		blocks = append(blocks, section(text))
	}
	return blocks
}

// section is expanded, or Slack would fold its later lines behind "see more".
func section(text string) slackgo.Block {
	return slackgo.NewSectionBlock(plain(text), nil, nil, slackgo.SectionBlockOptionExpand(true))
}

// plain is the only kind of text in which Slack makes no mention, link, formatting or emoji.
func plain(text string) *slackgo.TextBlockObject {
	return slackgo.NewTextBlockObject(slackgo.PlainTextType, text, false, false)
}

// oneLine shows line breaks and invisible characters, so that a value cannot pass for another row of the card.
func oneLine(text string) string { return plaintext.Line(strings.ReplaceAll(text, "\n", "↵")) }

// lengthOf counts an emoji as two characters, since Slack does not say how it counts.
func lengthOf(text string) int { return len(utf16.Encode([]rune(text))) }
