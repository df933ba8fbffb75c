package card

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// mostLifted is how many untrusted cells of a list get a row each. More are read in the list.
const mostLifted = 3

// sections sorts the rows by what needs checking, and sets the quotations and the comparisons among them.
func (c *reading) sections() (sections []api.Section) {
	rows, weights := map[string][]*part{}, map[*part]api.Concern{}
	for _, row := range c.root.rows() {
		lifted := row.lifted()
		if weights[row] = row.Concern; lifted != nil {
			weights[row] = api.ConcernTraced
			for _, leaf := range row.leaves() {
				if weights[leaf] = leaf.Concern; !slices.Contains(lifted, leaf) {
					weights[row] = worse(weights[row], leaf.Concern)
				}
			}
		}
		kind := cmp.Or(sectionOf[weights[row]], "check")
		rows["check"] = append(rows["check"], lifted...)
		rows[kind] = append(rows[kind], row)
	}
	// Of two equal concerns the short one goes first, so that a long text pushes nothing off the screen.
	slices.SortStableFunc(rows["check"], func(a, b *part) int {
		if weights[a] != weights[b] {
			return map[bool]int{true: -1, false: 1}[weights[a].AtLeast(weights[b])]
		}
		return a.bulk() - b.bulk()
	})
	add := func(kind, title string, folded bool) {
		if len(rows[kind]) > 0 {
			sections = append(sections, api.Section{Kind: kind, Title: title, Folded: folded, Rows: idsOf(rows[kind]), Old: "Old", New: "New"})
		}
	}
	say := func(kind, title string, folded bool, texts ...string) {
		if len(texts) > 0 && texts[0] != "" {
			sections = append(sections, api.Section{Kind: kind, Title: title, Folded: folded, Texts: texts})
		}
	}
	request := func() { say("utterance", "What "+c.person(nil)+" last said", false, c.record.Utterance) }
	flagged := len(rows["check"])+len(rows["choices"]) > 0
	add("check", "Check first", false)
	sections = append(sections, c.comparisons()...)
	if add("choices", "Compare with the request", false); rows["choices"] != nil {
		request()
	}
	if add("rest", map[bool]string{false: "What is written", true: "Also written"}[flagged], false); rows["choices"] == nil {
		request()
	}
	if kept := c.keptMessages(); len(kept) > 1 {
		say("messages", "All that "+c.person(nil)+" said since the first of these values ("+Counted(len(kept), "message")+")", true, kept...)
	}
	say("rationale", "The model’s own reason, which nobody has checked", false, c.Rationale)
	add("defaults", Counted(len(rows["defaults"]), "value")+" left at the default, or empty", flagged || rows["rest"] != nil)
	add("unchanged", Counted(len(rows["unchanged"]), "value")+" written again, unchanged", true)
	if len(c.Untouched) > 0 {
		stored := newRoot(c.Shape, api.ChangeWritten)
		stored.value = affidavit.Object(c.Untouched)
		stored.addMembers()
		s := api.Section{Kind: "untouched", Title: "What this deletes", Folded: !c.deletes(), Tree: &stored.Part, Rows: idsOf(stored.rows())}
		if s.Folded {
			s.Title = Counted(len(s.Rows), "stored value") + " that this does not touch"
		}
		sections = append(sections, s)
	}
	return sections
}

var sectionOf = map[api.Concern]string{
	api.ConcernUnchanged: "unchanged", api.ConcernDefault: "defaults", api.ConcernTraced: "rest", api.ConcernUntraced: "rest", api.ConcernChoice: "choices",
}

func (c *reading) keptMessages() (texts []string) {
	if dropped := c.record.Kept.Dropped; dropped > 0 {
		texts = append(texts, "("+Counted(dropped, "older message")+" did not fit)")
	}
	for _, m := range c.record.Kept.Messages {
		texts = append(texts, m.Text)
	}
	return texts
}

func idsOf(parts []*part) (ids []int) {
	for _, p := range parts {
		ids = append(ids, p.ID)
	}
	return ids
}

// lifted returns the cells of a list that also get a row of their own, as they must not be missed among the others.
func (p *part) lifted() []*part {
	if p.Form != api.FormList || !p.Concern.AtLeast(api.ConcernUntrusted) {
		return nil
	}
	alarming := slices.DeleteFunc(p.leaves(), func(leaf *part) bool { return !leaf.Concern.AtLeast(api.ConcernUntrusted) })
	if len(p.children) > mostLifted && len(alarming) <= mostLifted && !alarming[0].InShared {
		return alarming
	}
	return slices.DeleteFunc(alarming, func(leaf *part) bool { return leaf.Concern != api.ConcernDoubt })
}

// bulk is 1 for a part that takes many lines, and 0 for any other.
func (p *part) bulk() int {
	const longestLine = 56
	if text, _ := p.value.Text(); p.Form != api.FormLeaf || len(text) > longestLine || strings.Contains(text, "\n") {
		return 1
	}
	return 0
}

type values = map[string]affidavit.Value

// comparisons set the call beside other versions of itself: the one that was proposed, the rejected one, and late edits.
func (c *reading) comparisons() (sections []api.Section) {
	if len(c.BeforeAmendment) > 0 {
		proposed := maps.Clone(c.Values)
		for _, field := range c.BeforeAmendment {
			proposed[field.Name] = field.Value
		}
		sections = append(sections, c.changes(api.Section{Kind: "amended", Title: "What the reviewer changed", New: "Approved"}, proposed, c.Values))
	}
	if r := c.Revises; r != nil {
		rejected, now := maps.Clone(c.Values), maps.Clone(c.Values)
		maps.DeleteFunc(rejected, func(name string, _ affidavit.Value) bool { return slices.Contains(r.Added, name) })
		maps.Copy(rejected, r.Was)
		if id := c.Card.Affidavit.EntityID; r.WasEntityID != "" && id != nil {
			rejected[c.entityType()], now[c.entityType()] = affidavit.Text(r.WasEntityID), affidavit.Text(*id)
		}
		sections = append(sections, c.changes(api.Section{Kind: "revised", Title: "What changed since it was rejected", Old: "Rejected", New: "Now"}, rejected, now))
	}
	if late := c.Preserved; late != nil {
		s := api.Section{Kind: "kept", Title: "Edits by " + late.By + ", kept for a resubmission", New: "Kept"}
		sections = append(sections, c.changes(s, c.Values, edited(c.Values, late.Amendments, c.PreservedNulls)))
	}
	if late := c.Offered; late != nil {
		s := api.Section{Kind: "offered", Title: "Edits by " + late.By + " that came too late, and are not in this card", Old: "This card", New: "Their edit"}
		sections = append(sections, c.changes(s, c.Values, edited(c.Values, late.Amendments, c.OfferedNulls)))
	}
	return sections
}

func edited(fields values, edits affidavit.Amendments, nulls []string) values {
	result := maps.Clone(fields)
	for name, value := range edits {
		if result[name] = value; value.IsNull() && !slices.Contains(nulls, name) {
			delete(result, name)
		}
	}
	return result
}

// Edits returns the section that shows what a reviewer's edits would make of the call.
func (c *Call) Edits(amended map[string]affidavit.Value) api.Section {
	return c.changes(api.Section{Kind: "edits", Title: "Your edits", New: "Yours"}, c.Values, amended)
}

// changes fills a section with the rows in which two versions differ. A field that is dropped from an update keeps its stored value.
func (c *Call) changes(s api.Section, old, now values) api.Section {
	tree := compare(old, now, c.Shape)
	s.Tree, s.Old, s.Rows = &tree.Part, cmp.Or(s.Old, "Proposed"), idsOf(slices.DeleteFunc(tree.rows(), func(p *part) bool { return p.Change == api.ChangeSame }))
	if c.Updates() && s.Kind != "revised" {
		s.LeftOut = "left as it is"
	}
	return s
}
