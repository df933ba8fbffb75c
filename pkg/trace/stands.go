package trace

import (
	"sort"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/quote"
)

// An utterance is the parts of a text that its writer did not quote.
type utterance struct {
	text   string
	finder affidavit.Utterance
	parts  []quote.Part
	// long holds the long parts that have been read, by their start. Short ones take turns in short,
	// since a text may have many thousands and reading one again costs little.
	long  map[int]*ownWords
	short ownWords
}

type ownWords struct {
	quote.Part
	read    mention.Text
	numbers []mention.Value
}

// Stands is false only if every hit of the protocol's finder for value, in a person's text,
// is a piece of a longer mention, negated or quoted. The text is read once for many values.
func (r *Reading) Stands(text string, value affidavit.Value) bool {
	if r.utterance == nil || r.utterance.text != text {
		r.utterance = readUtterance(text)
	}
	parts, hit := r.utterance.parts, false
	for start, end := range r.utterance.finder.Hits(value) {
		for hit = true; len(parts) > 0 && parts[0].Start+len(parts[0].Text) <= start; {
			parts = parts[1:]
		}
		if len(parts) > 0 && parts[0].Start <= start && r.utterance.read(parts[0]).stands(start-parts[0].Start, end-parts[0].Start, value) {
			return true
		}
	}
	return !hit
}

func readUtterance(text string) *utterance {
	u := &utterance{text: text, finder: affidavit.NewUtterance(text), long: map[int]*ownWords{}}
	for part := range quote.Parts(text) {
		if !part.Quoted {
			u.parts = append(u.parts, part)
		}
	}
	return u
}

func (u *utterance) read(part quote.Part) *ownWords {
	own := &u.short
	if len(part.Text) > 256 {
		if own = u.long[part.Start]; own == nil {
			own = &ownWords{}
			u.long[part.Start] = own
		}
	}
	if own.Part != part {
		own.Part, own.numbers = part, own.numbers[:0]
		own.read.Read(part.Text, mention.Context{Wanted: mention.Number}, func(v mention.Value) { own.numbers = append(own.numbers, v) })
	}
	return own
}

func (w *ownWords) stands(start, end int, value affidavit.Value) bool {
	span, whole := w.read.Around(start, end)
	if !whole {
		// The finder hits the 40 of "$40.00", which is that same number and no piece of another.
		number, isText := value.Text()
		if !isText {
			number = string(value.Canonical())
		}
		i := sort.Search(len(w.numbers), func(i int) bool { return w.numbers[i].To > span.From })
		for ; !whole && i < len(w.numbers) && w.numbers[i].From <= span.From; i++ {
			if whole = w.numbers[i].Text == number; whole {
				span = w.numbers[i].Span
			}
		}
	}
	return whole && !w.read.InName(span) && !w.read.Negated(span)
}
