// Package yamlfile reads the YAML that people write for Docket. A scalar keeps
// its spelling until the caller says what it should be, so nothing is guessed,
// and every mistake is recorded with its file and line.
package yamlfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/docket/docket/internal/text/plaintext"
)

// maxShown keeps the report on a file of the wrong kind readable.
const maxShown = 20

type mistake struct {
	line  int
	cause string
}

// A file collects the mistakes found in one document.
type file struct {
	name     string
	mistakes []mistake
}

// Read parses one document and hands it to decode. It returns the mistakes that
// either found, each on a line of its own as "name:line: cause".
func Read(name string, data []byte, decode func(root *Node)) error {
	f := &file{name: name}
	if root := f.parse(data); len(f.mistakes) == 0 {
		decode(root)
	}
	return f.err()
}

func (f *file) parse(data []byte) *Node {
	data, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if err != nil {
		f.failf(1+strings.Count(text, "\n"), "the file is not UTF-8 text")
		return nil
	}
	tokens := lexer.Tokenize(text)
	if f.checkTokens(tokens); len(f.mistakes) > 0 {
		return nil
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		f.failf(syntax.GetToken().Position.Line, "invalid YAML: %s", syntax.GetMessage())
		return nil
	} else if err != nil {
		f.failf(1, "invalid YAML: %v", err)
		return nil
	}
	for _, document := range parsed.Docs {
		if document.Body != nil && document.Body.Type() != ast.DirectiveType {
			b := builder{file: f, anchors: map[string]*Node{}}
			return b.build(document.Body, "the file")
		}
	}
	f.failf(1, "the file is empty, or its first document is")
	return nil
}

func (f *file) failf(line int, format string, args ...any) {
	m := mistake{line, plaintext.Line(fmt.Sprintf(format, args...))}
	if len(f.mistakes) <= maxShown && !slices.Contains(f.mistakes, m) {
		f.mistakes = append(f.mistakes, m)
	}
}

func (f *file) err() error {
	shown := f.mistakes[:min(len(f.mistakes), maxShown)]
	slices.SortStableFunc(shown, func(a, b mistake) int { return cmp.Compare(a.line, b.line) })
	var errs []error
	for _, m := range shown {
		errs = append(errs, fmt.Errorf("%s:%d: %s", f.name, m.line, m.cause))
	}
	if len(f.mistakes) > maxShown {
		errs = append(errs, fmt.Errorf("%s: there are more mistakes than these %d", f.name, maxShown))
	}
	return errors.Join(errs...)
}
