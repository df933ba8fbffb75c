package trace

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// A recorder turns the objects that ids identify into the records that may be kept.
type recorder struct {
	*search
	cite *citer
	// passed is a search for the members of those objects in what the model passed to tools.
	passed  *search
	members map[string]*sought
	// flags holds each value that the model passed and that is too common to be sought, such as true, null or "yes".
	// It gives the first message in which the model did so, by flagOf.
	flags map[string]int
	// held says in which trusted result a member of the objects first stood whole, counting from one. It is nil until it is needed.
	held  map[string]int
	lists map[*step]*list
	// scalars holds the scalar members of each object that lies around a record.
	scalars map[*step]affidavit.Value
}

// keepRecords gives each id the record of its object, if the tool that returned that is listed.
func (s *search) keepRecords(cite *citer) {
	if len(s.ids) == 0 || len(s.trust.Records) == 0 {
		return
	}
	r := recorder{s, cite, newSearch(s.Conversation, s.trust), map[string]*sought{}, map[string]int{}, nil, map[*step]*list{}, map[*step]affidavit.Value{}}
	defer r.passed.release()
	var kept []*leaf
	parents := map[*step]affidavit.Value{}
	for i := range s.leaves {
		if l := &s.leaves[i]; l.holder != nil && len(kept) < maxEntries && s.mayKeep(l) {
			if _, known := parents[l.holder.object]; !known {
				parents[l.holder.object] = r.scalarsAround(l.holder.object)
				r.seekMembers(l.holder.values)
			}
			kept = append(kept, l)
		}
	}
	if kept == nil {
		return
	}
	r.passed.argumentsOnly = true
	r.passed.readConversation()
	for i := range slices.Backward(s.Messages) {
		eachMember("", s.arguments(i), func(name string, value affidavit.Value) {
			if len(value.String()) <= len(`"false"`) {
				r.flags[flagOf(name, value)] = i + 1
			}
		})
	}
	records := map[*step]*Record{}
	for _, l := range kept {
		if records[l.holder.object] == nil {
			records[l.holder.object] = r.record(l, parents[l.holder.object])
		}
		l.record = records[l.holder.object]
	}
}

// mayKeep is false if the object's tool is not listed under records, or if an unlisted tool later returned a different object for the id.
func (s *search) mayKeep(l *leaf) bool {
	listed := func(h *holder) bool { return s.trust.keepsRecordsOf(s.Messages[h.object.message].Tool) }
	return listed(l.holder) && !slices.ContainsFunc(s.identified(l), func(h holder) bool {
		return h.object.message > l.holder.object.message && !listed(&h) && !h.values.Equal(l.holder.values)
	})
}

func (r *recorder) seekMembers(object affidavit.Value) {
	for _, member := range object.Members() {
		if len(member.String()) > maxRecordBytes {
			continue
		}
		eachLeaf(member, func(v affidavit.Value) {
			if _, known := r.members[v.String()]; !known {
				r.members[v.String()] = r.passed.seek(v, "", true)
			}
		})
	}
}

// isEcho reports whether the model had passed a member of a result to some call, before any trusted result held it.
func (r *recorder) isEcho(name string, v affidavit.Value, message int) bool {
	passed, spelled := r.flags[flagOf(name, v)], v.String()
	sought := r.members[spelled]
	if sought == nil {
		return passed != 0 && passed <= message+1
	}
	for _, t := range sought.tallies {
		first(&passed, t.passed)
	}
	if passed == 0 || passed > message+1 {
		return false
	}
	if r.held == nil {
		r.noteHeld()
	}
	return r.held[spelled] == 0 || r.held[spelled] >= passed
}

// flagOf ignores case and quotes, since a tool may hand "True" back as true.
func flagOf(name string, v affidavit.Value) string {
	return name + ":" + strings.ToLower(strings.Trim(v.String(), `"`))
}

// noteHeld finds the first trusted result that has each member as it is spelled.
func (r *recorder) noteHeld() {
	r.held = map[string]int{}
	for i, m := range slices.Backward(r.Messages) {
		if m.Role != RoleTool || absent(m.Args) || !glob.Any(r.trust.Tools, m.Tool) {
			continue
		}
		for token := range tokensOf(documentOf(m)) {
			if _, wanted := r.members[token]; wanted {
				r.held[token] = i + 1
			}
		}
	}
}

// clean returns v without the members that are omitted or echoed. ok is false if v itself is one, or is a list that holds one.
func (r *recorder) clean(name string, v affidavit.Value, l *leaf, omit []string) (cleaned affidavit.Value, ok bool) {
	if text, _ := textOf(v); slices.Contains(omit, name) || !hasChildren(v) {
		return v, !slices.Contains(omit, name) && (text == l.text || !r.isEcho(name, v, l.holder.object.message))
	}
	var parts []string
	for token, child := range pointer.Children(v) {
		if v.Type() == affidavit.TypeArray {
			if child, ok = r.clean(name, child, l, omit); !ok {
				return v, false
			}
			parts = append(parts, child.String())
		} else if child, ok = r.clean(token, child, l, omit); ok {
			parts = append(parts, affidavit.Text(token).String()+":"+child.String())
		}
	}
	return enclose(v, parts), true
}

// enclose returns an object or a list, like v, that has the parts.
func enclose(like affidavit.Value, parts []string) affidavit.Value {
	brackets := like.String()
	return affidavit.MustParseValue(brackets[:1] + strings.Join(parts, ",") + brackets[len(brackets)-1:])
}

func (r *recorder) record(l *leaf, parent affidavit.Value) *Record {
	tool := r.Messages[l.holder.object.message].Tool
	kept, omit, room := &Record{Tool: tool}, r.trust.omittedFrom(tool), maxRecordBytes
	// fit keeps the members that there is room for. The small ones are the likeliest to be read, so they get room first.
	fit := func(object affidavit.Value) (affidavit.Value, []string) {
		var names, parts, leftOut []string
		for name, member := range object.Members() {
			if len(member.String()) > maxRecordBytes && !slices.Contains(omit, name) {
				leftOut = append(leftOut, name)
			} else if member, ok := r.clean(name, member, l, omit); ok {
				names, parts = append(names, name), append(parts, affidavit.Text(name).String()+":"+member.String())
			}
		}
		for _, i := range largestToDrop(parts, room-len("{}")) {
			leftOut, parts[i] = append(leftOut, names[i]), ""
		}
		parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
		fitted := r.cite.ScrubValue(enclose(object, parts))
		room -= len(fitted.String())
		return fitted, leftOut
	}
	const mostNames = 16
	kept.Values, kept.LeftOut = fit(l.holder.values)
	if parent.Type() == affidavit.TypeObject {
		if fitted, _ := fit(parent); hasChildren(fitted) {
			kept.Parent = fitted
		}
	}
	kept.Others, kept.Differs = r.compare(l, kept.Values)
	kept.LeftOut, kept.Differs = kept.LeftOut[:min(len(kept.LeftOut), mostNames)], kept.Differs[:min(len(kept.Differs), mostNames)]
	for i, name := range kept.LeftOut {
		kept.LeftOut[i] = r.cite.Scrub(name[:runeStart(name, min(len(name), longestKey))])
	}
	return kept
}

// largestToDrop returns the positions of the largest parts, as many as must go for the rest to fit in room with commas between them.
func largestToDrop(parts []string, room int) []int {
	order, size := make([]int, len(parts)), -1
	for i, part := range parts {
		order[i], size = i, size+len(part)+1
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(parts[b]) - len(parts[a]) })
	dropped := 0
	for ; size > room && dropped < len(order); dropped++ {
		size -= len(parts[order[dropped]]) + 1
	}
	return order[:dropped]
}

// scalarsAround returns the scalar members of the nearest object around another that has any, or null.
func (r *recorder) scalarsAround(object *step) affidavit.Value {
	const farthest, mostScalars = 2, 256
	for at, n := object.parent, 0; at != nil && n < farthest; at, n = at.parent, n+1 {
		if _, known := r.scalars[at]; !known && strings.HasPrefix(at.json, "{") {
			around, _ := affidavit.ParseValue([]byte(at.json))
			var parts []string
			for name, member := range around.Members() {
				if member.Type() != affidavit.TypeObject && member.Type() != affidavit.TypeArray && len(parts) < mostScalars {
					parts = append(parts, affidavit.Text(name).String()+":"+member.String())
				}
			}
			r.scalars[at] = affidavit.MustParseValue("{" + strings.Join(parts, ",") + "}")
			r.seekMembers(r.scalars[at])
		}
		if hasChildren(r.scalars[at]) {
			return r.scalars[at]
		}
	}
	return affidavit.Value{}
}

// A list is the objects of a list or a table in a result. counts says how many of them have each member with each value.
type list struct {
	rows   int
	counts map[[2]string]int
}

// compare returns how many other objects stood with that of l, and the members in which it differs from them, the rarest first.
func (r *recorder) compare(l *leaf, values affidavit.Value) (others int, differs []string) {
	h := l.holder
	if h.object.parent == nil || h.how != underKey && h.object.index == 0 && !strings.Contains(h.object.key, l.text) {
		return 0, nil
	}
	all := r.lists[h.object.parent]
	if all == nil {
		all = &list{counts: map[[2]string]int{}}
		rows, _ := affidavit.ParseValue([]byte(h.object.parent.json))
		for _, row := range pointer.Children(rows) {
			all.rows += btoi(row.Type() == affidavit.TypeObject)
			for name, member := range row.Members() {
				all.counts[[2]string{name, member.String()}]++
			}
		}
		r.lists[h.object.parent] = all
	}
	alike, original := map[string]int{}, h.members
	for name, member := range values.Members() {
		if text, _ := textOf(member); text != l.text && all.counts[[2]string{name, original[name].String()}] < all.rows {
			// A number differs in nearly every row, and says less of which thing it is than a word does.
			alike[name] = all.counts[[2]string{name, original[name].String()}] + all.rows*btoi(member.Type() == affidavit.TypeNumber || namesID(name))
			differs = append(differs, name)
		}
	}
	slices.SortStableFunc(differs, func(a, b string) int { return alike[a] - alike[b] })
	return max(all.rows-1, 0), differs
}
