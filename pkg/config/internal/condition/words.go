package condition

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/evidence"
	"github.com/docket/docket/pkg/trace"
)

var (
	origins = []trace.Origin{trace.Reviewer, trace.Person, trace.System, trace.Untrusted, trace.Model}
	doubts  = evidence.DoubtKinds()
)

// checkWords refuses a comparison of a source, an origin, a doubt or an enum with a word
// that it can never be. It has the right type, and would switch a policy off in silence.
func (t *tree) checkWords(tools []Tool) (err error) {
	check := func(a, b ast.Expr) {
		if isText(a) {
			a, b = b, a
		}
		if r := t.resolve(a); len(r.path) > 0 && isText(b) {
			err = cmp.Or(err, checkWord(r, textOf(b), tools))
		}
	}
	t.visit(func(e ast.Expr) {
		switch args := e.AsCall().Args(); e.AsCall().FunctionName() {
		case operators.Equals, operators.NotEquals:
			check(args[0], args[1])
		case operators.In:
			items := args[1].AsList().Elements()
			for _, item := range items {
				// A word among several fields need only fit one, unless they all take the same words.
				if !isText(args[0]) || t.resolve(item).variable != valueVariable {
					check(args[0], item)
				}
			}
		}
	})
	return err
}

func checkWord(r reference, word string, tools []Tool) error {
	couldHold := func(t Tool) bool {
		choices := t.shapeAt(r.path).Choices()
		return choices == nil || slices.ContainsFunc(choices, affidavit.Text(word).Equal)
	}
	inTrace := func(member string) bool {
		_, inRecord := r.recordMember()
		return r.variable == traceVariable && !inRecord && r.path[len(r.path)-1] == member
	}
	switch {
	case r.variable == sourceVariable && !affidavit.Source(word).Valid():
		return fmt.Errorf("unknown source %.60q; a source is spelt like Conversation or Inferred", word)
	case (r.variable == originVariable || inTrace("origin")) && !slices.Contains(origins, trace.Origin(word)):
		return fmt.Errorf("unknown origin %.60q; use one of %q", word, origins)
	case inTrace("kind") && !slices.Contains(doubts, trace.DoubtKind(word)):
		return fmt.Errorf("unknown kind of doubt %.60q; use one of %q", word, doubts)
	case r.variable == valueVariable && word != "" && len(tools) > 0 && !slices.ContainsFunc(tools, couldHold):
		return fmt.Errorf("%.60q is not among the allowedValues of field %q", word, strings.Join(r.path, "."))
	default:
		return nil
	}
}
