package card

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

func worse(a, b api.Concern) api.Concern {
	if a.AtLeast(b) {
		return a
	}
	return b
}

// weigh gives a part and all that is inside it their sources, doubts and concerns.
func (c *reading) weigh(p *part, field *affidavit.Field) {
	name, _ := pointer.Cut(p.Pointer)
	spec := c.Spec(name)
	p.Sensitive, p.Concern = c.hides(p.Pointer), api.ConcernUnchanged
	p.Locked = field == nil || p.Pointer == "" || p.Sensitive || spec.Fixed || spec.NamesEntity
	switch {
	case p.Change == api.ChangeRemoved:
		p.Concern = api.ConcernClears
	case field != nil && field.Source() == affidavit.Empty && field.IsMandatory:
		p.Concern, p.Doubts = api.ConcernMissing, []api.Warning{{Kind: "missing", Words: "Required, and nobody gave it"}}
	case p.Form == api.FormLeaf:
		c.weighLeaf(p, field)
	case p.Note != "":
		p.Concern = api.ConcernTraced // Every row is as it was, but the list is not.
	}
	for _, child := range p.children {
		c.weigh(child, field)
		p.Concern = worse(p.Concern, child.Concern)
	}
	if p.Form == api.FormList {
		shareSources(p)
	}
}

func (c *reading) weighLeaf(p *part, field *affidavit.Field) {
	sources := c.sourcesOf(p, field)
	for _, s := range sources {
		for _, doubt := range s.Doubts {
			p.Doubts = append(p.Doubts, c.explain(doubt, s, p))
		}
		if s.Record != nil {
			p.Record = known(s.Record, p.value)
		}
	}
	if p.Change != api.ChangeSame && isDeceptive(p.Pointer, p.value) {
		p.Doubts = append(p.Doubts, api.Warning{Kind: "characters", Words: "It holds characters that are not what they seem"})
	}
	if p.Sensitive && slices.ContainsFunc(c.warnings, func(w docket.Warning) bool {
		return slices.ContainsFunc(w.Pointers, func(at string) bool { return pointer.Within(p.Pointer, at) })
	}) {
		p.Doubts = append(p.Doubts, api.Warning{Kind: "hidden", Words: "You cannot check this: it repeats a sensitive value, and so is hidden. Reject it unless you expected that."})
	}
	switch {
	case p.Doubts != nil:
		p.Concern = api.ConcernDoubt
	case p.Change == api.ChangeSame:
	case p.Clears:
		p.Concern = api.ConcernClears
	}
	for _, s := range sources {
		if p.Sources = append(p.Sources, c.describe(s, p)); p.Change != api.ChangeSame {
			p.Concern = worse(p.Concern, c.concernFrom(s, p))
		}
	}
	if markOrigins(p, sources); p.isMoney() || namesAnAmount(p.Key) {
		p.Currency, p.CurrencyAt = CurrencyOf(p.Pointer, c.root.value, c.Shape)
	}
}

// isDeceptive reports whether any text of a value, or any key on the way to it, has characters that are not what they seem.
func isDeceptive(at string, value affidavit.Value) bool {
	for path, leaf := range pointer.Leaves(at, value) {
		texts := slices.Collect(jsontext.Pointer(path).Tokens())
		if text, isText := leaf.Text(); isText {
			texts = append(texts, text)
		}
		if slices.ContainsFunc(texts, func(text string) bool { return len(plaintext.Deceptions(text)) > 0 }) {
			return true
		}
	}
	return false
}

// concernFrom weighs one origin of a value, apart from its doubts.
func (c *reading) concernFrom(s source, p *part) api.Concern {
	switch {
	case s.Origin == trace.Untrusted:
		return api.ConcernUntrusted
	case s.Origin != trace.Model:
		return api.ConcernTraced
	case p.Change == api.ChangeWritten && (s.Default || IsEmpty(p.value)): // Not in an update, where a default overwrites a stored value.
		return api.ConcernDefault
	case s.confidence != nil && *s.confidence == 0:
		return api.ConcernModel
	case !c.heard || p.Sensitive:
		return api.ConcernUntraced
	case s.Choice || p.shape.IsChoice() || p.value.Type() == affidavit.TypeBoolean:
		return api.ConcernChoice
	default:
		return api.ConcernModel
	}
}

var tallies = []api.Flag{
	{Concern: api.ConcernDoubt}, {Concern: api.ConcernMissing, Words: "missing"}, {Concern: api.ConcernUntrusted, Words: "untrusted"},
	{Concern: api.ConcernClears, Words: "cleared"}, {Concern: api.ConcernModel, Words: "from the model"},
}

// alarms are the remarks that keep a card out of a batch, each with its flag and the reason.
var alarms = map[string][2]string{
	"repeats": {"a repeat", "The same call may already have run"},
	"revises": {"rejected before", "It revises a call that was rejected"},
	"concern": {"a concern", "The agent’s host raised a concern"},
}

// flag counts what needs checking, and says whether the card must be read by itself.
func (c *reading) flag(v *api.View) {
	counts := map[api.Concern]int{}
	for _, p := range c.root.descend(nil, func(p *part) bool { return p.Form != api.FormLeaf && p.Change != api.ChangeRemoved }) {
		counts[p.Concern]++
	}
	for _, flag := range tallies {
		if flag.Count = counts[flag.Concern]; flag.Count > 0 {
			if flag.Words = fmt.Sprintf("%d %s", flag.Count, flag.Words); flag.Concern == api.ConcernDoubt {
				flag.Words = Counted(flag.Count, "doubt")
			}
			v.Flags = append(v.Flags, flag)
		}
	}
	worst := v.Concern
	for _, leaf := range c.Trace { // Unlike v.Concern, the trace also covers values that are written again unchanged.
		if leaf.Origin == trace.Untrusted {
			worst = worse(worst, api.ConcernUntrusted)
		}
	}
	v.Alarm = map[api.Concern]string{api.ConcernDoubt: "It has a doubt", api.ConcernMissing: "It lacks a required value", api.ConcernUntrusted: "It has an untrusted value"}[worst]
	for _, remark := range v.Remarks {
		if alarm, found := alarms[remark.Kind]; found && remark.Alarm {
			v.Flags = append(v.Flags, api.Flag{Concern: api.ConcernDoubt, Words: alarm[0], Count: 1})
			v.Alarm, v.Concern = cmp.Or(v.Alarm, alarm[1]), api.ConcernDoubt
		}
	}
}
