package card

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// A source is where a value came from: its trace, with what the affidavit adds.
type source struct {
	trace.Leaf
	// about names the piece that this source is for, such as the "currency" of money, which is drawn as one value.
	about string
	// evidence is the system or the rule that the agent's host cited.
	evidence string
	// confidence is set if the model reported one for a value of its own.
	confidence *float64
	// inherited means that the trace has only the worst origin of a list or object around this value, whose own may be better.
	inherited bool
}

func (c *reading) sourcesOf(p *part, field *affidavit.Field) []source {
	var sources []source
	if s, found := c.traced(p.Pointer); found {
		sources = append(sources, s)
	} else {
		for at := range pointer.Leaves(p.Pointer, p.value) {
			s, _ = c.traced(at)
			s.about = strings.TrimPrefix(at[len(p.Pointer):], "/")
			sources = append(sources, s)
		}
	}
	if p.isMoney() && len(sources) == 2 && sources[0].Origin == sources[1].Origin && len(sources[0].Doubts)+len(sources[1].Doubts) == 0 {
		sources = slices.DeleteFunc(sources, func(s source) bool { return s.about == "currency" })
		sources[0].about = ""
	}
	for i, s := range sources {
		if field != nil && s.Origin == trace.System {
			sources[i].evidence = evidenceOf(field.Provenance.Current)
		} else if field != nil && s.Origin == trace.Model && p.parent == c.root && field.Source() == affidavit.Inferred && !slices.Contains(c.Unrated, field.Name) {
			sources[i].confidence = &field.Provenance.Current.Confidence
		}
	}
	return sources
}

// traced returns the trace at a pointer, or that of the subtree around it. What has neither is the model's.
func (c *reading) traced(at string) (source, bool) {
	if leaf, found := c.Trace[at]; found {
		return source{Leaf: leaf}, true
	}
	for end := strings.LastIndexByte(at, '/'); end > 0; end = strings.LastIndexByte(at[:end], '/') {
		if leaf, found := c.Trace[at[:end]]; found {
			leaf.Place, leaf.Doubts = nil, slices.DeleteFunc(slices.Clone(leaf.Doubts), func(d trace.Doubt) bool {
				return d.Pointer != "" && !pointer.Within(at, d.Pointer) && !pointer.Within(d.Pointer, at)
			})
			return source{Leaf: leaf, inherited: true}, true
		}
	}
	return source{Leaf: trace.Leaf{Origin: trace.Model}}, false
}

func evidenceOf(tag affidavit.Tag) string {
	if tag.Binding == nil {
		return ""
	}
	switch ref, _ := tag.Binding.Decode(); ref := ref.(type) {
	case affidavit.ExternalRef:
		return ref.System + ", record " + ref.RecordID
	case affidavit.ComputationRef:
		return "the rule " + ref.Rule
	default:
		return ""
	}
}

// describe says where a value came from.
func (c *reading) describe(s source, p *part) api.Source {
	concern := c.concernFrom(s, p)
	out := api.Source{Tone: "quiet", Quote: quote(s.Place, p.inList())}
	switch {
	case s.Origin == trace.Reviewer:
		out.Tone, out.Words = "reviewer", "Set by a reviewer"
	case s.Origin == trace.Person:
		out.Tone, out.Words = "person", c.person(s.Place)+" said it"
	case s.Origin == trace.System:
		out.Tone, out.Words = "system", "From "+cmp.Or(s.evidence, c.holder(s.Place, s.Tool, "a system"))
	case s.Origin == trace.Untrusted:
		out.Tone, out.Words = "untrusted", "Untrusted, from "+c.holder(s.Place, s.Tool, "content that anyone could have written")
	case s.Default:
		out.Words = "The default"
	case concern == api.ConcernDefault:
		out.Words = "Left empty"
	case !c.heard || p.Sensitive:
		out.Words = "From the model"
	case concern == api.ConcernChoice:
		out.Words = "Chosen by the model"
	case s.Said != "":
		out.Tone, out.Words = "model", "The model added to what "+c.person(s.Place)+" said"
	default:
		out.Tone, out.Words = "model", "The model’s own"
	}
	if p.Doubts != nil && out.Tone != "untrusted" {
		out.Tone = "model" // A value in doubt is never green or blue.
	}
	if s.inherited {
		out.Words = "At worst: " + out.Words
	}
	if s.about != "" {
		out.Words = titleOf(s.about, p.isMoney(), "") + ": " + out.Words
	}
	if out.Words += confidence(s.confidence); s.Shown && concern.AtLeast(api.ConcernModel) && !p.inList() {
		out.Aside = "The assistant stated it, and " + c.person(nil) + " wrote afterwards."
	}
	return out
}

func (p *part) inList() bool {
	return p.parent != nil && (p.parent.Form == api.FormList || p.parent.inList())
}

// confidence puts the model's confidence into words. It never rounds to 0% or to 100%.
func confidence(reported *float64) string {
	switch {
	case reported == nil:
		return ""
	case *reported == 0:
		return ", with zero confidence"
	case *reported < 1:
		return fmt.Sprintf(", with %.0f%% confidence", min(max(math.Round(*reported*100), 1), 99))
	default:
		return ", with 100% confidence"
	}
}

func (c *reading) person(place *trace.Place) string {
	if place != nil && place.Role == trace.RoleUser && place.Speaker != "" {
		return place.Speaker
	}
	return cmp.Or(c.record.UserID, "the person")
}

// holder names what holds a mention, so that it reads after "from".
func (c *reading) holder(place *trace.Place, tool, otherwise string) string {
	switch {
	case place == nil:
		return cmp.Or(tool, otherwise)
	case place.Role == trace.RoleUser && place.Quoted:
		return "text that " + c.person(place) + " quoted"
	case place.Role == trace.RoleUser:
		return "the words of " + c.person(place)
	case place.Role == trace.RoleSystem:
		return "the agent’s instructions"
	default:
		return cmp.Or(tool, place.Speaker, "a tool’s result")
	}
}

// quote returns the path of a place and the words around its mention, on one line. A cell of a table has room for fewer of each.
func quote(place *trace.Place, brief bool) *api.Quote {
	const reach, mostKeys = 24, 2
	if place == nil {
		return nil
	}
	q := &api.Quote{}
	for rest := place.Path; pointer.Valid(rest); {
		var key string
		key, rest = pointer.Cut(rest)
		if index, err := strconv.Atoi(key); err == nil && !place.NumericKeys && len(key) <= len("999") { // Older entries never set NumericKeys, so a longer number is taken for an id.
			key = "row " + strconv.Itoa(index+1)
		}
		q.Path = append(q.Path, key)
	}
	// A whole value of a result has no words around it. Its key says what it is.
	if place.Mention != "" && (place.Before+place.After != "" || q.Path == nil) {
		q.Before, q.Mention, q.After = oneLine(place.Before), oneLine(place.Mention), oneLine(place.After)
	}
	if brief {
		if start := plaintext.Boundary(q.Before, len(q.Before)-reach); start > 0 {
			q.Before = "…" + q.Before[start:]
		}
		q.After, q.Path = Shortened(q.After, reach), q.Path[max(len(q.Path)-mostKeys, 0):]
	}
	if q.Mention == "" && q.Path == nil {
		return nil
	}
	return q
}

// shareSources has a list say once what many of its cells would each say. The person's own words stay beside each cell.
func shareSources(list *part) {
	const fewest = 3
	type column struct{ title, tone, words string }
	cells, order := map[column][]*part{}, []column(nil)
	for _, leaf := range list.leaves() {
		if len(leaf.Sources) != 1 || leaf.Doubts != nil || leaf.Change == api.ChangeSame || leaf.Sources[0].Quote != nil && leaf.Sources[0].Quote.Mention != "" {
			continue
		}
		key := column{leaf.Title, leaf.Sources[0].Tone, leaf.Sources[0].Words}
		if leaf.parent.Form == api.FormList {
			key.title = ""
		}
		if cells[key] = append(cells[key], leaf); len(cells[key]) == 1 {
			order = append(order, key)
		}
	}
	// A column shares only its commonest source. With two, a reader could not tell which one an unlabelled cell has.
	slices.SortStableFunc(order, func(a, b column) int { return len(cells[b]) - len(cells[a]) })
	titles, taken := map[api.Source][]string{}, map[string]bool{}
	for _, key := range order {
		if len(cells[key]) < fewest || taken[key.title] {
			continue
		}
		shared := api.Source{Tone: key.tone, Words: key.words}
		if taken[key.title] = true; titles[shared] == nil {
			list.Shared = append(list.Shared, shared)
		}
		titles[shared] = append(titles[shared], cmp.Or(MidSentence(key.title), "items"))
		for _, cell := range cells[key] {
			cell.Sources, cell.InShared = nil, true
		}
	}
	for i, shared := range list.Shared {
		list.Shared[i].Words += ", where a cell says nothing else: " + Listed(titles[shared], len(titles[shared]))
	}
}

// markOrigins marks what came from untrusted content, or else what the model added to the person's words.
func markOrigins(p *part, sources []source) {
	text, _ := p.value.Text()
	var planted [][2]int
	for _, s := range sources {
		for _, doubt := range s.Doubts {
			for from := 0; doubt.Part != "" && strings.Contains(text[from:], doubt.Part); {
				start := from + strings.Index(text[from:], doubt.Part)
				from = start + len(doubt.Part)
				planted = append(planted, [2]int{start, from})
			}
		}
	}
	if planted != nil {
		p.Marked = withMarks(text, p.Marked, planted, "planted")
	} else if said := sources[0].Said; said != "" && p.Marked == nil && strings.Contains(text, said) {
		start := strings.Index(text, said)
		p.Marked = withMarks(text, nil, [][2]int{{0, start}, {start + len(said), len(text)}}, "guessed")
	}
}
