package termcard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	// shortList is the length up to which a list is shown whole.
	shortList   = 6
	longestCell = 120
	// leastColumn is as far as a column of text is squeezed. One of numbers never is.
	leastColumn = 18
)

// A run is one row of a list that is shown, or several that are folded away.
type run []*node

func listNote(list *node, s api.Section) string {
	kept := slices.DeleteFunc(list.children(), func(row *node) bool { return row.Change == api.ChangeRemoved && list.Change != api.ChangeRemoved })
	return card.Counted(len(kept), "row") + map[api.Change]string{
		api.ChangeOverwrites: ", in place of old ones that are not known", api.ChangeRemoved: ", " + cmp.Or(s.LeftOut, "left out"), api.ChangeAdded: ", not there before",
	}[list.Change]
}

// list draws a list as a table if it can, and otherwise row by row.
func (d *drawing) list(list *node, s api.Section, width int) []string {
	runs := d.runs(list)
	lines := d.table(list, runs, s, width)
	if lines == nil {
		column := 0
		for _, row := range list.children() {
			column = max(column, len(nameOf(row)+margin))
		}
		for _, run := range runs {
			if len(run) > 1 {
				lines = append(lines, d.foldedRows(list, run))
			} else {
				lines = append(lines, d.row(run[0], s, column, width)...)
			}
		}
	}
	for _, source := range list.Shared {
		lines = append(lines, d.Wrap(tones[source.Tone].style, source.Words, width)...)
	}
	return append(d.notes(list, width), lines...)
}

// runs folds away the rows that need no reading, as a diff does, if there are others that do.
func (d *drawing) runs(list *node) (runs []run) {
	matters := func(row *node) bool {
		return list.Change == api.ChangeChanged && row.Change != api.ChangeSame || row.Concern.AtLeast(api.ConcernModel)
	}
	rows := list.children()
	whole := d.Unfolded || len(rows) <= shortList || list.Note != "" || !slices.ContainsFunc(rows, matters)
	for i, row := range rows {
		if whole || i == 0 || matters(row) || matters(rows[i-1]) {
			runs = append(runs, run{row})
		} else {
			runs[len(runs)-1] = append(runs[len(runs)-1], row)
		}
	}
	return runs
}

func (d *drawing) foldedRows(list *node, rows run) string {
	d.folded = true
	noun := "unflagged row"
	if list.Change == api.ChangeChanged {
		noun = "unchanged row"
	}
	return d.Paint(Faint, "▸ "+card.Counted(len(rows), noun))
}

type column struct {
	key, title   string
	width, least int
}

// table draws a list of flat objects, or returns nil if it is not one or would not fit.
func (d *drawing) table(list *node, runs []run, s api.Section, width int) (lines []string) {
	columns, cells := []*column{{title: "Row", width: len("Row")}}, map[*node]map[*column]string{}
	for _, run := range runs {
		if len(run) == 1 {
			if cells[run[0]] = d.cells(run[0], s, &columns); cells[run[0]] == nil {
				return nil
			}
		}
	}
	if !squeeze(columns, width) {
		return nil
	}
	heads := map[*column]string{}
	for i, c := range columns {
		if heads[c] = d.Paint(Faint, c.title); i > 0 && list.Concern.AtLeast(api.ConcernDefault) {
			heads[c] = margin + heads[c] // It stands over the values, not over their signs.
		}
	}
	lines = tableRow(columns, heads)
	indent := pad("", columns[0].width) + margin + margin
	for _, run := range runs {
		if len(run) > 1 {
			lines = append(lines, d.foldedRows(list, run))
			continue
		}
		lines = slices.Concat(lines, tableRow(columns, cells[run[0]]), hang(indent, d.belowRow(run[0], width-len(indent))))
	}
	if list.Change == api.ChangeChanged {
		lines = append(lines, d.Wrap(Faint, "A changed cell reads "+strings.ToLower(s.Old+" → "+s.New)+".", width)...)
	}
	return lines
}

// belowRow returns what the cells of a table's row have no room for: their records, and the sources that they do not share.
func (d *drawing) belowRow(row *node, width int) (lines []string) {
	for _, cell := range row.children() {
		lines = append(lines, d.notes(cell, width)...)
		for _, source := range cell.Sources {
			if cell.Change != api.ChangeSame {
				lines = append(lines, d.cited(tones[source.Tone].style, cell.Title+": "+source.Words, source.Quote, width)...)
			}
		}
	}
	return lines
}

// cells returns a row's cells by column, and makes room for them. It returns nil for a row that is not flat.
func (d *drawing) cells(row *node, s api.Section, columns *[]*column) map[*column]string {
	if row.Form != api.FormGroup {
		return nil
	}
	first := (*columns)[0]
	cells := map[*column]string{first: strings.TrimPrefix(nameOf(row), "Row ")}
	first.width = max(first.width, len(cells[first]))
	first.least = first.width
	for _, n := range row.children() {
		if n.Form != api.FormLeaf {
			return nil
		}
		old, text := d.versions(n, s)
		if old != "" {
			text = old + " → " + d.Paint(Strong, text)
		}
		if sign := signOf(n.Part); row.parent.Concern.AtLeast(api.ConcernDefault) {
			text = d.Paint(sign.style, sign.glyph) + " " + text
		}
		size := ansi.StringWidth(text)
		if size > longestCell || strings.Contains(text, "\n") {
			return nil
		}
		i := 1 + slices.IndexFunc((*columns)[1:], func(c *column) bool { return c.key == n.Key })
		if i == 0 {
			title := Line(n.Title)
			i, *columns = len(*columns), append(*columns, &column{key: n.Key, title: title, width: ansi.StringWidth(margin + title), least: leastColumn})
		}
		c := (*columns)[i]
		if cells[c], c.width = text, max(c.width, size); n.Value.Type() != affidavit.TypeString || !strings.Contains(card.Brief(n.Value), " ") {
			c.least = max(c.least, size)
		}
	}
	return cells
}

// squeeze narrows the columns that have most to spare until all fit, and reports whether they do.
func squeeze(columns []*column, width int) bool {
	excess := -width - len(margin)
	for _, c := range columns {
		excess += c.width + len(margin)
	}
	for ; excess > 0; excess-- {
		c := slices.MaxFunc(columns, func(a, b *column) int { return (a.width - a.least) - (b.width - b.least) })
		if c.width <= c.least {
			return false
		}
		c.width--
	}
	return true
}

func tableRow(columns []*column, cells map[*column]string) (lines []string) {
	start := 0
	for _, c := range columns {
		pieces := []string{cells[c]}
		if ansi.StringWidth(cells[c]) > c.width {
			pieces = wrap(cells[c], c.width-len(margin))
		}
		for i, piece := range pieces {
			if i == len(lines) {
				lines = append(lines, "")
			}
			if i > 0 {
				piece = margin + piece // No text may stand where a sign would.
			}
			lines[i] = pad(lines[i], start) + piece
		}
		start += c.width + len(margin)
	}
	return lines
}
