package docket

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/template"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A search sees an entry's values as a reviewer does. It never reads a sensitive value,
// since whoever may search could then guess one.

// mentioning returns a test for the entries in which each word of query starts a word.
func mentioning(query string) func(*Record) bool {
	terms := words.Terms(query)
	id, isID := normalID(strings.TrimSpace(query))
	return func(r *Record) bool {
		if isID && r.EntryID == id {
			return true
		}
		missing := slices.Clone(terms)
		for text := range r.searchable() {
			present := words.Split(strings.ReplaceAll(text, trace.Hidden, " "))
			if missing = slices.DeleteFunc(missing, func(t words.Term) bool { return t.In(present) }); len(missing) == 0 {
				// A query of punctuation alone starts no word.
				return len(terms) > 0
			}
		}
		return false
	}
}

// searchable yields the texts of r that a search reads: its heading, its reasons and its values.
func (r *Record) searchable() iter.Seq[string] {
	return func(yield func(string) bool) {
		// The gaps in a summary are filled with values, which are searched anyway.
		summary := template.Fill(r.Summary, func(string) string { return " " })
		texts := []string{r.ToolName, words.OfName(r.ToolName), r.Label, summary, orEmpty(r.Affidavit.EntityID)}
		for _, step := range r.Steps() {
			texts = append(texts, orEmpty(step.Comment))
		}
		for _, text := range texts {
			if !yield(text) {
				return
			}
		}
		for _, value := range r.Values() {
			for _, leaf := range pointer.Leaves("", value) {
				if !yield(searchableText(leaf)) {
					return
				}
			}
		}
	}
}

func searchableText(leaf affidavit.Value) string {
	if leaf.Type() == affidavit.TypeNumber {
		return string(leaf.Canonical())
	}
	switch leaf.String() {
	case "true":
		return "true yes"
	case "false":
		return "false no"
	}
	text, _ := leaf.Text()
	return text
}

// holding returns a test for the entries that have a value at field which equals text.
func holding(field, text string) func(*Record) bool {
	folded := words.Fold(strings.TrimSpace(text))
	number, isNumber := plainDecimal(folded)
	equals := func(v affidavit.Value) bool {
		// An amount of money is found by its number.
		if _, isMoney := pointer.Get(v, "/currency"); isMoney {
			v, _ = pointer.Get(v, "/amount")
		}
		stored, isText := v.Text()
		if !isText {
			return v.String() == folded || isNumber && v.Equal(number)
		}
		if amount, ok := plainDecimal(stored); ok && isNumber {
			return amount.Equal(number)
		}
		return stored != trace.Hidden && words.Fold(strings.TrimSpace(stored)) == folded
	}
	return func(r *Record) bool {
		if field == trace.EntityID {
			return r.Affidavit.EntityID != nil && equals(affidavit.Text(*r.Affidavit.EntityID))
		}
		for _, v := range pointer.Select(affidavit.Object(r.Values()), []string{field}) {
			if equals(v) {
				return true
			}
		}
		return false
	}
}

var decimalShape = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)

// plainDecimal reads a number such as 1007.50. Text such as "007" or "12e3" is an id, and no number.
func plainDecimal(text string) (affidavit.Value, bool) {
	if !decimalShape.MatchString(text) {
		return affidavit.Value{}, false
	}
	number, err := affidavit.ParseValue([]byte(text))
	return number, err == nil
}
