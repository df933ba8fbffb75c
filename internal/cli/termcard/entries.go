package termcard

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/api"
)

// Entries draws a list. Each entry says what it writes, what needs checking and where it stands.
func (s *Screen) Entries(frames []*api.CardFrame, now time.Time) error {
	table := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	if s.Piped {
		fmt.Fprintln(table, "ID\tSTATUS\tFILED\tCHECK\tWRITE")
	}
	for i, frame := range frames {
		d := s.drawing(frame, now)
		status, _ := d.standing()
		check, _ := d.check()
		if s.Piped {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", Line(frame.DocketID), Line(status),
				d.moment(frame.Card.Affidavit.CreatedAt.Time()), cmp.Or(check, "-"), Line(d.card.View.Heading()))
			continue
		}
		if i > 0 {
			fmt.Fprintln(s)
		}
		fmt.Fprintln(s, strings.Join(d.entry(), "\n"))
	}
	return table.Flush()
}

// entry is a row for a person. It wraps, so that no width cuts off an amount.
func (d *drawing) entry() []string {
	check, sign := d.check()
	status, style := d.standing()
	if !card.Waits(d.card.CardDetail) {
		status += " · filed " + d.moment(d.card.Card.Affidavit.CreatedAt.Time())
	}
	about := d.Paint(style, Line(status))
	if check != "" {
		about = d.Paint(sign.style, "Check: "+check) + " · " + about
	}
	lines := append(d.Wrap(Strong, d.card.View.Heading(), d.width), wrap(about+"  "+d.Paint(Faint, Line(d.card.DocketID)), d.width)...)
	return hang(d.Paint(sign.style, sign.glyph)+" ", lines)
}

// check says in a few words what needs checking, if anything does.
func (d *drawing) check() (string, sign) {
	view := d.card.View
	words := flagsOf(view)
	if view.Concern == api.ConcernUntraced {
		words = "no words to check against"
	}
	return words, signOf(&api.Part{Concern: view.Concern})
}

// Summary returns an entry's entity and values, amendments applied, on one line.
func Summary(r *api.Record) string {
	sworn := r.Entry.Accepted()
	var parts []string
	if sworn.EntityID != nil {
		parts = append(parts, *sworn.EntityID+":")
	}
	for _, field := range sworn.Fields {
		parts = append(parts, field.Name+"="+field.Value.String())
	}
	return Line(strings.Join(parts, " "))
}
