package condition

import (
	"cmp"
	"fmt"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// checkWords refuses a comparison of a source or an enum with a word that it
// can never be. It has the right type, and would switch a policy off in silence.
func checkWords(parsed *cel.Ast, tools []tool.Tool) (err error) {
	ast.PostOrderVisit(parsed.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch args := e.AsCall().Args(); e.AsCall().FunctionName() {
		case operators.Equals, operators.NotEquals:
			err = cmp.Or(err, checkWord(args[0], args[1], tools), checkWord(args[1], args[0], tools))
		case operators.In:
			for _, item := range args[1].AsList().Elements() {
				err = cmp.Or(err, checkWord(args[0], item, tools))
			}
		}
	}))
	return err
}

func checkWord(subject, literal ast.Expr, tools []tool.Tool) error {
	if subject.Kind() != ast.SelectKind || !isText(literal) {
		return nil
	}
	word, field := textOf(literal), subject.AsSelect().FieldName()
	rulesOut := func(spec docket.FieldSpec) bool {
		return spec.Name == field && spec.AllowedValues != nil && !slices.ContainsFunc(spec.AllowedValues, affidavit.Text(word).Equal)
	}
	couldHold := func(t tool.Tool) bool { return !slices.ContainsFunc(t.Fields, rulesOut) }
	switch view := subject.AsSelect().Operand().AsIdent(); {
	case view == "source" && !affidavit.Source(word).Valid():
		return fmt.Errorf("unknown source %.60q; a source is spelt like Conversation or Inferred", word)
	case view == "value" && word != "" && len(tools) > 0 && !slices.ContainsFunc(tools, couldHold):
		return fmt.Errorf("%.60q is not among the allowedValues of field %q", word, field)
	default:
		return nil
	}
}
