package termcard

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const rail = "│ "

// A drawing is one card on its way to a screen.
type drawing struct {
	*Screen
	card *api.CardFrame
	now  time.Time
	// width is the room inside the rail.
	width int
	// folded is set once anything has been left out.
	folded bool
}

func (s *Screen) drawing(frame *api.CardFrame, now time.Time) *drawing {
	return &drawing{Screen: s, card: frame, now: now, width: s.Width - ansi.StringWidth(rail)}
}

// Card draws a whole card: what is written, what needs checking, and then the rest. Times are in the zone of now.
func (s *Screen) Card(frame *api.CardFrame, now time.Time) {
	d := s.drawing(frame, now)
	sections := [][]string{d.remarks()}
	for _, section := range frame.View.Sections {
		sections = append(sections, d.section(section))
	}
	if sections = append(sections, d.facts()); d.folded {
		sections = append(sections, d.Wrap(Faint, "Add --all to docket show to unfold the rest.", d.width))
	}
	d.frame(sections)
}

// Section draws one section by itself, such as a reviewer's edits.
func (s *Screen) Section(section api.Section) {
	fmt.Fprintln(s, strings.Join(s.drawing(nil, time.Time{}).section(section), "\n"))
}

func (d *drawing) remarks() (lines []string) {
	for _, remark := range d.card.View.Remarks {
		sign, text := sign{"*", Doubt}, remark.Text
		if remark.Alarm {
			sign = alarm
		}
		if remark.At != nil {
			text += " That was on " + d.moment(remark.At.Time()) + "."
		}
		if remark.EntryID != "" {
			text += " See " + remark.EntryID + "."
		}
		lines = append(lines, hang(d.Paint(sign.style, sign.glyph)+" ", d.Wrap("", text, d.width-len(margin)))...)
	}
	return lines
}

func (d *drawing) section(s api.Section) (lines []string) {
	tree := s.Tree
	if tree == nil && s.Rows != nil {
		tree = d.card.View.Call
	}
	rows, title := rowsOf(tree, s.Rows), s.Title
	if s.Folded && !d.Unfolded {
		const mostNamed = 4
		var names []string
		for _, row := range rows {
			names = append(names, card.MidSentence(row.Title))
		}
		if d.folded = true; names != nil {
			title += ": " + card.Listed(names, mostNamed)
		}
		return hang(d.Paint(Faint, "▸ "), d.Wrap(Faint, title, d.width-len(margin)))
	}
	if tree == nil {
		lines = d.Wrap(Faint, title, d.width)
		for _, text := range s.Texts {
			lines = append(lines, hang(margin, d.block("“"+strings.TrimSpace(d.text(text, nil, requestKept))+"”", d.width-len(margin)))...)
		}
		return lines
	}
	if s.Kind == "check" {
		title += ": " + flagsOf(d.card.View)
	}
	if len(rows) == 0 {
		return append(d.Wrap(Strong, title, d.width), margin+"No value is different.")
	}
	return append(d.Wrap(Strong, title, d.width), d.rows(rows, nil, s, d.width)...)
}

func flagsOf(v *api.View) string {
	var words []string
	for _, flag := range v.Flags {
		words = append(words, flag.Words)
	}
	return strings.Join(words, ", ")
}

// facts say who filed an entry and who decides it, and tell what has happened since.
func (d *drawing) facts() (lines []string) {
	const labelWidth = len("Escalates  ")
	c := d.card
	add := func(label, text string) {
		lines = append(lines, hang(d.Paint(Faint, pad(label, labelWidth)), d.Wrap("", text, d.width-labelWidth))...)
	}
	add("Filed", c.ToolName+", by "+c.FiledBy+", "+d.moment(c.Card.Affidavit.CreatedAt.Time()))
	if add("Review", c.View.Review); c.Card.RequiresConfirmation {
		for _, planned := range c.Escalations {
			if !slices.Contains(c.History[len(c.History)-1].After, planned.To) {
				add("Escalates", remaining(planned.At.Time(), d.now)+", to "+card.Reviewers(planned.To))
			}
		}
		add("Expires", d.moment(c.Card.RequiredBy.Time()))
	}
	label := "Since"
	for _, event := range c.View.Story[min(1, len(c.View.Story)):] {
		text := event.Text + card.Because(event.Reason)
		if event.At != nil {
			text = d.moment(event.At.Time()) + "  " + text
		}
		if event.Kind != api.ActivityExpiring {
			add(label, text)
			label = ""
		}
	}
	if successor := c.Lineage.SupersededBy; successor != nil {
		add("Successor", *successor)
	}
	return lines
}

// frame starts every line inside a card with the rail, however long, so that no text can pass for the edge of one.
func (d *drawing) frame(sections [][]string) {
	status, style := d.standing()
	lines := d.Wrap(Strong, d.card.View.Heading(), d.width-1)
	out := []string{"╭─ " + lines[0]}
	lines = append(hang(" ", lines[1:]), hang(" ", d.Wrap(style, status, d.width-1))...)
	for _, section := range sections {
		if len(section) > 0 {
			lines = append(append(lines, ""), section...)
		}
	}
	for _, line := range lines {
		for piece := range strings.SplitSeq(ansi.Hardwrap(line, d.width, true), "\n") {
			out = append(out, strings.TrimRight(rail+piece, " "))
		}
	}
	fmt.Fprintf(d, "%s\n╰─ %s\n", strings.Join(out, "\n"), d.Paint(Faint, Line(d.card.DocketID)))
}

// standing says where the entry stands.
func (d *drawing) standing() (string, Style) {
	switch c := d.card; {
	case c.Card.RequiresConfirmation:
		return card.Status(c.CardDetail) + ", expires " + remaining(c.Card.RequiredBy.Time(), d.now), Faint
	case card.OutcomeUnknown(c.CardDetail):
		return card.Status(c.CardDetail), Doubt
	case c.Execution != nil && *c.Execution != docket.Failed:
		return card.Status(c.CardDetail), Good
	default:
		return card.Status(c.CardDetail), Bad
	}
}

func remaining(deadline, now time.Time) string {
	switch left := deadline.Sub(now); {
	case left <= 0:
		return "now"
	case left < 2*time.Minute:
		return fmt.Sprintf("in %.0f s", left.Seconds())
	case left < 2*time.Hour:
		return fmt.Sprintf("in %.0f min", left.Minutes())
	case left < 48*time.Hour:
		return fmt.Sprintf("in %.0f h", left.Hours())
	default:
		return fmt.Sprintf("in %.0f days", left.Hours()/24)
	}
}

func (d *drawing) moment(at time.Time) string {
	return at.In(d.now.Location()).Format("2006-01-02 15:04 MST")
}
