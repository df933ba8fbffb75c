package trace

import (
	"bytes"
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/quote"
)

// readConversation goes through the conversation, and keeps the tallies.
func (s *search) readConversation() {
	if s.kinds == 0 && s.phrases.Empty() {
		return
	}
	s.onValue = s.foundValue
	unstamped := mention.Context{Now: s.Now.UTC(), Guessed: true, Wanted: s.kinds}
	s.context = unstamped
	var topic mention.Topic
	for i, m := range s.Messages {
		// A message that is not the person's, and has no time, is read as of the one before it.
		if at, stamped := parseAt(m.At); stamped {
			s.context.Now, s.context.Guessed = at, false
		} else if s.byPerson(m) {
			s.context = unstamped
		}
		switch s.context.Topic = topic.Zoneless(); {
		case s.argumentsOnly:
			s.readResult(i, m.Args, passing)
		case s.byPerson(m):
			s.context.Topic = topic
			s.readMessage(i, person)
			topic, s.question = s.context.Topic, mention.Gist{}
		case m.Role == RoleAssistant:
			s.readMessage(i, assistant)
		case m.Role == RoleSystem && s.trust.SystemPrompt:
			s.readMessage(i, prompt)
		case m.Role != RoleTool:
			s.readMessage(i, stranger)
		case absent(m.Args):
			s.readResult(i, m.Content, stranger)
		default:
			s.readResult(i, m.Args, passing)
			if glob.Any(s.trust.Tools, m.Tool) {
				s.noteLookup(i, s.readResult(i, m.Content, record))
			} else {
				s.readResult(i, m.Content, stranger)
			}
		}
	}
}

// mayQuote is a quick test that is false of most messages that quote nothing.
func mayQuote(m Message) bool {
	return bytes.ContainsAny(m.Content, `>\＞:&[┃▎↪↩`) || bytes.Contains(m.Content, []byte("--"))
}

func (s *search) readMessage(index int, v voice) {
	text := messageText(s.Messages[index])
	if v == person && strings.TrimSpace(text) != "" {
		s.wroteBefore, s.lastWritten = s.lastWritten >= 0, index
	}
	if v == assistant {
		s.statedUpTo = 0
		if s.read(passage{text: text, message: index, voice: v}); text != "" {
			asking := lastQuestion(text)
			s.question = s.text.Gist(asking, true)
			s.askedAside = !s.question.Confirms && s.statedUpTo <= asking && strings.ContainsAny(text[asking:], "?？")
		}
		return
	}
	for part := range quote.Parts(text) {
		p := passage{text: part.Text, message: index, offset: part.Start, voice: v, quoted: part.Quoted}
		if p.quoted {
			p.voice = stranger
		}
		if s.read(p); p.voice != person {
			continue
		}
		if s.context.Topic = s.text.Topic; s.wantsNames && index > 0 || s.wantsNames && len(text) < 1<<10 {
			s.text.Names(func(name mention.Span) { s.noteRival(mention.Value{Span: name}) })
		}
		s.noteCallOff(p)
		if share := s.text.Share(); share.To > 0 {
			s.share = &rival{saying: saying{sighting: s.sighting(mention.Value{Span: share})}}
		}
		if clause := s.text.Unread; clause.End > 0 {
			s.unread = &sighting{passage: new(p), start: clause.Start, end: clause.End}
		}
	}
}

// lastQuestion returns where the questions start that end a message, or else its last sentence.
func lastQuestion(text string) int {
	end := strings.LastIndexAny(text, "?？")
	if end < 0 {
		end = len(strings.TrimRight(text, ".! \n"))
	}
	start := max(strings.LastIndex(text[:end], ". "), 0)
	return start + max(strings.LastIndexAny(text[start:end], "!。\n"), 0)
}

func (s *search) read(p passage) {
	if p.voice == passing {
		s.readPassed(p)
		return
	}
	// Reading takes up to 64 bytes of memory for each byte, so a very long result is read in windows.
	// They overlap by the size of a whole call, so that no value is lost at an edge.
	const window, overlap = 384 << 10, 128 << 10
	for (p.voice == stranger || p.voice == record) && len(p.text) > window {
		p.voice, p.field = stranger, false
		head, next := p, wordStartBefore(p.text, window-overlap)
		head.text = p.text[:wordStartBefore(p.text, window)]
		s.read(head)
		p.text, p.offset = p.text[next:], p.offset+next
	}
	s.readAs(p, p.text)
	// A result that was printed, and not encoded, still has its line breaks escaped.
	if p.voice == stranger && strings.Contains(p.text, `\n`) {
		s.readAs(p, strings.ReplaceAll(p.text, `\n`, " \n"))
	}
	if p.voice == stranger || p.voice == record {
		s.readFields(p)
	}
}

// wordStartBefore returns a place to cut a long text just before i: after a space if one is near, and never inside a character.
func wordStartBefore(text string, i int) int {
	const near = 1 << 10
	if space := strings.LastIndexAny(text[i-near:i], " \n"); space >= 0 {
		return i - near + space + 1
	}
	return runeStart(text, i)
}

// readAs reads text instead of p.text. Their byte offsets must match, because citations point into p.text.
func (s *search) readAs(p passage, text string) {
	s.at, s.kept = p, nil
	context := s.context
	context.Personal = p.voice == person
	if p.voice == assistant || p.voice == passing {
		context.Wanted &^= mention.Name
	}
	s.text.Read(text, context, s.onValue)
	if !s.phrases.Empty() {
		s.findPhrases()
	}
	if p.voice == passing && s.kinds&mention.Number != 0 {
		s.passDigits()
	}
}

// passDigits notes the numbers inside an argument, such as 5521 in "/orders/5521", so that a result which echoes them cannot vouch for them.
func (s *search) passDigits() {
	for i := range len(s.text.Pieces) {
		if _, symbol := s.text.Symbol(i); len(symbol) > 2 && symbol[0] <= '9' {
			s.note(s.byKey[mention.Key{Kind: mention.Number, Text: symbol}], mention.Value{}, false)
		}
	}
}

func (s *search) foundValue(v mention.Value) {
	s.foundEcho(v.Key)
	s.situated = s.situated || v.Relative
	if v.Form != 0 && s.kinds&mention.Name != 0 {
		s.noteIdentifier(v)
	}
	if s.at.voice == person {
		s.noteRival(v)
	}
	if s.kinds&v.Kind == 0 || v.Kind == mention.Name {
		return
	}
	t := s.byKey[v.Key]
	if t == nil {
		return
	}
	whole := s.at.field && s.text.Fills(v)
	if whole && v.Kind == mention.Number && v.Other.Kind != 0 && v.Form == mention.Numeral {
		// A system's own "1.200" has a decimal point.
		if len(v.Text) > len(v.Other.Text) && !strings.Contains(v.Text, ".") {
			return
		}
		v.Other = mention.Key{}
	}
	if v.Kind == mention.Number && isSmall(v.Text) && (s.isResult() || s.at.voice == prompt) {
		s.foundSmall(v, whole)
	} else {
		s.note(t, v, whole)
	}
}
