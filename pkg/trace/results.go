package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"net/url"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A step is the last token of a path in a result. Paths are spelled out only when they are cited.
type step struct {
	parent *step
	// key is the name of the nearest member, and index the position in a list, counting from one.
	key   string
	index int
	// json is the text of the object or the list at this step.
	json string
	position
	// contents is the object, if it has been parsed.
	contents *contents
}

// A position is the byte of a result at which an object or a list starts.
type position struct{ message, start int }

// inside reports whether s is other, or lies in it.
func (s *step) inside(other *step) bool {
	return s.message == other.message && s.start >= other.start && s.start < other.start+len(other.json)
}

// readResult reads a tool's result or its arguments: any JSON value, or a string that holds JSON. It returns the outermost object or list, if there is one.
func (s *search) readResult(message int, content json.RawMessage, v voice) *step {
	p := passage{message: message, voice: v, field: v != passing && !absent(s.Messages[message].Args)}
	if jsontext.Value(content).Kind() != '"' {
		return s.readJSON(p, string(content), 0)
	}
	p.text = messageText(Message{Content: content})
	if document := strings.TrimPrefix(p.text, "\ufeff"); isJSON(document) {
		return s.readJSON(p, document, 0)
	}
	s.read(p)
	return nil
}

// isJSON looks at the first byte before it parses, since most texts are prose.
func isJSON(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	return text != "" && strings.IndexByte(`{["-0123456789tfn`, text[0]) >= 0 && wellFormed([]byte(text))
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// readJSON reads each string and number of a document as a passage like p. It stops where the JSON is broken.
func (s *search) readJSON(p passage, document string, nesting int) (root *step) {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(strings.NewReader(document), lenient...)
	for at := p.path; ; {
		kind := decoder.PeekKind()
		within, count := decoder.StackIndex(decoder.StackDepth())
		if within == '[' {
			at.index = int(count) + 1
		}
		if kind != '"' && kind != '0' {
			if _, err := decoder.ReadToken(); err != nil {
				return root
			}
			switch kind {
			case '{', '[':
				container := new(at)
				container.start, container.message, root = int(decoder.InputOffset())-1, p.message, cmp.Or(root, container)
				if at = (step{parent: container, key: at.key}); kind == '{' && within == '{' && p.voice == record {
					s.noteHolder(at.key, holder{object: container, how: underKey})
				}
			case '}', ']':
				at.parent.json = document[at.parent.start:decoder.InputOffset()]
				at = *at.parent
			}
			continue
		}
		raw, err := decoder.ReadValue()
		if err != nil {
			return root
		}
		end := int(decoder.InputOffset())
		p.text, p.path = document[end-len(raw):end], at
		switch {
		case kind == '0':
			s.noteMember(p, within)
			s.readNumber(p)
		case within == '{' && count%2 == 0:
			if at.key = p.text[1 : len(p.text)-1]; p.voice != passing && isFieldName(at.key) {
				continue
			}
			// A key that is more than a field's name is data, as in a table of cards by their ids.
			at.key = unquote(p.text)
			p.text, p.path.key = at.key, at.key
			s.read(p)
		default:
			p.text = unquote(p.text)
			s.noteMember(p, within)
			s.readString(p, nesting)
		}
	}
}

// readString takes JSON inside a result's string for running text, since whoever wrote the string chose its shape.
func (s *search) readString(p passage, nesting int) {
	const deepest = 3
	if nesting == deepest || !strings.HasPrefix(p.text, "{") && !strings.HasPrefix(p.text, "[") || !isJSON(p.text) {
		s.readOnce(p)
		return
	}
	if s.read(p); p.voice == record {
		p.voice = stranger
	}
	p.field = false
	s.readJSON(p, p.text, nesting+1)
}

func (s *search) readNumber(p passage) {
	if s.kinds&(mention.Number|mention.Name) == 0 {
		return
	}
	s.at, s.kept = p, nil
	v := mention.Value{Key: mention.Key{Kind: mention.Number, Text: p.text}}
	if strings.ContainsAny(p.text, ".eE-") {
		if v.Text = plainDecimal(p.text); v.Text == "" {
			return
		}
	} else if v.Form = mention.Digits; s.kinds&mention.Name != 0 {
		s.noteIdentifier(v)
	}
	s.foundEcho(v.Key)
	if t := s.byKey[v.Key]; t != nil && isSmall(v.Text) && s.isResult() {
		s.foundSmall(v, p.field)
	} else {
		s.note(t, v, p.field)
	}
}

// plainDecimal returns a JSON number without an exponent or spare zeros, or "" if it is too long for that.
func plainDecimal(number string) string {
	if strings.Contains(number, ".") && !strings.ContainsAny(number, "eE-") {
		return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	value, err := affidavit.ParseValue([]byte(number))
	if err != nil {
		return ""
	}
	return string(value.Canonical())
}

func isFieldName(key string) bool {
	for i := range len(key) {
		if c := key[i] | 0x20; (c < 'a' || c > 'z') && key[i] != '_' {
			return false
		}
	}
	return true
}

// readFields reads the values of queries and rows on their own, since a model can lift one out.
// They are only pieces, so finding one makes a value untrusted and never the system's.
func (s *search) readFields(p passage) {
	p.voice, p.field = stranger, false
	var apart []byte
	at := 0
	for line := range strings.Lines(p.text) {
		if separators := separatorsOf(line); separators != "" {
			if apart == nil {
				apart = bytes.Repeat([]byte(" "), len(p.text))
			}
			for i := range len(line) {
				if apart[at+i] = line[i]; strings.IndexByte(separators, line[i]) >= 0 {
					apart[at+i] = '\n'
				}
			}
		}
		at += len(line)
	}
	if apart == nil {
		return
	}
	s.readAs(p, string(apart))
	for field := range strings.FieldsSeq(string(apart)) {
		if plain, err := url.QueryUnescape(field); err == nil && plain != field {
			p.text = strings.ToValidUTF8(plain, "\ufffd")
			s.readAs(p, p.text)
		}
	}
}

// separatorsOf returns the signs that part the fields of a line, or "" if it is prose.
func separatorsOf(line string) (separators string) {
	letter := func(i int) bool { return 'a' <= line[i]|0x20 && line[i]|0x20 <= 'z' }
	var query, row, label bool
	for i := 1; i < len(line)-1; i++ {
		if line[i] > '?' {
			continue
		}
		switch line[i] {
		case '?', '&':
			query = query || letter(i+1)
		case ',', ';':
			// Between digits alone, a comma belongs to a number.
			row = row || letter(i+1) || letter(i-1) && '0' <= line[i+1] && line[i+1] <= '9'
		case ':':
			label = label || letter(i-1) && letter(i+1)
		}
	}
	if query {
		separators += "?&=#;"
	}
	if row {
		separators += ",;"
	}
	if label {
		separators += ":"
	}
	return separators
}

// A repeat is a string that has been read. Results repeat their values row after row, and only a first sighting counts.
type repeat struct {
	text  string
	voice voice
	// english means that the person was then writing English, so that the words of other languages were not all looked for.
	english bool
}

// readOnce passes over a string that was lately read in the same voice, unless its key or its time mattered.
func (s *search) readOnce(p passage) {
	const remembered, bytesForEach = 512, 64
	if len(s.repeats) == 0 {
		s.repeats = append(s.repeats, make([]repeat, min(remembered, 1+s.size/bytesForEach))...)
	}
	hash := uint32(len(p.text))
	for i := max(len(p.text)-8, 0); i < len(p.text); i++ {
		hash = hash*31 + uint32(p.text[i])
	}
	last, this := &s.repeats[hash%uint32(len(s.repeats))], repeat{p.text, p.voice, s.context.Topic.IsEnglish()}
	if *last == this {
		return
	}
	if s.situated = false; p.voice == passing || !this.english || s.known.wants(p.text) || !s.sieve.passesOver(p.text, s.kinds) {
		s.read(p)
	}
	if !s.situated {
		*last = this
	}
}

// isProse reports whether a result is mostly running text, as an email is.
func isProse(m Message) bool {
	const fewestSpaces = 8
	document, running := documentOf(m), 0
	if !isJSON(document) {
		return strings.Count(document, " ") >= fewestSpaces
	}
	for token := range tokensOf(document) {
		running += len(token) * btoi(strings.Count(token, " ") >= fewestSpaces)
	}
	return 3*running > len(document)
}

// tokensOf yields the tokens of a JSON document as they are spelled. It stops where the JSON is broken.
func tokensOf(document string) iter.Seq[string] {
	return func(yield func(string) bool) {
		decoder := jsontext.NewDecoder(strings.NewReader(document), lenient...)
		for from := 0; ; from = int(decoder.InputOffset()) {
			if _, err := decoder.ReadToken(); err != nil || !yield(strings.TrimLeft(document[from:decoder.InputOffset()], ",: \t\r\n")) {
				return
			}
		}
	}
}
