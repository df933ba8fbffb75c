package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace/internal/mention"
)

// A leaf is one value of a call, on its way to an entry in the trace.
type leaf struct {
	site
	*sought
	value               affidavit.Value
	isDefault, isChoice bool
	// description is the schema's title and description, and options are the enum's other values.
	description string
	options     []*sought
	role        role
	// namesAlone means that no other name stands beside it, so that a name in a correction can only replace this one.
	namesAlone bool
	// holder is the object that the value identifies, if it is an id, and record is what may be kept of that.
	holder *holder
	record *Record
	// losers holds what the value won against, if the call and its evidence disagree.
	losers []affidavit.Value
	// keyRisks are the links, addresses and accounts in the keys above it. Only the first leaf under a key has them.
	keyRisks []risk
}

// A site is where a value is in a call.
type site struct {
	pointer string
	// name is that of the nearest member that holds it.
	name    string
	voucher string
	vouched bool
	secret  bool
	// parent is the pointer of the nearest object that holds it. Leaves with the same parent stand beside each other.
	parent string
	// merged means that it shares the entry at pointer with the other leaves under that.
	merged bool
}

type gatherer struct {
	*search
	call Call
}

// seekCall gathers the leaves of a call, and has the search look for each.
func (s *search) seekCall(call Call) {
	g := gatherer{s, call}
	fields := slices.AppendSeq(make([]string, 0, len(call.Args)), maps.Keys(call.Args))
	for field := range call.Overruled {
		if _, written := call.Args[field]; !written {
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	for _, field := range fields {
		at := site{pointer: pointer.To("", field), name: field}
		at.voucher, at.vouched = call.Vouched[field]
		under := len(g.leaves)
		if loser, disputed := call.Overruled[field]; disputed {
			g.addDisputed(at, call.Args[field], loser)
		} else {
			g.add(at, call.Args[field], nil)
		}
		g.seekInKey(field, &g.leaves[under])
	}
	if call.EntityID != "" {
		g.addLeaf(site{pointer: EntityID, name: "id"}, affidavit.Text(call.EntityID), nil)
	}
}

// addDisputed adds a field that has a conflict. If none of its visible values differs from the loser's, a sensitive one
// must, so the doubt goes on those.
func (g *gatherer) addDisputed(at site, value, loser affidavit.Value) {
	first := len(g.leaves)
	g.add(at, value, &loser)
	added := g.leaves[first:]
	if !slices.ContainsFunc(added, func(l leaf) bool { return l.losers != nil }) {
		for i := range added {
			if added[i].secret {
				added[i].losers = []affidavit.Value{loser}
			}
		}
	}
}

// add adds the leaves of value. loser is what stood in its place on the losing side of a conflict.
func (g *gatherer) add(at site, value affidavit.Value, loser *affidavit.Value) {
	if actual, hidden := g.call.Secrets[at.pointer]; hidden && !at.secret && !at.merged {
		first := len(g.leaves)
		at.secret, at.merged = true, hasChildren(actual)
		if g.add(at, actual, nil); loser != nil && !loser.Equal(actual) && !loser.Equal(value) {
			g.leaves[first].losers = []affidavit.Value{*loser}
		}
		return
	}
	if !hasChildren(value) {
		g.addLeaf(at, value, loser)
		return
	}
	first, rivals := len(g.leaves), map[string]affidavit.Value(nil)
	if loser != nil && loser.Type() == value.Type() {
		rivals = childrenOf(*loser)
	}
	at.merged = at.merged || len(at.pointer) > maxPointer
	for token, child := range pointer.Children(value) {
		inside := at
		if !at.merged {
			inside.pointer = pointer.To(at.pointer, token)
		}
		if value.Type() == affidavit.TypeObject {
			inside.name, inside.parent = token, at.pointer
		}
		var rival *affidavit.Value
		if loser != nil {
			rival = new(rivals[token])
			delete(rivals, token)
		}
		under := len(g.leaves)
		if g.add(inside, child, rival); value.Type() == affidavit.TypeObject {
			g.seekInKey(token, &g.leaves[under])
		}
	}
	// What only the loser had has no leaf to carry its doubt, so the first leaf here does.
	if loser != nil && (len(rivals) > 0 || rivals == nil && !loser.IsNull()) {
		g.leaves[first].losers = append(g.leaves[first].losers, *loser)
	}
}

func (g *gatherer) addLeaf(at site, value affidavit.Value, loser *affidavit.Value) {
	l, hint := leaf{site: at, value: value}, Hint{}
	if g.call.Hint != nil && !at.merged && at.pointer != EntityID {
		hint = g.call.Hint(at.pointer)
		l.description = cmp.Or(hint.Description, hint.Title)
		l.isDefault, l.isChoice = hint.Default != nil && hint.Default.Equal(value), hint.Choice
	}
	l.isChoice = l.isChoice || value.Type() == affidavit.TypeBoolean
	if loser != nil && !loser.Equal(value) {
		l.losers = []affidavit.Value{*loser}
	}
	if l.sought = g.seek(value, at.name, l.isChoice); l.sought != nil {
		l.options = g.seekOptions(hint.Options, l.text)
		g.seekHolders(&l)
	}
	g.leaves = append(g.leaves, l)
}

// maxPointer is the length of pointer past which a subtree folds. Without it, one
// long key above many leaves would be repeated in the pointer of each.
const maxPointer = 512

func hasChildren(v affidavit.Value) bool {
	t := v.Type()
	return (t == affidavit.TypeArray || t == affidavit.TypeObject) && len(v.String()) > len("[]")
}

func childrenOf(v affidavit.Value) map[string]affidavit.Value {
	return maps.Collect(pointer.Children(v))
}

// eachLeaf visits the leaves of v without spelling out their pointers.
func eachLeaf(v affidavit.Value, visit func(affidavit.Value)) {
	eachMember("", v, func(_ string, leaf affidavit.Value) { visit(leaf) })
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

func countLeaves(v affidavit.Value) (count int) {
	eachLeaf(v, func(affidavit.Value) { count++ })
	return count
}

// seekInKey looks for what a stranger could have planted in a key that is data, as in {"shares": {"eve@evil.example": "writer"}}.
func (g *gatherer) seekInKey(key string, first *leaf) {
	const mostDigitsInAName = 3 // as in "billing_address_line1"
	if !g.strangers || !strings.ContainsAny(key, "@.") && len(mention.DigitsOf(key)) <= mostDigitsInAName {
		return
	}
	var parts sought
	g.seekRisks(&parts, g.riskyParts(g.text.Shape(key)))
	first.keyRisks = append(first.keyRisks, parts.risks...)
}
