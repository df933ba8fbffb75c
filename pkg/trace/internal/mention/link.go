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
	hasScheme := t.At(host).IsLetters() && t.GluedSign(host+1, ':') && t.GluedSign(host+2, '/') && t.GluedSign(host+3, '/')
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
	if hasScheme || r.path || t.GluedSign(end, '/') || t.GluedSign(end, '?') || t.GluedSign(end, '#') {
		end = t.linkEnd(end)
	}
	t.report(Value{Key: Key{Kind: Host, Text: strings.TrimPrefix(t.Folded(name), "www.")}, Span: Span{r.From, end}, Form: Link})
	return t.claim(r.From, end, valued)
}

// hostFrom returns the host that starts at atom i, after any user and password.
func (t *Text) hostFrom(i, limit int) Span {
	host, port := Span{i, i}, 0
	for ; host.To < limit && !isSlash(t.At(host.To).Char) && t.At(host.To).Char != '#'; host.To++ {
		switch t.At(host.To).Char {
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
	if !t.Alphanumeric(s.From) || last-1 <= s.From || !t.At(last).IsLetters() || t.At(last-1).Char != '.' || len(t.Word(last)) < 2 {
		return false
	}
	return !lex.English().Word(t.Word(last)).Has(lex.Extension)
}

// linkEnd goes on to the next space, less the punctuation and brackets of the sentence around the link.
func (t *Text) linkEnd(from int) int {
	end, open := from, 0
	// A script without spaces ends a link, unless it is the value of a query.
	inQuery := func(i int) bool { return i > from && (t.At(i-1).Char == '=' || t.At(i-1).IsUnspaced()) }
	for i := from; t.Glued(i) && (!t.At(i).IsUnspaced() || inQuery(i)); i++ {
		a := t.At(i)
		switch a.Char {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		foreign := a.IsSign() && a.End-a.Start > 1
		nextLink := (a.Char == ',' || a.Char == ';') && t.Is(i+1, lex.Scheme)
		if open < 0 || foreign || nextLink || a.IsSign() && strings.IndexByte("<>\"`|\\", a.Char) >= 0 || a.Char == '\'' && !t.Alphanumeric(i+1) {
			break
		}
		if !a.IsSign() || strings.IndexByte(".,;:!?*/([}", a.Char) < 0 {
			end = i + 1
		}
	}
	return end
}
