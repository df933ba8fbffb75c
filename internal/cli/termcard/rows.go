package termcard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/api"
)

const (
	// leastBeside is the room that a value needs beside its name. With less it goes below.
	leastBeside = 44
	widestName  = 22
	margin      = "  "
)

// A node is a part of a view, which knows the part that holds it.
type node struct {
	*api.Part
	parent *node
}

func (n *node) children() (nodes []*node) {
	for _, p := range n.Parts {
		nodes = append(nodes, &node{p, n})
	}
	return nodes
}

// descend returns the nodes inside n at which into is first false.
func (n *node) descend(into func(*node) bool) (found []*node) {
	if !into(n) {
		return []*node{n}
	}
	for _, child := range n.children() {
		found = append(found, child.descend(into)...)
	}
	return found
}

// rowsOf returns the parts of a tree that have some ids, in that order.
func rowsOf(tree *api.Part, ids []int) (rows []*node) {
	byID := map[int]*node{}
	if tree != nil {
		(&node{Part: tree}).descend(func(n *node) bool { byID[n.ID] = n; return true })
	}
	for _, id := range ids {
		rows = append(rows, byID[id])
	}
	return rows
}

// path returns the titles from below top down to n. A nil top is the whole call.
func (n *node) path(top *node) []string {
	if n.parent == nil || top != nil && n.Part == top.Part {
		return nil
	}
	return append(n.parent.path(top), n.Title)
}

func (n *node) inList() bool {
	return n.parent != nil && (n.parent.Form == api.FormList || n.parent.inList())
}

// A sign stands in the margin, where no value can, and repeats what the words beside it say.
type sign struct {
	glyph string
	style Style
}

var (
	quiet = sign{"·", Faint}
	alarm = sign{"!", Bad}
	tones = map[string]sign{"person": {"●", Good}, "system": {"◆", Machine}, "reviewer": {"✎", Machine}, "model": {"○", Doubt}, "untrusted": {"▲", Bad}, "quiet": quiet}
	signs = map[api.Concern]sign{
		api.ConcernDoubt: alarm, api.ConcernMissing: alarm, api.ConcernUntrusted: tones["untrusted"], api.ConcernClears: {"×", Doubt}, api.ConcernModel: tones["model"],
	}
)

func signOf(p *api.Part) sign {
	if p.Concern == api.ConcernTraced && len(p.Sources) == 1 {
		return tones[p.Sources[0].Tone]
	}
	return cmp.Or(signs[p.Concern], quiet)
}

// rows draws parts that are inside top. Neighbours of one group stand under its name.
func (d *drawing) rows(rows []*node, top *node, s api.Section, width int) (lines []string) {
	column := 0
	for _, n := range rows {
		if size := ansi.StringWidth(nameOf(n)); size <= widestName && n.Form == api.FormLeaf {
			column = max(column, size+len(margin))
		}
	}
	for i, n := range rows {
		path := n.parent.path(top)
		if len(path) == 0 {
			lines = append(lines, d.row(n, s, column, width)...)
			continue
		}
		if i == 0 || rows[i-1].parent.Part != n.parent.Part {
			lines = append(lines, hang(margin, d.Wrap("", strings.Join(path, " › ")+" ›", width-len(margin)))...)
		}
		lines = append(lines, hang(margin, d.row(n, s, column, width-len(margin)))...)
	}
	return lines
}

func nameOf(n *node) string {
	switch changing := n.parent.Form == api.FormList && n.parent.Change == api.ChangeChanged; {
	case changing && n.Change == api.ChangeAdded:
		return Line(n.Title + ", added")
	case changing && n.Change == api.ChangeRemoved:
		return "Removed"
	default:
		return Line(n.Title)
	}
}

// row draws a name, its value and where that came from. Short names are padded to column.
func (d *drawing) row(n *node, s api.Section, column, width int) []string {
	sign, name := signOf(n.Part), nameOf(n)
	head := d.Paint(sign.style, sign.glyph) + " "
	width -= len(margin)
	var body []string
	switch {
	case n.Form == api.FormList:
		name, body = name+d.Paint(Faint, " · "+listNote(n, s)), d.list(n, s, width-len(margin))
	case n.Form == api.FormGroup:
		return hang(head, append(wrap(name, width), d.rows(n.descend(func(n *node) bool { return n.Form == api.FormGroup }), n, s, width)...))
	case ansi.StringWidth(name) < column && width-column >= leastBeside:
		return hang(head+pad(name, column), d.leaf(n, s, width-column))
	default:
		body = d.leaf(n, s, width-len(margin))
		if _, now := d.versions(n, s); body[0] == now && ansi.StringWidth(name+margin+now) <= width {
			name, body = name+margin+now, body[1:]
		}
	}
	return hang(head, append(wrap(name, width), hang(margin, body)...))
}

func (d *drawing) leaf(n *node, s api.Section, width int) (lines []string) {
	if old, now := d.versions(n, s); old != "" {
		lines = d.sideBySide([]string{s.Old, s.New}, []string{old, now}, width)
	} else {
		lines = d.block(now, width)
	}
	if lines = append(lines, d.notes(n, width)...); n.Concern == api.ConcernUnchanged && n.inList() {
		return append(lines, d.Paint(Faint, "Unchanged"))
	}
	for _, doubt := range n.Doubts {
		var labels, texts []string
		for _, side := range doubt.Sides {
			text, marks := marksOf(side.Pieces)
			labels, texts = append(labels, side.Label), append(texts, d.text(text, marks, valueKept))
		}
		lines = slices.Concat(lines, d.cited(Bad, doubt.Words, doubt.Quote, width), d.sideBySide(labels, texts, width))
	}
	for _, source := range n.Sources {
		if lines = append(lines, d.cited(tones[source.Tone].style, source.Words, source.Quote, width)...); source.Aside != "" {
			lines = append(lines, d.Wrap(Faint, source.Aside, width)...)
		}
	}
	if n.Change == api.ChangeOverwrites && !n.Clears && !n.inList() {
		lines = append(lines, d.Wrap(Faint, "The old value is not known.", width)...)
	}
	return lines
}

// notes returns what a value alone would not show: a change of its type, and the record behind it.
func (d *drawing) notes(n *node, width int) (lines []string) {
	if n.Note != "" {
		lines = d.Wrap(Doubt, n.Note, width)
	}
	if r := n.Record; r != nil && d.Unfolded {
		whole := r.Values.String()
		if !r.Parent.IsNull() {
			whole += " in " + r.Parent.String()
		}
		return slices.Concat(lines, d.Wrap(Machine, r.Summary, width), d.Wrap(Faint, r.Note+" "+whole, width))
	} else if r != nil {
		lines, d.folded = append(lines, d.Wrap(Machine, r.Summary, width)...), true
	}
	return lines
}

// cited returns some words, followed by a path in a result and the words around a mention.
func (d *drawing) cited(style Style, words string, q *api.Quote, width int) []string {
	if q != nil && q.Path != nil {
		words += " › " + card.Shortened(strings.Join(q.Path, " › "), requestKept)
	}
	if q == nil || q.Mention == "" {
		return d.Wrap(style, words, width)
	}
	quote := "“" + d.text(q.Before+q.Mention+q.After, []mark{{len(q.Before), len(q.Before) + len(q.Mention), mention}}, valueKept) + "”"
	lines := d.Wrap(style, words+":", width)
	if len(lines) == 1 && ansi.StringWidth(lines[0]+" "+quote) <= width {
		return []string{lines[0] + " " + quote}
	}
	return append(lines, d.block(quote, width)...)
}
