package trace

import (
	"bytes"
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A holder is an object of a trusted result that an id may identify.
type holder struct {
	object *step
	how    holding
	// member is the name under which the object has the id.
	member string
	// values is the object, once it has been parsed.
	values affidavit.Value
}

// A holding is the way in which an object goes with an id.
type holding uint8

const (
	asMember holding = iota // the object has the id as a member, which may be its own or only a reference
	underKey                // the object stands under the id, in a table
	lookedUp                // the object is the whole result of a call that was passed only the id
)

type holders struct {
	all []holder
	// checked means that all has been cut down to the objects that the id does identify.
	checked bool
}

// seekHolders has the search collect the objects that a leaf may identify, if it could be an id.
func (s *search) seekHolders(l *leaf) {
	// An amount that is sent as text is short or has a point, unlike "7706410293".
	const shortestNumberID = 8
	isLongDigits := l.value.Type() == affidavit.TypeString && len(l.text) >= shortestNumberID && strings.Trim(l.text, "0123456789") == ""
	isID := namesID(l.name) || l.id != "" && l.key.Kind != mention.Number || isLongDigits
	if len(s.trust.Tools) == 0 || !isID || l.isChoice || l.secret || l.merged || len(l.text) > longestID {
		return
	}
	if s.ids == nil {
		s.ids = map[string]*holders{}
	}
	s.ids[l.text] = &holders{}
}

func (s *search) noteHolder(id string, h holder) {
	if known := s.ids[id]; known != nil {
		known.all = appendLatest(known.all, h, 4*mostHolders)
	}
}

func (s *search) noteMember(p passage, within jsontext.Kind) {
	if p.voice == record && within == '{' && s.ids != nil {
		s.noteHolder(p.text, holder{object: p.path.parent, member: p.path.key})
	}
}

// noteLookup notes a result that is one object, if its call had one argument.
func (s *search) noteLookup(message int, root *step) {
	if s.ids == nil || root == nil || !strings.HasPrefix(root.json, "{") {
		return
	}
	if args := s.arguments(message); countLeaves(args) == 1 {
		for name, value := range args.Members() {
			if id, ok := textOf(value); ok {
				s.noteHolder(id, holder{object: root, how: lookedUp, member: name})
			}
		}
	}
}

// arguments returns those of the call that a result answers. They are null if they cannot be parsed.
func (s *search) arguments(message int) affidavit.Value {
	args, _ := affidavit.ParseValue([]byte(documentOf(Message{Content: s.Messages[message].Args})))
	return args
}

// identified returns the objects that a leaf identifies, oldest first.
func (s *search) identified(l *leaf) []holder {
	known := s.ids[l.text]
	if known == nil {
		return nil
	}
	if !known.checked {
		all := known.all[:0]
		for _, h := range known.all {
			var err error
			if h.values, err = affidavit.ParseValue([]byte(h.object.json)); err == nil && s.identifies(l.text, &h) {
				all = append(all, h)
			}
		}
		known.all, known.checked = all, true
	}
	// A short id such as 7 is in many tables, so it names only an object of the sort that its argument says.
	return slices.DeleteFunc(slices.Clone(known.all), func(h holder) bool {
		stem := stemOf(l.name)
		return len(l.text) <= 3 && stem != "" && stem != stemOf(h.member) && !slices.Contains(s.sortsOf(h.object), stem)
	})
}

// stemOf returns what an id's name says that it identifies: "order" for "new_order_ids", and "" for "id".
func stemOf(key string) string {
	if words := wordsOf(key); len(words) > 1 {
		return singular(words[len(words)-2])
	}
	return ""
}

// sortsOf returns the words that say what an object is: the name that it stands under, or else the words of its tool's name.
func (s *search) sortsOf(object *step) (sorts []string) {
	words := wordsOf(object.key)
	if len(words) == 0 || slices.Contains([]string{"data", "result", "results", "rows", "records", "list", "hits", "value", "node", "nodes", "entries", "matches", "content"}, words[len(words)-1]) {
		words = append(wordsOf(s.Messages[object.message].Tool), "")
	} else if words = words[len(words)-1:]; words[0] == "items" && object.parent != nil && object.parent.parent != nil && object.parent.parent.parent == nil {
		words = append(words, wordsOf(s.Messages[object.message].Tool)...)
	}
	for _, word := range words {
		sorts = append(sorts, singular(word))
	}
	return sorts
}

// identifies tells an object's own id from a reference to another object, such as the card of a payment.
func (s *search) identifies(id string, h *holder) bool {
	if h.how == underKey {
		return true
	}
	sorts := s.sortsOf(h.object)
	// A lower rank is a surer sign of the object's own id.
	const bare, byName, byHabit, none = 0, 1, 2, 3
	best, own, first, refers := none, none, true, false
	for name, value := range h.values.Members() {
		rank, words := none, wordsOf(name)
		switch stem := stemOf(name); {
		case len(words) == 1 && slices.Contains([]string{"id", "uuid", "guid"}, words[0]):
			rank = bare
		case !namesID(name) && !slices.Contains(words, "code") && !slices.Contains(words, "number"):
		case stem != "" && slices.Contains(sorts, stem):
			// In the result of "get_user_order", the order's id counts before the user's.
			rank = byName + btoi(len(sorts) > 1 && !first && best <= byName)
		case stem == "" || first && slices.Contains(sorts, ""):
			rank = byHabit
		}
		if text, _ := textOf(value); text == id {
			own, refers = min(own, rank), true
		}
		best, first = min(best, rank), false
	}
	isOwn := own < none && (own == best || own == byName && len(sorts) == 1)
	if h.how == lookedUp {
		return isOwn || !refers && (best > byName || stemOf(h.member) == "" || slices.Contains(sorts, stemOf(h.member)) && best != bare) || best == none
	}
	return isOwn
}

// findHolders picks the object of each id. It does so twice, since an id may have to lie inside the object of another.
func (s *search) findHolders(leaves []leaf) {
	if s.ids == nil {
		return
	}
	families := siblingsOf(leaves)
	var outer []*step
	for pass := range 2 {
		for _, siblings := range families {
			for _, l := range siblings {
				if l.holder = s.pickHolder(l, siblings, outer); pass == 0 && l.holder != nil && len(outer) < mostHolders && l.parent == "" && !l.inList() {
					outer = append(outer, l.holder.object)
				}
			}
		}
	}
}

// pickHolder prefers an object that agrees with the values beside the id, then one inside another id's object, and then the newest.
func (s *search) pickHolder(l *leaf, siblings []*leaf, outer []*step) (picked *holder) {
	best, all := []int{math.MinInt}, s.identified(l)
	for i := range all {
		h := &all[i]
		within := slices.ContainsFunc(outer, func(o *step) bool { return o != h.object && h.object.inside(o) })
		// A lookup's result is surely the id's own object only if the tool is named for it, and the result holds more than lists.
		sure := h.how != lookedUp || slices.Contains(s.sortsOf(h.object), cmp.Or(stemOf(h.member), "")) && !hasOnlyLists(h.values)
		if rank := []int{s.agreement(h, l, siblings), btoi(within), btoi(sure), btoi(s.trust.keepsRecordsOf(s.Messages[h.object.message].Tool)), h.object.message}; slices.Compare(rank, best) >= 0 {
			picked, best = h, rank
		}
	}
	for i := range all {
		// What the same call returned later is the truth now, whatever agrees with the arguments.
		h, was := &all[i], s.Messages[picked.object.message]
		now := s.Messages[h.object.message]
		if h.object.message > picked.object.message && now.Tool == was.Tool && h.object.key == picked.object.key && h.object.parent == nil && bytes.Equal(now.Args, was.Args) {
			picked = h
		}
	}
	return picked
}

func hasOnlyLists(object affidavit.Value) bool {
	for _, member := range object.Members() {
		if member.Type() != affidavit.TypeArray {
			return false
		}
	}
	return true
}

// agreement counts the dates and ids beside l that an object has too, less those in which it differs. Other values
// do not count, or else a call could choose an old state of an object by repeating it.
func (s *search) agreement(h *holder, l *leaf, siblings []*leaf) (score int) {
	const mostCompared = 32
	members := childrenOf(h.values)
	for _, beside := range siblings[:min(len(siblings), mostCompared)] {
		if beside.text == l.text || beside.inList() != l.inList() || beside.key.Kind != mention.Date && s.ids[beside.text] == nil {
			continue
		}
		value, has := members[beside.name]
		if !has && beside.key.Kind == mention.Date {
			value, has = childrenOf(s.arguments(h.object.message))[beside.name]
		}
		if has && beside.name != l.name {
			score += 2*btoi(value.Equal(beside.value)) - 1
		}
	}
	return score
}

// A cell is a member of a row in a trusted result.
type cell struct {
	sighting
	value affidavit.Value
}

// checkRows compares each value that a system held with the row that an id beside it names. A value that
// agrees cites that row. One that differs, and is only in other rows, was copied from the wrong row.
func (s *search) checkRows(leaves []leaf) {
	if s.ids == nil {
		return
	}
	for _, siblings := range siblingsOf(leaves) {
		ids := slices.DeleteFunc(slices.Clone(siblings), func(l *leaf) bool { return l.holder == nil || path.Base(l.pointer) != l.name && l.pointer != EntityID })
		for _, l := range siblings {
			for _, id := range ids[:min(len(ids), mostSayings)] {
				if l.origin == System && l.source != nil && l.source.voice == record && l != id && s.checkRow(l, id) {
					break
				}
			}
		}
	}
}

// checkRow reports whether the row of id confirmed l, or showed that l came from another row. It updates l to match.
func (s *search) checkRow(l, id *leaf) bool {
	own := id.holder
	value, has := childrenOf(own.values)[l.name]
	if !has || hasChildren(value) {
		return false
	}
	text, _ := textOf(value)
	at := cell{sighting{passage: &passage{text: text, message: own.object.message, voice: record, path: step{parent: own.object, key: l.name}}, end: len(text)}, value}
	if value.Equal(l.value) {
		l.source = &at.sighting
		return true
	}
	rows := s.identified(id)
	for _, t := range l.tallies {
		for _, row := range t.rows {
			isOwn := row != nil && slices.ContainsFunc(rows, func(h holder) bool { return row.inside(h.object) })
			isAnother := row != nil && (row.parent != nil && row.parent == own.object.parent || own.member != "" && strings.Contains(row.json, strconv.Quote(own.member)))
			if isOwn || !isAnother {
				return false
			}
		}
	}
	l.origin, l.source, l.mismatch = Model, nil, &at
	return true
}
