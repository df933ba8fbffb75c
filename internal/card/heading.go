package card

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/trace"
)

// The limits of a heading. The lengths are in bytes.
const (
	mostNamed     = 3
	valueLength   = 36
	summaryLength = 140
)

// ToolInWords turns "mcp.files.write_file" into "Write file (files)".
func ToolInWords(name string) string {
	path := strings.Split(strings.TrimPrefix(name, "mcp."), ".")
	if last := len(path) - 1; last > 0 {
		return InWords(path[last]) + " (" + strings.Join(path[:last], ".") + ")"
	}
	return InWords(path[0])
}

func (c *reading) action() []string {
	if id := c.Card.Affidavit.EntityID; id != nil {
		return []string{ToolInWords(c.ToolName), Shortened(*id, valueLength)}
	}
	return []string{ToolInWords(c.ToolName)}
}

// phrases returns the tool's own summary, or else the weightiest values. Clearings are always named.
func (c *reading) phrases() [][]string {
	var cleared []string
	var amounts, others, clearing [][]string
	for _, row := range c.root.rows() {
		switch {
		case !row.Concern.AtLeast(api.ConcernTraced) || row.Sensitive || row.Pointer == trace.EntityID || row.parent == c.root && c.Spec(row.Key).NamesEntity:
		case row.Clears:
			cleared = append(cleared, row.name())
		case IsEmpty(row.value):
		case row.isMoney() || row.value.Type() == affidavit.TypeNumber && namesAnAmount(row.Key):
			amounts = append(amounts, row.phrase())
		default:
			others = append(others, row.phrase())
		}
	}
	if len(cleared) > 0 {
		clearing = [][]string{{"clears", Listed(cleared, mostNamed)}}
	}
	if c.Summary != "" {
		return append([][]string{{Shortened(c.Summary, summaryLength)}}, clearing...)
	}
	written := append(amounts, others...)
	if more := len(written) - mostNamed; more > 0 {
		written = append(written[:mostNamed], []string{fmt.Sprintf("and %d more", more)})
	}
	return slices.Insert(written, min(len(amounts), 1), clearing...)
}

// name calls a member of a group by both titles, so that "from account" and "to account" are told apart.
func (p *part) name() string {
	name := p.midSentence()
	if p.parent.parent != nil {
		name = p.parent.midSentence() + " " + name
	}
	return Shortened(name, valueLength)
}

// midSentence leaves an exact key as it is.
func (p *part) midSentence() string {
	if p.Title == p.Key {
		return p.Key
	}
	return MidSentence(p.Title)
}

func (p *part) phrase() []string {
	if p.Form == api.FormList {
		return p.listPhrase()
	}
	whole := Brief(p.value)
	text := Shortened(whole, valueLength)
	switch {
	case p.value.Type() == affidavit.TypeNumber || p.isMoney():
		text = whole // Part of a number is another number.
	case p.Change == api.ChangeChanged && text != whole:
		return []string{"edits", p.name()}
	case p.value.Type() == affidavit.TypeString && strings.ContainsAny(text, " \t"):
		text = "“" + text + "”"
	}
	if p.Change == api.ChangeChanged {
		return []string{p.name(), "to", text}
	}
	return []string{p.name(), text}
}

func (p *part) listPhrase() []string {
	var items []string
	for _, item := range p.children {
		if item.Change != api.ChangeSame {
			items = append(items, Brief(item.value))
		}
	}
	switch joined := strings.Join(items, ", "); {
	case items == nil:
		return []string{"reorders", p.name()}
	case p.Change == api.ChangeChanged:
		return []string{"changes " + Counted(len(items), "row") + " of", p.name()}
	case len(joined) <= 2*valueLength && !slices.ContainsFunc(p.children, func(item *part) bool { return item.Form != api.FormLeaf }):
		return []string{p.name(), joined}
	default:
		return []string{p.name(), fmt.Sprintf("(%d)", len(items))}
	}
}

// Brief returns a value as a person would write it.
func Brief(v affidavit.Value) string {
	if text, ok := v.Text(); ok {
		return text
	}
	if money, ok := Money(v); ok {
		return money
	}
	switch text := v.String(); {
	case text == "true":
		return "Yes"
	case text == "false":
		return "No"
	case v.Type() == affidavit.TypeNumber && strings.ContainsAny(text, "eE"):
		return string(v.Canonical()) // 1e6 is too easily taken for a small number.
	default:
		return text
	}
}
