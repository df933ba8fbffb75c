package slack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docket/docket/pkg/api"
)

// These start the lines of a row. A value cannot start a line, so it cannot imitate them.
const (
	valueMark = "• "
	noteMark  = "    ↳ "
	alarmMark = "⚠ "
)

// drawValues draws a view's remarks, values and origins. It leaves out the sections that quote
// whole messages, and the stored values that the write does not touch. Those stay on the page.
func drawValues(s *sheet, v *api.View) {
	for _, remark := range v.Remarks {
		if remark.Alarm {
			s.add(alarmMark + remark.Text)
		} else {
			s.add("Note: " + remark.Text)
		}
	}
	for _, part := range v.Sections {
		if len(part.Rows) == 0 || part.Tree != nil && part.Folded {
			continue
		}
		s.begin(part.Title)
		rows := map[int]row{}
		row{Part: cmp.Or(part.Tree, v.Call)}.each(func(r row) { rows[r.ID] = r })
		for _, id := range part.Rows {
			rows[id].each(func(r row) {
				if lines := r.lines(part); lines != nil {
					s.add(lines...)
				}
			})
		}
	}
}

// A row is a part of a view, with the titles that lead down to it.
type row struct {
	*api.Part
	path []string
}

// each visits r and then everything inside it.
func (r row) each(visit func(row)) {
	visit(r)
	for _, child := range r.Parts {
		row{child, append(slices.Clip(r.path), child.Title)}.each(visit)
	}
}

// lines returns nil for a group or a list that has nothing to say apart from its members.
func (r row) lines(in api.Section) []string {
	name, notes := valueMark+strings.Join(r.path, " › "), r.notes()
	switch {
	case len(r.Parts) == 0:
		return append([]string{name + ": " + r.versions(in)}, notes...)
	case notes != nil:
		return append([]string{name}, notes...)
	default:
		return nil
	}
}

// versions keeps a text in the quotes and escapes of JSON, so that its end is never in doubt.
func (r row) versions(in api.Section) string {
	now := r.Value.String()
	if r.Currency != "" {
		now += " " + r.Currency
	}
	if r.Clears {
		now = "cleared"
	}
	switch {
	case r.Sensitive:
		return "sensitive, so not shown"
	case r.Change == api.ChangeRemoved:
		return r.Value.String() + " → " + cmp.Or(in.LeftOut, "left out")
	case r.Change == api.ChangeAdded:
		return "not there → " + now
	case r.Change == api.ChangeOverwrites:
		return "old value not known → " + now
	case r.Change == api.ChangeChanged:
		return r.Old.String() + " → " + now
	default:
		return now
	}
}

func (r row) notes() (lines []string) {
	note := func(text string) {
		if text != "" {
			lines = append(lines, noteMark+text)
		}
	}
	for _, doubt := range r.Doubts {
		note(alarmMark + cited(doubt.Words, doubt.Quote))
		for _, side := range doubt.Sides {
			text := side.Label + ": "
			for _, piece := range side.Pieces {
				text += piece.Text
			}
			note(text)
		}
	}
	note(r.Note)
	if r.Record != nil {
		note(r.Record.Summary)
	}
	for _, source := range slices.Concat(r.Shared, r.Sources) {
		note(cited(source.Words, source.Quote))
		note(source.Aside)
	}
	return lines
}

// cited quotes only the mention. The words around it are often the person's whole message.
func cited(words string, q *api.Quote) string {
	if q == nil {
		return words
	}
	words = strings.Join(append([]string{words}, q.Path...), " › ")
	if q.Mention != "" {
		words += ": “" + q.Mention + "”"
	}
	return words
}
