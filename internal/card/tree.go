package card

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/rows"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// A part is one of a view's parts, with what is needed to work it out.
type part struct {
	api.Part
	// value and old are whole, also for a group or a list.
	value, old affidavit.Value
	shape      toolschema.Shape
	parent     *part
	children   []*part
	// count is shared by a tree, and gives each part its id.
	count *int
}

func newRoot(shape toolschema.Shape, change api.Change) *part {
	return &part{Part: api.Part{Form: api.FormGroup, Change: change}, shape: shape, count: new(int)}
}

// compare returns the members of now, each beside the one of that name in old.
func compare(old, now map[string]affidavit.Value, shape toolschema.Shape) *part {
	root := newRoot(shape, api.ChangeChanged)
	root.value, root.old = affidavit.Object(now), affidavit.Object(old)
	root.addMembers()
	return root
}

// add appends a child, with all that is inside it.
func (p *part) add(key string, value, old affidavit.Value, change api.Change) *part {
	*p.count++
	child := &part{Part: api.Part{ID: *p.count, Key: key, Change: change, Form: api.FormLeaf}, value: value, old: old, parent: p, count: p.count}
	if p.Form == api.FormList {
		index, _ := strconv.Atoi(key) // It was made from a number.
		child.shape, child.Title = p.shape.Item(), "Row "+strconv.Itoa(index+1)
	} else {
		child.shape = p.shape.Member(key)
		child.Title = titleOf(key, p.shape.Declares(key), child.shape.Title())
	}
	if change != api.ChangeRemoved {
		child.Pointer = pointer.To(p.Pointer, key)
	}
	child.Clears = change == api.ChangeRemoved || IsEmpty(value) && (change == api.ChangeOverwrites || change == api.ChangeChanged && !IsEmpty(old))
	// A value that replaces one of another type is compared with it whole.
	divides := !IsEmpty(value) && !child.isMoney() && (IsEmpty(old) || old.Type() == value.Type())
	switch {
	case divides && value.Type() == affidavit.TypeObject:
		child.Form = api.FormGroup
		child.addMembers()
	case divides && value.Type() == affidavit.TypeArray:
		child.Form = api.FormList
		child.addItems()
	default:
		child.fillLeaf()
	}
	if change == api.ChangeChanged && IsEmpty(old) {
		child.Old = old
	}
	p.children, p.Parts = append(p.children, child), append(p.Parts, &child.Part)
	return child
}

var typeNames = map[affidavit.Type]string{
	affidavit.TypeString: "text", affidavit.TypeNumber: "a number", affidavit.TypeBoolean: "true or false", affidavit.TypeArray: "a list", affidavit.TypeObject: "an object",
}

func (p *part) fillLeaf() {
	if p.Value = p.value; p.Change != api.ChangeChanged {
		return
	}
	p.Old = p.old
	was, _ := p.old.Text()
	if is, _ := p.value.Text(); was != "" && is != "" {
		p.OldMarked, p.Marked = differences(was, is)
	} else if p.old.Type() != p.value.Type() && !p.old.IsNull() && !p.value.IsNull() {
		p.Note = "It was " + typeNames[p.old.Type()] + ", and is now " + typeNames[p.value.Type()] + "."
	}
}

// addPair adds a child that either side may lack.
func (p *part) addPair(key string, old, now *affidavit.Value) *part {
	switch none := (affidavit.Value{}); {
	case p.Change != api.ChangeSame && p.Change != api.ChangeChanged:
		return p.add(key, *now, none, p.Change)
	case now == nil:
		return p.add(key, *old, none, api.ChangeRemoved)
	case old == nil:
		return p.add(key, *now, none, api.ChangeAdded)
	default:
		return p.add(key, *now, *old, changeOf(*old, *now))
	}
}

// addMembers takes the schema's order first, and then the order in which they were written.
func (p *part) addMembers() {
	keys := slices.Clip(p.shape.Members())
	collect := func(object affidavit.Value) map[string]*affidavit.Value {
		members := map[string]*affidavit.Value{}
		for key, member := range object.Members() {
			keys, members[key] = append(keys, key), &member
		}
		return members
	}
	now, old := collect(p.value), collect(p.old)
	for _, key := range keys {
		if now[key] != nil || old[key] != nil {
			p.addPair(key, old[key], now[key])
			now[key], old[key] = nil, nil
		}
	}
	p.tellTitlesApart()
}

// tellTitlesApart shows the exact keys of members that would have the same title.
func (p *part) tellTitlesApart() {
	first := make(map[string]*part, len(p.children))
	for _, child := range p.children {
		if other := first[child.Title]; other != nil {
			other.Title, child.Title = other.Key, child.Key
		} else {
			first[child.Title] = child
		}
	}
}

func (p *part) addItems() {
	old, now := slices.Collect(p.old.Items()), slices.Collect(p.value.Items())
	from, kept := rows.Pair(old, now), make([]bool, len(old))
	for _, was := range from {
		if was >= 0 {
			kept[was] = true
		}
	}
	// A removed row is shown where it stood: before the first row that came after it.
	next, last := 0, -1
	removeUpTo := func(end, index int) {
		for ; next < end; next++ {
			if !kept[next] {
				row := p.addPair(strconv.Itoa(index), &old[next], nil)
				row.Title, row.Was = "Old row "+strconv.Itoa(next+1), new(next)
			}
		}
	}
	for i, was := range from {
		if was < 0 {
			p.addPair(strconv.Itoa(i), nil, &now[i])
			continue
		}
		removeUpTo(was, i)
		if p.addPair(strconv.Itoa(i), &old[was], &now[i]).Was = new(was); was < last {
			p.Note = "The order has changed."
		}
		last = was
	}
	removeUpTo(len(old), len(now))
}

func changeOf(old, now affidavit.Value) api.Change {
	if old.Equal(now) {
		return api.ChangeSame
	}
	return api.ChangeChanged
}

// leaves returns the parts inside p that have no parts of their own.
func (p *part) leaves() []*part {
	return p.descend(nil, func(p *part) bool { return p.Form != api.FormLeaf })
}

// rows returns what is drawn as one row of a card: each member of a group is, and a whole list is.
func (p *part) rows() []*part {
	return p.descend(nil, func(p *part) bool { return p.Form == api.FormGroup })
}

func (p *part) descend(found []*part, into func(*part) bool) []*part {
	if !into(p) {
		return append(found, p)
	}
	for _, child := range p.children {
		found = child.descend(found, into)
	}
	return found
}

// isMoney reports whether p is an amount with its currency, which reads as one value.
func (p *part) isMoney() bool {
	if p.shape.Kind() != toolschema.KindMoney {
		return false
	}
	_, ok := Money(p.value)
	return ok
}

// IsEmpty reports whether v holds nothing.
func IsEmpty(v affidavit.Value) bool {
	text := v.String()
	return v.IsNull() || text == `""` || text == "[]" || text == "{}"
}

// Money returns v as in "40.00 USD", if it holds an amount, a currency and nothing else.
func Money(v affidavit.Value) (string, bool) {
	if v.Type() != affidavit.TypeObject {
		return "", false
	}
	amount, _ := pointer.Get(v, "/amount")
	currency, _ := pointer.Get(v, "/currency")
	digits, hasAmount := amount.Text()
	code, hasCurrency := currency.Text()
	return digits + " " + code, hasAmount && hasCurrency && v.Equal(affidavit.Object(map[string]affidavit.Value{"amount": amount, "currency": currency}))
}

var amountWords = []string{"amount", "total", "subtotal", "price", "cost", "fee", "balance", "salary", "credit", "refund", "tax", "discount"}

// namesAnAmount is true of "price_usd", and false of "tax_id" and "cost_center".
func namesAnAmount(key string) bool {
	return slices.ContainsFunc(words.InName(key), func(word string) bool { return slices.Contains(amountWords, word) }) &&
		!words.NamesID(key) && !words.NameEndsIn(key, "code", "center", "centre")
}

var currencyCode = regexp.MustCompile(`^[A-Za-z]{3}$`)

// CurrencyOf returns the currency that the amount at a pointer is in, and where that is named: in the nearest
// object around it that has a currency, or a default for one. Both are "" if it is no amount, or has no currency.
func CurrencyOf(at string, values affidavit.Value, shape toolschema.Shape) (code, where string) {
	key, here := "", ""
	for rest := at; ; here = pointer.To(here, key) {
		named, found := pointer.Get(values, "/currency")
		if !found {
			named, _ = shape.Member("currency").Default()
		}
		if text, _ := named.Text(); currencyCode.MatchString(text) {
			code, where = strings.ToUpper(text), here+"/currency"
		} else if text != "" {
			code, where = "", "" // A sign such as "€" is no code, and the currency of an outer object does not apply either.
		}
		if !pointer.Valid(rest) {
			break
		}
		key, rest = pointer.Cut(rest)
		shape = shape.Child(key)
		values, _ = pointer.Get(values, pointer.To("", key))
	}
	if !namesAnAmount(key) && shape.Kind() != toolschema.KindMoney {
		return "", ""
	}
	return code, where
}
