package suggest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/text/words"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// An order is a Standing Order in the making.
type order struct {
	basis *sample
	// origins lists the origins that each field may have, and limits what each value may be.
	origins map[string][]trace.Origin
	limits  []*limit
	accept  []string
	// absent lists the declared arguments that no call of the basis had. Nothing supports approving those.
	absent []string
	// unbounded is an amount that could not be limited, since it is not written as a number.
	unbounded string
	// isOpen means that the config declares nothing of the tool, and hidden holds its sensitive pointers.
	isOpen bool
	hidden map[string]bool
	// lost is about how many of the basis's calls the narrowing has cost.
	lost int

	// The rest is counted in the backtest. amount is the value that the budget sums, if any.
	approvals, observations int
	amount                  *limit
	day                     string
	today, busiest          float64
}

// A limit bounds the values in one place: numbers from both sides, or anything else to some choices.
type limit struct {
	// at is a JSON Pointer in which * stands for each item of a list.
	at      string
	place   *place
	most    float64
	choices []affidavit.Value
}

var namesUnit = regexp.MustCompile(`(?i)(currency|ccy)[^/]*$`)

func namesAmount(at string) bool {
	return words.NameEndsIn(at, "amount", "total", "subtotal", "price", "cost", "fee", "sum")
}

// draftOrder returns the widest order that the approvals of a tool support. declared is the config's tool, if it has one.
func draftOrder(h *history, declared *tool.Tool) (_ *order, whyNone string) {
	o := &order{basis: &h.approved, origins: map[string][]trace.Origin{}, isOpen: declared != nil && declared.IsOpen(), hidden: h.sensitive}
	if h.approved.root.count < leastSupport && h.observed.root.count > h.approved.root.count {
		o.basis = &h.observed
	}
	if o.basis.root.count == 0 {
		return nil, "no call without a doubt or an untrusted value was approved or observed"
	}
	schema, _ := h.bestSchema()
	if declared != nil {
		schema = declared.Arguments()
	}
	shape := card.ShapeOf(schema)
	o.requireAbsent("", &o.basis.root, shape)
	for field, seen := range o.basis.origins {
		// An argument that was renamed or removed since cannot be named by a condition.
		if field != trace.EntityID && !takes(shape, field) {
			continue
		}
		p, at := o.basis.root.members[field], pointer.To("", field)
		// A field that the model often supplies cannot be held to an origin. Its values are limited instead, or else the gate holds them.
		if traced := seen[trace.Person] + seen[trace.System]; seen[trace.Model]*4 <= traced {
			o.origins[field] = slices.DeleteFunc([]trace.Origin{trace.Person, trace.System}, func(origin trace.Origin) bool { return seen[origin] == 0 })
		}
		if p == nil || h.sensitive[at] {
			continue
		}
		o.limit(at, p, shape.Member(field), o.origins[field] == nil)
		isFreeText := p.soleType() == affidavit.TypeString && p.sentences*2 > p.byModel && !namesLabel(at)
		if o.origins[field] == nil && isFreeText && !slices.ContainsFunc(o.limits, func(l *limit) bool { return l.at == at }) {
			o.accept = append(o.accept, field)
		}
	}
	if len(o.origins) == 0 {
		return nil, "none of its values can be traced to the person or to a trusted tool"
	}
	if o.unbounded != "" {
		return nil, "the amount " + o.unbounded + " is not written as a number, so no condition can limit it"
	}
	slices.Sort(o.accept)
	slices.Sort(o.absent)
	slices.SortFunc(o.limits, func(a, b *limit) int { return strings.Compare(a.at, b.at) })
	for _, l := range o.limits {
		if o.amount == nil && l.choices == nil && namesAmount(l.at) && l.place.least >= 0 && l.place.count == o.basis.root.count && !strings.Contains(l.at, "*") {
			o.amount = l
		}
	}
	return o, ""
}

func takes(shape toolschema.Shape, name string) bool {
	return shape.Declares(name) || shape.TakesAnyName()
}

func (o *order) requireAbsent(at string, p *place, shape toolschema.Shape) {
	for _, name := range shape.Members() {
		if p.members[name] == nil {
			o.absent = append(o.absent, pointer.To(at, name))
		}
	}
}

// limit adds the limits for a place, and for those inside it. byModel means that nothing else accounts for what the model supplies there.
func (o *order) limit(at string, p *place, shape toolschema.Shape, byModel bool) {
	// A value is a choice if each of a few values came up again and again.
	isChoice := !p.manyValues && len(p.choices) > 0 && p.count >= 3*len(p.choices) && len(p.types) == 1 && !namesLabel(at)
	switch isScalar := p.soleType() != affidavit.TypeObject && p.soleType() != affidavit.TypeArray; {
	case o.hidden[at]:
	case p.numberCount > 0 && (p.types[affidavit.TypeNumber] > 0 && !namesLabel(at) || namesAmount(at)):
		// A null or other text in this place then fails the condition, and goes to a person.
		o.limits = append(o.limits, &limit{at: at, place: p, most: slices.Max(slices.Collect(maps.Keys(p.numbers)))})
	case namesUnit.MatchString(at) && len(p.choices) > 0, isChoice && (namesAmount(at) || byModel && p.byModel > 0 && (o.isOpen || p.soleType() != affidavit.TypeBoolean)):
		o.limits = append(o.limits, &limit{at: at, place: p, choices: sortedChoices(p)})
	case p.types[affidavit.TypeNull] == p.count:
		o.limits = append(o.limits, &limit{at: at, place: p, choices: []affidavit.Value{{}}})
	case isScalar && namesAmount(at):
		o.unbounded = max(o.unbounded, at)
	case p.soleType() == affidavit.TypeArray && p.item != nil:
		o.limit(at+"/*", p.item, shape.Item(), byModel)
	case p.soleType() == affidavit.TypeObject:
		o.requireAbsent(at, p, shape)
		for name, member := range p.members {
			if takes(shape, name) {
				o.limit(pointer.To(at, name), member, shape.Member(name), byModel)
			}
		}
	}
}

func sortedChoices(p *place) []affidavit.Value {
	return slices.SortedFunc(maps.Keys(p.choices), func(a, b affidavit.Value) int { return strings.Compare(a.String(), b.String()) })
}

// floor returns the comparison that gives a number its lower bound.
func (l *limit) floor() (operator string, bound float64) {
	if l.place.least > 0 {
		return ">", 0
	}
	return ">=", 0 - roundUp(-l.place.least)
}

func (l *limit) admits(v affidavit.Value) bool {
	if l.choices != nil {
		return slices.ContainsFunc(l.choices, v.Equal)
	}
	number, ok := numberIn(v)
	operator, floor := l.floor()
	return ok && number <= l.most && (number > floor || number == floor && operator == ">=")
}

// exclude narrows o, at the least cost, so that it would not pass a call. It fails if that would cost most of o's support.
func (o *order) exclude(values map[string]affidavit.Value, traced trace.Trace) bool {
	cheapest, narrow := math.MaxInt, func() {}
	consider := func(cost int, change func()) {
		if cost < cheapest {
			cheapest, narrow = cost, change
		}
	}
	if len(pointer.Select(affidavit.Object(values), o.absent)) > 0 {
		return true
	}
	origins := originsOf(values, traced)
	for _, field := range slices.Sorted(maps.Keys(o.origins)) {
		origin, given := origins[field]
		if !given {
			continue
		}
		if !slices.Contains(o.origins[field], origin) {
			return true
		}
		if len(o.origins[field]) > 1 {
			consider(o.basis.origins[field][origin], func() {
				o.origins[field] = slices.DeleteFunc(o.origins[field], func(allowed trace.Origin) bool { return allowed == origin })
			})
		}
	}
	for _, l := range o.limits {
		found := pointer.Select(affidavit.Object(values), []string{l.at})
		for _, at := range slices.Sorted(maps.Keys(found)) {
			if !l.admits(found[at]) {
				return true
			}
			l.narrowings(found[at], consider)
		}
	}
	if o.holdsForModel(values, traced) {
		return true
	}
	o.choiceNarrowings(values, consider)
	if cheapest == math.MaxInt || (o.lost+cheapest)*2 > o.basis.root.count {
		return false
	}
	o.lost += cheapest
	narrow()
	return true
}

// narrowings offers the way to keep a value out of l, with the number of approvals that it would lose.
func (l *limit) narrowings(v affidavit.Value, consider func(cost int, change func())) {
	if len(l.choices) > 1 {
		consider(l.place.choices[v], func() { l.choices = slices.DeleteFunc(l.choices, v.Equal) })
	} else if l.choices == nil {
		number, _ := numberIn(v)
		below, cost := 0.0, 0
		for bound, count := range l.place.numbers {
			if bound < number {
				below = max(below, bound)
			} else if bound <= l.most {
				cost += count
			}
		}
		if below > 0 {
			consider(cost, func() { l.most = below })
		}
	}
}

// choiceNarrowings offers to limit a top-level value that has no limit yet, if people never approved it with this call's value.
func (o *order) choiceNarrowings(values map[string]affidavit.Value, consider func(cost int, change func())) {
	for _, field := range slices.Sorted(maps.Keys(values)) {
		p, at := o.basis.root.members[field], pointer.To("", field)
		if p == nil || p.manyValues || len(p.types) != 1 || len(p.choices) == 0 || p.count < leastSupport || namesLabel(at) ||
			p.choices[values[field]] > 0 || slices.ContainsFunc(o.limits, func(l *limit) bool { return l.at == at }) {
			continue
		}
		consider(0, func() { o.limits = append(o.limits, &limit{at: at, place: p, choices: sortedChoices(p)}) })
	}
}

// holdsForModel reports whether the gate would hold a call anyway, for text of the model's that o neither reads nor accepts.
// An enum may be excused, and the backtest then finds the order unsafe.
func (o *order) holdsForModel(values map[string]affidavit.Value, traced trace.Trace) bool {
	for at, value := range pointer.Leaves("", affidavit.Object(values)) {
		field, _ := pointer.Cut(at)
		leaf := traced.Leaf(at)
		if leaf.Origin == trace.Model && !leaf.Choice && !leaf.Default && !value.IsBlank() && !slices.Contains(o.accept, field) &&
			!slices.ContainsFunc(o.limits, func(l *limit) bool { return l.at == withAnyItem(at) }) {
			return true
		}
	}
	return false
}

// count adds an entry that the order would have approved.
func (o *order) count(l *exportfile.Line) {
	switch verdictOf(l) {
	case approved:
		o.approvals++
	case onlyObserved:
		o.observations++
	default:
	}
	spent := 1.0
	if o.amount != nil {
		value, _ := pointer.Get(affidavit.Object(valuesOf(l)), o.amount.at)
		spent, _ = numberIn(value)
	}
	if day := l.Entry.FiledAt.Time().UTC().Format(time.DateOnly); day != o.day {
		o.day, o.today = day, 0
	}
	o.today += spent
	o.busiest = max(o.busiest, o.today)
}

// conditions returns the parts of the order's condition. A value that may be absent is checked only if it is there.
func (o *order) conditions(h *history) (parts []string) {
	for _, l := range o.limits {
		parts = append(parts, guarded("value", l.at, &h.all.root, 0, l.test))
	}
	for _, at := range o.absent {
		parent := at[:strings.LastIndexByte(at, '/')]
		name, _ := pointer.Cut(at[len(parent):])
		parts = append(parts, guarded("value", parent, &h.all.root, 0, func(object string) string { return isAbsent(object, name) }))
	}
	for _, field := range slices.Sorted(maps.Keys(o.origins)) {
		var allowed []string
		for _, origin := range o.origins[field] {
			allowed = append(allowed, strconv.Quote(string(origin)))
		}
		test := isOneOf(member("origin", field), allowed)
		if p := h.all.root.members[field]; p != nil && p.count < h.all.root.count {
			test = "(" + isAbsent("value", field) + " || " + test + ")"
		}
		parts = append(parts, test)
	}
	return parts
}

func (l *limit) test(expression string) string {
	if l.choices != nil {
		var choices []string
		for _, choice := range l.choices {
			if text, isText := choice.Text(); isText {
				choices = append(choices, strconv.Quote(text))
			} else {
				choices = append(choices, choice.String())
			}
		}
		return isOneOf(expression, choices)
	}
	operator, floor := l.floor()
	return fmt.Sprintf("%[1]s %[2]s %.0[3]f && %[1]s <= %.0[4]f", l.asNumber(expression), operator, floor, l.most)
}

func (l *limit) asNumber(expression string) string {
	if l.place.soleType() != affidavit.TypeNumber {
		return "double(" + expression + ")"
	}
	return expression
}

// guarded applies a test to what a pointer leads to from an expression, looping over each list on the way.
func guarded(expression, at string, p *place, depth int, test func(string) string) string {
	if at == "" {
		return test(expression)
	}
	token, rest := pointer.Cut(at)
	if token == "*" && p.item != nil {
		item := "item" + strings.Repeat("_", depth)
		return fmt.Sprintf("%s.all(%s, %s)", expression, item, guarded(item, rest, p.item, depth+1, test))
	}
	child := cmp.Or(p.members[token], new(place))
	inner := guarded(member(expression, token), rest, child, depth, test)
	if child.count < p.count {
		return "(" + isAbsent(expression, token) + " || " + inner + ")"
	}
	return inner
}

var plainName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func isPlain(name string) bool {
	return plainName.MatchString(name) && !slices.Contains([]string{"in", "true", "false", "null"}, name)
}

func member(expression, name string) string {
	if isPlain(name) {
		return expression + "." + name
	}
	return expression + "[" + strconv.Quote(name) + "]"
}

func isAbsent(expression, name string) string {
	if isPlain(name) {
		return "!has(" + member(expression, name) + ")"
	}
	return "!(" + strconv.Quote(name) + " in " + expression + ")"
}

func isOneOf(expression string, literals []string) string {
	if len(literals) == 1 {
		return expression + " == " + literals[0]
	}
	return expression + " in [" + strings.Join(literals, ", ") + "]"
}

// namesLabel reports whether the value at a pointer identifies something, so that no range or list of choices suits it.
func namesLabel(at string) bool {
	return words.NamesID(at) || words.NameEndsIn(at, "number", "code", "zip", "year")
}
