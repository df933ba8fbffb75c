package mention

import (
	"strings"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// readLink reads on from a run that starts with a scheme or a host.
func (t *Text) readLink(r run) int {
	if !r.path && !r.dotted {
		return 0
	}
	host := r.From
	hasScheme := t.at(host).class == letters && t.gluedSign(host+1, ':') && t.gluedSign(host+2, '/') && t.gluedSign(host+3, '/')
	if hasScheme {
		host += len("s://")
	} else if r.email && !r.path {
		return 0
	}
	name := t.hostFrom(host, r.To)
	if name.From >= name.To || !hasScheme && (name.From != r.From || !t.isDomain(name)) {
		return 0
	}
	end := r.To
	if hasScheme || r.path || t.gluedSign(end, '/') || t.gluedSign(end, '?') || t.gluedSign(end, '#') {
		end = t.linkEnd(end)
	}
	t.report(Value{Key: Key{Kind: Host, Text: strings.TrimPrefix(t.Folded(name), "www.")}, Span: Span{r.From, end}, Form: Link})
	return t.claim(r.From, end, valued)
}

// hostFrom returns the host that starts at atom i, after any user and password.
func (t *Text) hostFrom(i, limit int) Span {
	host, port := Span{i, i}, 0
	for ; host.To < limit && !isSlash(t.at(host.To).char) && t.at(host.To).char != '#'; host.To++ {
		switch t.at(host.To).char {
		case '@':
			host.From, port = host.To+1, 0
		case ':':
			port = host.To
		}
	}
	if port > 0 {
		host.To = port
	}
	return host
}

// isDomain tells a domain from the name of a file by its ending.
func (t *Text) isDomain(s Span) bool {
	last := s.To - 1
	if !t.alphanumeric(s.From) || last-1 <= s.From || t.at(last).class != letters || t.at(last-1).char != '.' || len(t.word(last)) < 2 {
		return false
	}
	return !lex.English().Word(t.word(last)).Has(lex.Extension)
}

// linkEnd goes on to the next space, less the punctuation and brackets of the sentence around the link.
func (t *Text) linkEnd(from int) int {
	end, open := from, 0
	// A script without spaces ends a link, unless it is the value of a query.
	inQuery := func(i int) bool { return i > from && (t.at(i-1).char == '=' || t.at(i-1).class == unspaced) }
	for i := from; t.glued(i) && (t.at(i).class != unspaced || inQuery(i)); i++ {
		a := t.at(i)
		switch a.char {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		foreign := a.class == sign && a.end-a.start > 1
		nextLink := (a.char == ',' || a.char == ';') && t.is(i+1, lex.Scheme)
		if open < 0 || foreign || nextLink || a.class == sign && strings.IndexByte("<>\"`|\\", a.char) >= 0 || a.char == '\'' && !t.alphanumeric(i+1) {
			break
		}
		if a.class != sign || strings.IndexByte(".,;:!?*/([}", a.char) < 0 {
			end = i + 1
		}
	}
	return end
}
