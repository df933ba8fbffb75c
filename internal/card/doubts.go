package card

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// explain says what a doubt is, and gives what is needed to settle it.
func (c *reading) explain(d trace.Doubt, s source, p *part) api.Warning {
	w := api.Warning{Kind: string(d.Kind)}
	if d.Place != nil && (s.Place == nil || *s.Place != *d.Place) { // Otherwise it is quoted beside the origin.
		w.Quote = quote(d.Place, false)
	}
	own, _ := pointer.Get(p.value, "/"+s.about)
	if s.about == "" {
		own = p.value
	}
	who, holder, other := c.person(d.Place), c.holder(d.Place, "", "the conversation"), inFull(d.Other)
	compare := func(there, here string, mark func(a, b string) ([]api.Piece, []api.Piece)) {
		if !p.Sensitive && !d.Other.IsNull() {
			a, b := mark(Brief(d.Other), Brief(own))
			if a == nil {
				a, b = []api.Piece{{Text: Brief(d.Other)}}, []api.Piece{{Text: Brief(own)}}
			}
			w.Sides = []api.Side{{Label: there, Pieces: a}, {Label: here, Pieces: b}}
		}
	}
	switch d.Kind {
	case trace.Lookalike:
		if w.Words = "Almost what is in " + holder + ", but different"; d.Place != nil && d.Place.Role == trace.RoleUser && !d.Place.Quoted {
			w.Words = "Almost what " + who + " wrote, but different"
		}
		compare("Original", "This call", slips)
	case trace.Conflict:
		w.Words = "The call and its evidence disagree"
		compare("Set aside", "Written", differences)
	case trace.Negated:
		w.Words = who + " ruled this out"
	case trace.Ambiguous:
		if w.Words = "What " + who + " wrote could also mean " + other; other != Brief(d.Other) && !p.Sensitive {
			w.Words += ". This call has " + inFull(own)
		}
	case trace.UntrustedPart:
		w.Words, w.Sides = "Part of this is found only in untrusted content, in "+holder, []api.Side{{Label: "The part", Pieces: []api.Piece{{Text: d.Part, Mark: "planted"}}}}
	case trace.Changed:
		w.Words = who + " later gave " + other + " instead"
	case trace.OtherRole:
		w.Words = who + " seems to have given this for something else"
	case trace.Mismatch:
		w.Words = "This is from another row of " + holder + ". The row that this call names has " + other
	case trace.Unread:
		w.Words = "These words may rule it out, or change it"
	case trace.Raised:
		w.Words = cmp.Or(d.By, "The agent’s host") + " raised a concern" + Because(d.Text)
	default:
		w.Words = "There is a doubt: " + string(d.Kind)
	}
	return w
}

// inFull is Brief with the name of a date's month, since two readings of a date differ only in the order of their numbers.
func inFull(v affidavit.Value) string {
	text, _ := v.Text()
	if day, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); err == nil {
		return day.Format("2 January 2006") + strings.Replace(text[len(time.DateOnly):], "T", " at ", 1)
	}
	if v.IsNull() {
		return "something else"
	}
	return Brief(v)
}

// known sums up the record behind an id.
func known(r *trace.Record, id affidavit.Value) *api.Known {
	const longest = 140
	var phrases, members []string
	seen := map[string]bool{}
	var add func(name string, v affidavit.Value, depth int)
	add = func(name string, v affidavit.Value, depth int) {
		switch {
		case v.Type() == affidavit.TypeObject && depth < 2:
			first := true
			for key, member := range v.Members() {
				// Numbers mean little without the name of their group, as with the seats and the prices of a flight.
				if first && member.Type() == affidavit.TypeNumber {
					key = name + ": " + key
				}
				add(key, member, depth+1)
				first = false
			}
		case v.Type() == affidavit.TypeObject || v.Type() == affidavit.TypeArray || IsEmpty(v) || words.NameEndsIn(name, "id") || v.Equal(id):
		case name == "name" || name == "title":
			phrases = slices.Insert(phrases, 0, Brief(v))
		default:
			phrases = append(phrases, strings.ReplaceAll(name, "_", " ")+" "+Brief(v))
		}
	}
	names := slices.Clone(r.Differs)
	for name := range r.Values.Members() {
		names = append(names, name)
	}
	for _, name := range names {
		if value, found := pointer.Get(r.Values, pointer.To("", name)); found && !seen[name] {
			seen[name], members = true, append(members, affidavit.Text(name).String()+":"+value.String())
			add(name, value, 1)
		}
	}
	if name, _ := pointer.Get(r.Parent, "/name"); name.Type() == affidavit.TypeString && !seen["name"] {
		phrases = slices.Insert(phrases, 0, Brief(name))
	}
	note := "From " + r.Tool
	if r.Others > 0 {
		note += ", where it stood with " + Counted(r.Others, "other")
	}
	if note += "."; len(r.LeftOut) > 0 {
		note += " Too large to keep: " + Listed(r.LeftOut, len(r.LeftOut)) + "."
	}
	return &api.Known{
		Summary: Shortened(cmp.Or(strings.Join(phrases, ", "), "Its record"), longest), Note: note,
		Values: affidavit.MustParseValue("{" + strings.Join(members, ",") + "}"), Parent: r.Parent,
	}
}
