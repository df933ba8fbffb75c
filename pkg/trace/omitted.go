package trace

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/pkg/affidavit"
)

// Omitted returns the members of results that t.Records omits. They must stay out of all stored text.
func (t Trust) Omitted(messages []Message) (omitted []affidavit.Value) {
	for _, m := range messages {
		names := t.omittedFrom(m.Tool)
		if m.Role != RoleTool || !slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(m.Content, []byte(name)) }) {
			continue
		}
		decoder := jsontext.NewDecoder(strings.NewReader(documentOf(m)), lenient...)
		for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
			within, count := decoder.StackIndex(decoder.StackDepth())
			if within != '{' || count%2 == 0 || !slices.Contains(names, token.String()) {
				continue
			}
			raw, _ := decoder.ReadValue()
			member, _ := affidavit.ParseValue(raw)
			eachLeaf(member, func(leaf affidavit.Value) {
				// An age or an initial would hide every amount that equals it.
				if text, _ := textOf(leaf); len(text) > 2 {
					omitted = append(omitted, leaf)
				}
			})
		}
	}
	return omitted
}

// omittedFrom returns the names of the members that are never kept from a tool's results.
func (t Trust) omittedFrom(tool string) (names []string) {
	for _, source := range t.Records {
		if glob.Match(source.Tool, tool) {
			names = append(names, source.Omit...)
		}
	}
	return names
}

// documentOf returns the JSON of a result, which may be inside a string.
func documentOf(m Message) string {
	if jsontext.Value(m.Content).Kind() == '"' {
		return strings.TrimPrefix(messageText(m), "\ufeff")
	}
	return string(m.Content)
}
