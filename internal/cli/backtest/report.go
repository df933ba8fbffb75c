package backtest

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

// A Report is what other policies would have done. Its lists wait in temporary files until it is closed.
type Report struct {
	counts
	// nowUnseen are the entries that a person rejected or amended, and that a Standing Order would approve as they were filed.
	nowUnseen, changes spool
	// moves counts the changes by tool and by what changed.
	moves map[string]int
}

type counts struct {
	Entries  int `json:"entries"`
	Approved int `json:"approved"`
	Denied   int `json:"denied"`
	// SameReviewer and SomeoneElse would go to a person. The second includes what no person saw before.
	SameReviewer int `json:"sameReviewer"`
	SomeoneElse  int `json:"someoneElse"`
	Refused      int `json:"refused"`
	Unneeded     int `json:"unneeded"`
	Unknown      int `json:"unknown"`
	// Untraced counts the entries of an export by an earlier release. Every value of theirs counts as the model's.
	Untraced int `json:"untraced"`
}

// A Change is an entry that would have gone another way.
type Change struct {
	EntryID string            `json:"entryId"`
	FiledAt affidavit.Instant `json:"filedAt"`
	Tool    string            `json:"tool"`
	// Values are as they were filed.
	Values       map[string]affidavit.Value `json:"values"`
	ReviewStatus api.ReviewStatus           `json:"reviewStatus"`
	Decision     *api.Decision              `json:"decision,omitzero"`
	Was          Outcome                    `json:"was"`
	Now          Outcome                    `json:"now"`
}

// Add counts one entry's result.
func (r *Report) Add(result Result) error {
	l, was, now := result.Line, past(result.Line), result.Outcome
	same := was.Kind == now.Kind && (was.Reviewers == now.Reviewers || l.Observed != nil)
	counter := map[Kind]*int{Approved: &r.Approved, Denied: &r.Denied, Reviewed: &r.SomeoneElse, Refused: &r.Refused, Unneeded: &r.Unneeded, Unknown: &r.Unknown}[now.Kind]
	if same && now.Kind == Reviewed {
		counter = &r.SameReviewer
	}
	*counter++
	if r.Entries++; !l.Traced() {
		r.Untraced++
	}
	if same || now.Kind == Unknown {
		return nil
	}
	if r.moves == nil {
		r.moves = map[string]int{}
	}
	r.moves[fmt.Sprint(l.Entry.ToolName, ": was ", was, ", now ", now)]++
	change := Change{l.Entry.EntryID, l.Entry.FiledAt, l.Entry.ToolName, l.AsFiled().Values(), l.ReviewStatus, l.Entry.Decision, was, now}
	if now.Kind == Approved && l.RejectedOrAmended() {
		return errors.Join(r.nowUnseen.add(change), r.changes.add(change))
	}
	return r.changes.add(change)
}

// Close removes the report's temporary files.
func (r *Report) Close() error { return errors.Join(r.nowUnseen.remove(), r.changes.remove()) }

// PrintJSON writes the report as one object. encode spells each part of it.
func (r *Report) PrintJSON(to io.Writer, encode func(any) (string, error)) error {
	w := bufio.NewWriter(to)
	list := func(changes *spool) error {
		separator := ""
		return changes.each(func(c Change) error {
			encoded, err := encode(c)
			fmt.Fprint(w, separator, encoded)
			separator = ","
			return err
		})
	}
	encoded, err := encode(r.counts)
	fmt.Fprint(w, `{"nowUnseen":[`)
	err = errors.Join(err, list(&r.nowUnseen))
	fmt.Fprint(w, "],", strings.Trim(encoded, "{}"), `,"changes":[`)
	err = errors.Join(err, list(&r.changes))
	fmt.Fprintln(w, "]}")
	return errors.Join(err, w.Flush())
}

// Print writes the report for a person, with what matters most first.
func (r *Report) Print(to io.Writer) error {
	const alignedRows = 1000
	w, rows := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0), 0
	row := func(cells ...any) {
		for _, cell := range cells {
			fmt.Fprint(w, "\t", plaintext.Line(fmt.Sprint(cell)))
		}
		fmt.Fprintln(w)
		if rows++; rows%alignedRows == 0 {
			_ = w.Flush() // The last Flush fails too.
		}
	}
	fmt.Fprintf(w, "Rejected or amended by a person, and would now pass unseen: %d\n", r.nowUnseen.count)
	if err := r.nowUnseen.each(func(c Change) error { row(c.EntryID, c.FiledAt, c.Tool, c.Now, c.verdict()); return nil }); err != nil {
		return err
	}
	fmt.Fprintf(w, "\nEntries: %d\n", r.Entries)
	row(r.Approved, "approved by a Standing Order")
	row(r.Denied, "denied")
	row(r.SomeoneElse, "sent to someone else")
	row(r.SameReviewer, "sent to the same reviewers")
	if r.Refused > 0 {
		row(r.Refused, "refused for another reason, which --json gives")
	}
	if r.Unneeded > 0 {
		row(r.Unneeded, "not resubmitted, since the first filing would not have waited")
	}
	if r.Unknown > 0 {
		row(r.Unknown, "unknown, since their traces do not say what trusting a tool would change")
	}

	fmt.Fprintf(w, "\nChanged: %d\n", r.changes.count)
	for _, move := range slices.SortedFunc(maps.Keys(r.moves), func(a, b string) int { return cmp.Or(r.moves[b]-r.moves[a], cmp.Compare(a, b)) }) {
		row(r.moves[move], move)
	}
	if r.Untraced > 0 {
		fmt.Fprintf(w, "\nEntries with no trace, whose values count as the model's: %d. Export them again with this release.\n", r.Untraced)
	}
	return w.Flush()
}

func (c Change) verdict() string {
	verdict := strings.ToLower(string(c.ReviewStatus))
	if d := c.Decision; d != nil {
		if verdict += " by " + d.By; d.Reason != nil {
			verdict += fmt.Sprintf(": %.80q", *d.Reason)
		}
	}
	return verdict
}

// A spool is a list of changes in a temporary file, a line for each.
type spool struct {
	file  *os.File
	count int
}

func (s *spool) add(c Change) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "docket-backtest-"); err != nil {
			return err
		}
	}
	line, err := wire.Marshal(c)
	if s.count++; err == nil {
		_, err = s.file.Write(append(line, '\n'))
	}
	return err
}

func (s *spool) each(visit func(Change) error) error {
	lines := bufio.NewReader(io.NewSectionReader(s.file, 0, math.MaxInt64))
	for range s.count {
		var c Change
		line, err := lines.ReadBytes('\n')
		if err = cmp.Or(err, wire.Unmarshal(line, &c)); err != nil {
			return err
		}
		if err := visit(c); err != nil {
			return err
		}
	}
	return nil
}

func (s *spool) remove() error {
	if s.file == nil {
		return nil
	}
	return errors.Join(s.file.Close(), os.Remove(s.file.Name()))
}
