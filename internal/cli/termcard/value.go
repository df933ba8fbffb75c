package termcard

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

var (
	empties = map[string]string{"null": "no value", `""`: "empty text", "[]": "empty list", "{}": "nothing"}
	// unclear is text that would pass for a number, a boolean or the card's own words, or whose ends cannot be seen.
	unclear    = regexp.MustCompile(`^([-+]?[\d.]+|Yes|No|true|false|null|[\s\p{Z}("┆].*|.*[\s\p{Z}]|.*→.*)$`)
	markStyles = map[string]Style{"removed": struck, "added": put, "planted": struck, "guessed": guessed}
)

func (d *drawing) absent(words string) string { return d.Paint(Faint, "("+words+")") }

func marksOf(pieces []api.Piece) (text string, marks []mark) {
	var whole strings.Builder
	for _, piece := range pieces {
		if whole.WriteString(piece.Text); piece.Mark != "" {
			marks = append(marks, mark{whole.Len() - len(piece.Text), whole.Len(), markStyles[piece.Mark]})
		}
	}
	return whole.String(), marks
}

// bare returns one value, with nothing rounded. Of a long text it shows kept bytes, and whatever is marked.
func (d *drawing) bare(v affidavit.Value, pieces []api.Piece, kept int) string {
	text, isText := v.Text()
	_, marks := marksOf(pieces)
	switch {
	case card.IsEmpty(v):
		return d.absent(empties[v.String()])
	case !isText:
		return Line(card.Brief(v))
	case unclear.MatchString(text):
		return `"` + d.text(text, marks, kept) + `"`
	default:
		return d.text(text, marks, kept)
	}
}

// versions returns a leaf's value, and its old one if the two are to be shown side by side.
func (d *drawing) versions(n *node, s api.Section) (old, now string) {
	// whole is the largest part that is added or removed along with n. A list or a row says so once, for all its cells.
	whole, labelled := n, n.parent.Form == api.FormList
	for whole.parent != nil && whole.parent.Change == n.Change {
		whole = whole.parent
		labelled = labelled || whole.parent != nil && whole.parent.Form == api.FormList
	}
	switch {
	case n.Sensitive:
		return "", d.absent("sensitive, so not shown")
	case n.Change == api.ChangeRemoved && !labelled && whole.parent.parent == nil:
		return d.bare(n.Value, nil, valueKept), d.absent(cmp.Or(s.LeftOut, "left out"))
	case n.Change == api.ChangeRemoved && !labelled:
		return d.bare(n.Value, nil, valueKept), d.absent("left out")
	case n.Change == api.ChangeAdded && !labelled:
		return d.absent("not there"), d.bare(n.Value, n.Marked, valueKept)
	case n.Change == api.ChangeOverwrites && n.Clears:
		return d.absent("not known"), d.absent("cleared")
	case n.Change == api.ChangeChanged && n.Clears:
		return d.bare(n.Old, nil, valueKept), d.absent("cleared")
	case n.Change == api.ChangeChanged && n.OldMarked != nil:
		return d.bare(n.Old, n.OldMarked, 0), d.bare(n.Value, n.Marked, 0)
	case n.Change == api.ChangeChanged:
		return d.bare(n.Old, nil, valueKept), d.bare(n.Value, n.Marked, valueKept)
	default:
		return "", d.bare(n.Value, n.Marked, valueKept)
	}
}

func (d *drawing) sideBySide(labels, texts []string, width int) (lines []string) {
	column := 0
	for _, label := range labels {
		column = max(column, ansi.StringWidth(label+margin))
	}
	for i, label := range labels {
		lines = append(lines, hang(d.Paint(Faint, pad(label, column)), d.block(texts[i], width-column))...)
	}
	return lines
}
