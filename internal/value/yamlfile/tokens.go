package yamlfile

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/token"
)

// maxDepth guards the parser, whose memory grows with the square of the depth.
const maxDepth = 100

// checkTokens refuses what the parser would drop in silence, explain badly or choke on.
func (f *file) checkTokens(tokens token.Tokens) {
	f.checkDepth(tokens)
	f.checkOneDocument(tokens)
	for _, t := range tokens {
		switch {
		case t.Type == token.TagType && t.Value != "!!str":
			f.failf(t.Position.Line, "%.60q is read as a YAML tag; put quotes around text that starts with !", t.Value)
		case t.Type == token.InvalidType && strings.Contains(t.Origin, "\t"):
			f.failf(t.Position.Line, "invalid YAML: there is a tab where YAML needs spaces")
		case isPlainText(t) && strayNoBreakSpace.MatchString(t.Value):
			f.failf(t.Position.Line, "%.60q has a no-break space where YAML needs an ordinary one", t.Value)
		case t.Indicator == token.NotIndicator && hasInnerTab(t.Origin) && !strings.Contains(t.Value, "\t"):
			f.failf(t.Position.Line, "%.60q has a tab in it; use a space, or put quotes around the text", strings.TrimSpace(t.Origin))
		}
	}
}

// strayNoBreakSpace comes of copying from a web page, and would become part of a name.
var strayNoBreakSpace = regexp.MustCompile(`(^-?|:)\x{A0}|\x{A0}$`)

func isPlainText(t *token.Token) bool {
	return t.Type == token.StringType && (t.Prev == nil || t.Prev.Indicator != token.BlockScalarIndicator)
}

func hasInnerTab(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(strings.TrimSpace(line), "\t") {
			return true
		}
	}
	return false
}

// checkDepth looks at the nesting that takes no indentation, and so few bytes: brackets, and dashes in a row.
func (f *file) checkDepth(tokens token.Tokens) {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		if dashes++; t.Type != token.SequenceEntryType {
			dashes = 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		}
		if brackets+dashes > maxDepth {
			f.failf(t.Position.Line, "values are nested more than %d deep", maxDepth)
			return
		}
	}
}

func (f *file) checkOneDocument(tokens token.Tokens) {
	var started, ended bool
	directiveLine := 0
	for _, t := range tokens {
		switch {
		case t.Type == token.CommentType, t.Position.Line == directiveLine:
		case t.Type == token.DirectiveType:
			directiveLine = t.Position.Line
		case t.Type == token.DocumentHeaderType, t.Type == token.DocumentEndType:
			ended = started
		case ended:
			f.failf(t.Position.Line, "a second YAML document starts here; a file holds one")
			return
		default:
			started = true
		}
	}
}
