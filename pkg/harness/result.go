package harness

import (
	"fmt"
	"strings"

	"github.com/docket/docket/internal/text/plaintext"
)

// The markers that stand in a Failure for what is wider than one field or one case.
const (
	WholeAffidavit = "(affidavit)"
	AllCases       = "(all cases)"
)

// A Result has three independent lists, none of them nil. One case can be in two.
type Result struct {
	// Passed is true only if all three are empty, and in a strict suite, no policy is unreached.
	Passed bool `json:"passed"`
	// MissingFixtures are the tools that nothing proves.
	MissingFixtures []Failure `json:"missingFixtures"`
	// FixtureFailures are cases that could not run, or whose own checks failed.
	FixtureFailures []Failure `json:"fixtureFailures"`
	// SubstanceFailures are hollow affidavits, whatever their cases asserted.
	SubstanceFailures []Failure `json:"substanceFailures"`
	// UnreachedPolicies are those of the suite that no case reaches.
	UnreachedPolicies []Failure `json:"unreachedPolicies,omitzero"`
	// Holds are the cases that expect no requirement and in which a Standing Order was held back. They fail nothing.
	Holds []Failure `json:"holds,omitzero"`
}

// String has a line for each failure and unreached policy, and ends with "passed" if the check did.
func (r *Result) String() string {
	var lines []string
	list := func(title string, failures []Failure) {
		for _, failure := range failures {
			lines = append(lines, title+": "+failure.String())
		}
	}
	list("missing fixture", r.MissingFixtures)
	list("fixture failure", r.FixtureFailures)
	list("substance failure", r.SubstanceFailures)
	list("unreached policy", r.UnreachedPolicies)
	list("held", r.Holds)
	if r.Passed {
		lines = append(lines, "passed")
	}
	return strings.Join(lines, "\n")
}

// A Failure is one thing that is wrong. What does not apply to it is empty.
type Failure struct {
	Tool   string `json:"tool"`
	Policy string `json:"policy,omitzero"`
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Case   string `json:"case,omitzero"`
	Field  string `json:"field,omitzero"`
	Reason string `json:"reason"`
}

// String is one line that is safe to print to a terminal.
func (f Failure) String() string {
	var text strings.Builder
	if f.File != "" {
		text.WriteString(f.File)
		if f.Line > 0 {
			fmt.Fprintf(&text, ":%d", f.Line)
		}
		text.WriteString(": ")
	}
	text.WriteString(f.Tool + f.Policy)
	if f.Case != "" {
		fmt.Fprintf(&text, ", case %q", f.Case)
	}
	if f.Field != "" {
		fmt.Fprintf(&text, ", field %q", f.Field)
	}
	return plaintext.Line(text.String() + ": " + f.Reason)
}

func failuref(field, format string, args ...any) Failure {
	return Failure{Field: field, Reason: fmt.Sprintf(format, args...)}
}

// record adds failures to a list, each with the tool, file and case of f.
func (f Failure) record(list *[]Failure, failures ...Failure) {
	for _, failure := range failures {
		f.Field, f.Reason = failure.Field, failure.Reason
		*list = append(*list, f)
	}
}
