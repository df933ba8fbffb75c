package trace

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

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
	// flags holds each boolean and null that the model passed, with its name, and the first message in which it did.
	flags map[string]int
	lists map[*step]*list
}

// keepRecords gives each id the record of its object, if the tool that returned that is listed.
func (s *search) keepRecords(leaves []leaf, cite *citer) {
	if s.ids == nil || len(s.trust.Records) == 0 {
		return
	}
	r := recorder{s, cite, newSearch(s.Conversation, s.trust), map[string]*sought{}, map[string]int{}, map[*step]*list{}}
	var kept []*leaf
	parents := map[*step]affidavit.Value{}
	for i := range leaves {
		if l := &leaves[i]; l.holder != nil && s.mayKeep(l) && len(kept) < maxEntries {
			if _, known := parents[l.holder.object.parent]; !known {
				parents[l.holder.object.parent] = scalarsAround(l.holder.object)
				r.seekMembers(parents[l.holder.object.parent])
			}
			kept = append(kept, l)
			r.seekMembers(l.holder.values)
		}
	}
	if kept == nil {
		return
	}
	r.passed.argumentsOnly = true
	r.passed.scan()
	for i, m := range slices.Backward(s.Messages) {
		if bytes.Contains(m.Args, []byte("true")) || bytes.Contains(m.Args, []byte("false")) || bytes.Contains(m.Args, []byte("null")) {
			eachMember("", s.arguments(i), func(name string, value affidavit.Value) { r.flags[name+value.String()] = i + 1 })
		}
	}
	records := map[*step]*Record{}
	for _, l := range kept {
		if records[l.holder.object] == nil {
			records[l.holder.object] = r.record(l, parents[l.holder.object.parent])
		}
		l.record = records[l.holder.object]
	}
}

// mayKeep is false if the object's tool is not listed, or if such a tool later returned a different object for the id.
func (s *search) mayKeep(l *leaf) bool {
	listed := func(h *holder) bool { return s.trust.keepsRecordsOf(s.Messages[h.object.message].Tool) }
	return listed(l.holder) && !slices.ContainsFunc(s.identified(l), func(h holder) bool {
		return h.object.message > l.holder.object.message && !listed(&h) && !h.values.Equal(l.holder.values)
	})
}

// eachMember visits the leaves of v, each with the name of the nearest member that holds it.
func eachMember(name string, v affidavit.Value, visit func(string, affidavit.Value)) {
	if !hasChildren(v) {
		visit(name, v)
	}
	for token, child := range pointer.Children(v) {
		eachMember([...]string{name, token}[btoi(v.Type() == affidavit.TypeObject)], child, visit)
	}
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
	passed, spelled := r.flags[name+v.String()], v.String()
	if sought := r.members[v.String()]; sought != nil {
		for _, t := range sought.tallies {
			first(&passed, t.passed)
		}
	} else if v.Type() != affidavit.TypeString {
		return passed != 0 && passed <= message+1
	}
	if passed == 0 || passed > message+1 {
		return false
	}
	return !slices.ContainsFunc(r.Messages[:passed-1], func(m Message) bool {
		return m.Role == RoleTool && !absent(m.Args) && glob.Any(r.trust.Tools, m.Tool) && holdsWhole(documentOf(m), spelled)
	})
}

// holdsWhole reports whether a JSON document has a string or a number, as it is spelled.
func holdsWhole(document, spelled string) bool {
	if !strings.Contains(document, spelled) {
		return false
	}
	decoder := jsontext.NewDecoder(strings.NewReader(document), lenient...)
	for from := 0; ; from = int(decoder.InputOffset()) {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
		if strings.TrimLeft(document[from:decoder.InputOffset()], ",: \t\r\n") == spelled {
			return true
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
		for size := len("{}") + len(strings.Join(parts, ",")); size > room && len(parts) > 0; {
			largest := slices.Index(parts, slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) }))
			size, leftOut = size-len(parts[largest])-1, append(leftOut, names[largest])
			names, parts = slices.Delete(names, largest, largest+1), slices.Delete(parts, largest, largest+1)
		}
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

// scalarsAround returns the scalar members of the nearest object around another that has any, or null.
func scalarsAround(object *step) affidavit.Value {
	const farthest = 2
	for at, n := object.parent, 0; at != nil && n < farthest; at, n = at.parent, n+1 {
		if !strings.HasPrefix(at.json, "{") {
			continue
		}
		around, _ := affidavit.ParseValue([]byte(at.json))
		var parts []string
		for name, member := range around.Members() {
			if member.Type() != affidavit.TypeObject && member.Type() != affidavit.TypeArray {
				parts = append(parts, affidavit.Text(name).String()+":"+member.String())
			}
		}
		if parts != nil {
			return enclose(around, parts)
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
	alike, original := map[string]int{}, childrenOf(h.values)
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
