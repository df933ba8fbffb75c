package trace

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A holder is an object of a trusted result that an id may identify.
type holder struct {
	object *step
	how    holding
	// member is the name under which the object has the id.
	member string
	// contents is nil until the object has been parsed.
	*contents
}

// contents is an object of a result, parsed. Many ids may go with one object, so each is parsed only once.
type contents struct {
	values  affidavit.Value
	members map[string]affidavit.Value
	// kinds are the words that say what the object is, such as "order". They end in fromTool if they are those of the tool's name.
	kinds []string
	// ranks says for the text of each member how surely that is the object's own id. best is the surest of them.
	ranks map[string]idRank
	best  idRank
}

// An idRank says how surely a member is the id of its object. A lower rank is surer.
type idRank int

// fromTool is no word. It also equals the stem of a plain "id", which names no kind and so fits whatever a lookup returns.
const fromTool = ""

const (
	bare    idRank = iota // a plain "id"
	byName                // "order_id" in an order
	byHabit               // an id only by convention: "sku", or the first member of the result of a lookup
	notID
)

// A holding is the way in which an object goes with an id.
type holding uint8

const (
	asMember holding = iota // the object has the id as a member, which may be its own or only a reference
	underKey                // the object stands under the id, in a table
	lookedUp                // the object is the whole result of a call that was passed only the id
)

type holders struct {
	all []holder
	// checked means that the objects which only refer to the id have been taken out of the list.
	checked bool
}

// seekHolders has the search collect the objects that a leaf may identify, if it could be an id.
func (s *search) seekHolders(l *leaf) {
	// An amount that is sent as text is short or has a point, unlike "7706410293".
	const shortestNumberID = 8
	isLongDigits := l.value.Type() == affidavit.TypeString && len(l.text) >= shortestNumberID && strings.Trim(l.text, "0123456789") == ""
	isID := s.named(l.name).isID || l.id != "" && l.key.Kind != mention.Number || isLongDigits
	if len(s.trust.Tools) == 0 || !isID || l.isChoice || l.secret || l.merged || len(l.text) > longestID {
		return
	}
	s.ids[l.text] = &holders{}
}

func (s *search) noteHolder(id string, h holder) {
	if known := s.ids[id]; known != nil {
		known.all = appendLatest(known.all, h, 4*mostHolders)
	}
}

func (s *search) noteMember(p passage, within jsontext.Kind) {
	if p.voice == record && within == '{' && len(s.ids) > 0 {
		s.noteHolder(p.text, holder{object: p.path.parent, member: p.path.key})
	}
}

// noteLookup notes a result that is one object, if its call had one argument.
func (s *search) noteLookup(message int, root *step) {
	if len(s.ids) == 0 || root == nil || !strings.HasPrefix(root.json, "{") {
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
			if h.contents = s.parse(h.object); h.values.Type() == affidavit.TypeObject && h.identifies(l.text) {
				all = append(all, h)
			}
		}
		known.all, known.checked = s.withoutOutdated(all), true
	}
	// A short id such as 7 is in many tables, so it names only an object of the sort that its argument says.
	if stem := stemOf(l.name); len(l.text) <= 3 && stem != "" {
		return slices.DeleteFunc(slices.Clone(known.all), func(h holder) bool { return stem != stemOf(h.member) && !slices.Contains(h.kinds, stem) })
	}
	return known.all
}

// withoutOutdated drops the objects of a result if the same call was made again later and also had the id.
// The later result is the truth now, even if the earlier one agrees better with the call.
func (s *search) withoutOutdated(all []holder) []holder {
	if len(all) < 2 {
		return all
	}
	callOf := func(h holder) [2]string {
		m := s.Messages[h.object.message]
		return [2]string{m.Tool, string(m.Args)}
	}
	latest := map[[2]string]int{}
	for _, h := range all {
		latest[callOf(h)] = h.object.message
	}
	return slices.DeleteFunc(all, func(h holder) bool { return h.object.message < latest[callOf(h)] })
}

// stemOf returns what an id's name says that it identifies: "order" for "new_order_ids", and "" for "id".
func stemOf(key string) string {
	if words := wordsOf(key); len(words) > 1 {
		return singular(words[len(words)-2])
	}
	return ""
}

// kindsOf returns the words that say what an object is: the name that it stands under, or else the words of its tool's name.
func (s *search) kindsOf(object *step) (kinds []string) {
	words := wordsOf(object.key)
	if len(words) == 0 || slices.Contains([]string{"data", "result", "results", "rows", "records", "list", "hits", "value", "node", "nodes", "entries", "matches", "content"}, words[len(words)-1]) {
		words = append(wordsOf(s.Messages[object.message].Tool), fromTool)
	} else if words = words[len(words)-1:]; words[0] == "items" && object.parent != nil && object.parent.parent != nil && object.parent.parent.parent == nil {
		words = append(words, wordsOf(s.Messages[object.message].Tool)...)
	}
	for _, word := range words {
		kinds = append(kinds, singular(word))
	}
	return kinds
}

func (s *search) parse(object *step) *contents {
	if object.contents != nil {
		return object.contents
	}
	values, _ := affidavit.ParseValue([]byte(object.json))
	c := &contents{values, map[string]affidavit.Value{}, s.kindsOf(object), map[string]idRank{}, notID}
	for name, value := range values.Members() {
		rank := c.rankOf(name)
		text, _ := textOf(value)
		if other, repeated := c.ranks[text]; !repeated || rank < other {
			c.ranks[text] = rank
		}
		c.members[name], c.best = value, min(c.best, rank)
	}
	object.contents = c
	return c
}

// rankOf ranks the next member of c by its name.
func (c *contents) rankOf(name string) idRank {
	first, words := len(c.members) == 0, wordsOf(name)
	switch stem := stemOf(name); {
	case len(words) == 1 && slices.Contains([]string{"id", "uuid", "guid"}, words[0]):
		return bare
	case !namesID(name) && !slices.Contains(words, "code") && !slices.Contains(words, "number"):
	case stem != "" && slices.Contains(c.kinds, stem):
		// The result of "get_user_order" may have both ids. The one that comes first is taken for its own.
		if len(c.kinds) > 1 && !first && c.best <= byName {
			return byHabit
		}
		return byName
	case stem == "" || first && slices.Contains(c.kinds, fromTool):
		return byHabit
	}
	return notID
}

// identifies tells an object's own id from a reference to another object, such as the card of a payment.
func (h *holder) identifies(id string) bool {
	rank, hasID := h.ranks[id]
	isOwn := hasID && rank < notID && (rank == h.best || rank == byName && len(h.kinds) == 1)
	if h.how != lookedUp {
		return isOwn || h.how == underKey
	}
	// A lookup's result need not repeat the id. It is then the id's object, unless it has a sure id of its own and may
	// be another kind of thing, as when "get_last_order" is passed a user_id.
	kind := stemOf(h.member)
	couldBeIts := h.best > byName || kind == "" || slices.Contains(h.kinds, kind) && h.best != bare
	return isOwn || !hasID && couldBeIts || h.best == notID
}

// findHolders picks the object of each id. It does so twice, since an id may have to lie inside the object of another.
func (s *search) findHolders() {
	// Objects are needed only to keep records, and to check the row of a value that a result held.
	if len(s.ids) == 0 || len(s.trust.Records) == 0 && !slices.ContainsFunc(s.leaves, leaf.isFromResult) {
		return
	}
	families := s.families()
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
		sure := h.how != lookedUp || slices.Contains(h.kinds, stemOf(h.member)) && !hasOnlyLists(h.values)
		if rank := []int{s.agreement(h, l, siblings), btoi(within), btoi(sure), btoi(s.trust.keepsRecordsOf(s.Messages[h.object.message].Tool)), h.object.message}; slices.Compare(rank, best) >= 0 {
			picked, best = h, rank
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
	for _, beside := range siblings[:min(len(siblings), mostCompared)] {
		if beside.text == l.text || beside.inList() != l.inList() || beside.key.Kind != mention.Date && s.ids[beside.text] == nil {
			continue
		}
		value, has := h.members[beside.name]
		if !has && beside.key.Kind == mention.Date {
			value, has = pointer.Get(s.arguments(h.object.message), pointer.To("", beside.name))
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

func (l leaf) isFromResult() bool {
	return l.sought != nil && l.origin == System && l.source != nil && l.source.voice == record
}

// checkRows compares each value that a system held with the row that an id beside it names. A value that
// agrees cites that row. One that differs, and is only in other rows, was copied from the wrong row.
func (s *search) checkRows() {
	if len(s.ids) == 0 || !slices.ContainsFunc(s.leaves, leaf.isFromResult) {
		return
	}
	// Few rows have more ids than this, and the bound keeps a wide object from costing the square of its size.
	const mostIDs = 8
	for _, siblings := range s.families() {
		ids := slices.DeleteFunc(slices.Clone(siblings), func(l *leaf) bool { return l.holder == nil || path.Base(l.pointer) != l.name && l.pointer != EntityID })
		for _, l := range siblings {
			for _, id := range ids[:min(len(ids), mostIDs)] {
				if l.isFromResult() && l != id && s.checkRow(l, id) {
					break
				}
			}
		}
	}
}

// checkRow reports whether the row of id confirmed l, or showed that l came from another row. It updates l to match.
func (s *search) checkRow(l, id *leaf) bool {
	own := id.holder
	value, has := own.members[l.name]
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
	for row := range l.rows() {
		isOwn := slices.ContainsFunc(rows, func(h holder) bool { return row.inside(h.object) })
		isAnother := row.parent != nil && row.parent == own.object.parent || own.member != "" && strings.Contains(row.json, strconv.Quote(own.member))
		if isOwn || !isAnother {
			return false
		}
	}
	l.origin, l.source, l.mismatch = Model, nil, &at
	return true
}
