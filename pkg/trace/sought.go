package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A sought is a value that the search looks for. It has a tally for each form that it may be found in, such as its number and its words.
// It is nil for a value that cannot be found at all, such as a boolean.
type sought struct {
	text    string
	tallies []*tally
	// key is the number, date or time that the value is, if it is one. A weekday's name has a Kind and no value.
	key  mention.Key
	form mention.Form
	// id is its letters and digits, if it is an identifier that a slip could have garbled.
	id string
	// pieces are what the person may have said of it, and risks the links, addresses and accounts in it.
	pieces []*sought
	risks  []risk

	verdict
}

// seek has the search look for a value that stands under key.
func (s *search) seek(value affidavit.Value, key string, choice bool) *sought {
	if s.longest <= len(`""`) {
		return nil
	}
	if value.Type() == affidavit.TypeNumber {
		v := &sought{text: string(value.Canonical())}
		v.key = mention.Key{Kind: mention.Number, Text: v.text}
		s.seekKey(v, v.key, key)
		if !choice && s.named(key).isID && strings.Trim(v.text, "0123456789") == "" {
			s.suspect(v, v.text)
		}
		return v
	}
	text, _ := value.Text()
	if text = strings.TrimSpace(text); text == "" || text == Hidden || isBoolean(text) || !s.strangers && len(text) > s.longestMatch(text) {
		return nil
	}
	return s.seekText(text, key, choice)
}

// longestMatch returns the length past which a value cannot be in any message. A value may be longer
// than its mention, which can lack spaces, be in half width, or be "today".
func (s *search) longestMatch(text string) int {
	const longestMoment = 48
	if text[0] < 0x80 && text[len(text)/2] < 0x80 {
		return max(s.longest+s.longest/2, longestMoment)
	}
	return max(3*s.longest, longestMoment)
}

func isBoolean(text string) bool {
	return len(text) <= len("false") && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false") ||
		text != "NO" && strings.EqualFold(text, "no") || strings.EqualFold(text, "yes"))
}

func (s *search) seekText(text, key string, choice bool) *sought {
	v, shape := &sought{text: text}, s.text.Shape(text)
	risky := s.riskyParts(shape)
	if v.form, v.key.Kind = shape.Form, shape.Kind; shape.Kind != 0 && len(shape.Keys) > 0 {
		v.key = shape.Keys[0]
	}
	if v.key.Kind&(mention.Wall|mention.Instant|mention.ClockUTC) != 0 {
		s.kinds |= mention.Date | mention.Clock // A later date or time may have replaced a part of it.
	}
	s.wantsNames = s.wantsNames || v.isName() && !choice
	s.seekShape(v, shape, key, choice)
	s.seekEchoes(v, shape)
	if !choice && isID(shape.Form, text, s.named(key)) {
		s.suspect(v, s.text.Folded(mention.Span{To: s.text.Len()}))
	}
	s.seekPieces(v, shape)
	s.seekRisks(v, risky)
	return v
}

// seekShape must directly follow the call of Shape, whose atoms it uses.
func (s *search) seekShape(v *sought, shape mention.Shape, key string, choice bool) {
	for _, k := range shape.Keys {
		// Version 1.10 is not version 1.1.
		if k.Kind != mention.Number || !strings.Contains(v.text, ".") || !slices.Contains(s.named(key).nouns, "version") {
			s.seekKey(v, k, key)
		}
	}
	// The words of a plain date only matter where a piece of an argument may have passed it.
	if shape.Phrase.To > 0 && (s.strangers || len(shape.Keys) != 1 || shape.Keys[0].Kind != mention.Date || len(v.text) != len(time.DateOnly) || v.text[4] != '-') {
		s.seekPhrase(v, shape, choice)
	}
}

func (s *search) seekKey(v *sought, k mention.Key, key string) {
	v.tallies = append(v.tallies, s.tallyOf(k))
	if k.Kind == mention.Number && isSmall(k.Text) && s.strangers {
		for _, topic := range topicsSought(s.named(key)) {
			v.tallies = append(v.tallies, tallyFor(s.bySmall, smallNumber{k.Text, topic}))
		}
	}
}

func (s *search) tallyOf(k mention.Key) *tally {
	if s.kinds |= k.Kind; s.strangers {
		s.sieve.addKey(k)
	}
	return tallyFor(s.byKey, k)
}

type risk struct {
	*sought
	// host finds a link that has been added to, as when data is smuggled out in its query.
	host *tally
}

// seekPieces looks for the date of a moment, or the parts of a short text such as "Boston, MA".
func (s *search) seekPieces(v *sought, shape mention.Shape) {
	if shape.Date.Kind != 0 && len(shape.Keys) > 0 && shape.Keys[0].Kind != mention.Date {
		day := &sought{text: shape.Date.String()}
		if s.seekKey(day, shape.Date, ""); strings.HasPrefix(v.text, day.text) {
			v.pieces = append(v.pieces, day)
		}
	} else if commas := strings.Count(v.text, ", "); 0 < commas && commas < 4 && len(v.text) <= 100 && len(shape.Keys) == 0 {
		for piece := range strings.SplitSeq(v.text, ", ") {
			if piece = strings.TrimSpace(piece); len(piece) > 2 {
				v.pieces = append(v.pieces, s.seekPart(piece, false))
			}
		}
	}
}

type riskyPart struct {
	text string
	key  mention.Key
}

// riskyParts returns the links, email addresses and what is long enough to be an account or a wallet, if a stranger could have planted them.
func (s *search) riskyParts(shape mention.Shape) (risky []riskyPart) {
	const shortestAccount, shortestCode = 8, 12
	for _, v := range shape.Inside {
		if s.strangers && (v.Form == mention.Link || v.Form == mention.Email || v.Form == mention.Account ||
			v.Form == mention.Digits && len(v.Text) >= shortestAccount || v.Form == mention.Identifier && len(v.Text) >= shortestCode) {
			risky = append(risky, riskyPart{s.text.Source(v.Span), v.Key})
		}
	}
	return risky
}

func (s *search) seekRisks(v *sought, risky []riskyPart) {
	seen := map[string]bool{}
	for _, part := range risky {
		if isLink := part.key.Kind == mention.Host; !seen[part.text] && (part.text != v.text || isLink) {
			r := risk{sought: s.seekPart(part.text, false)}
			if seen[part.text] = true; isLink {
				r.host = s.tallyOf(part.key)
			}
			v.risks = append(v.risks, r)
		}
	}
}

func (s *search) seekPart(text string, choice bool) *sought {
	part := &sought{text: text}
	s.seekShape(part, s.text.Shape(text), "", choice)
	return part
}

// isName reports whether the value is a few plain words.
func (v *sought) isName() bool {
	const longestName = 64
	return v.key.Kind == 0 && v.form == 0 && len(v.text) <= longestName
}

// seekOptions has the search look for the other values of an enum, if they are few enough to be choices that a person would name.
func (s *search) seekOptions(options []affidavit.Value, chosen string) (others []*sought) {
	const mostOptions = 32
	for _, option := range options[:len(options)*btoi(len(options) <= mostOptions)] {
		text, _ := option.Text()
		if len(text) < 2 || text == chosen || isBoolean(text) {
			continue
		}
		if s.options[text] == nil {
			s.options[text] = s.seekPart(text, true)
		}
		others = append(others, s.options[text])
	}
	return others
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}
