package condition

import (
	"slices"
	"strconv"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
)

// In a path, anyToken stands for each item of a loop, someToken for one that is
// chosen at run time, and itemToken for the items of what stands after "in".
const (
	anyToken  = "*"
	someToken = "?"
	itemToken = "#"
)

// A tree is a parsed expression that knows which names are the variables of its loops.
type tree struct {
	parsed *cel.Ast
	// ranges holds, for each use of a loop's variable, what the loop goes over.
	ranges map[ast.Expr]ast.Expr
	loops  bool
}

func newTree(parsed *cel.Ast) *tree {
	t := &tree{parsed: parsed, ranges: map[ast.Expr]ast.Expr{}}
	t.visit(func(e ast.Expr) {
		if e.Kind() != ast.ComprehensionKind {
			return
		}
		loop := e.AsComprehension()
		t.loops = true
		// An inner loop is visited first, so its variable hides an outer one of the same name.
		ast.PostOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(use ast.Expr) {
			if use.AsIdent() == loop.IterVar() && t.ranges[use] == nil {
				t.ranges[use] = loop.IterRange()
			}
		}))
	})
	return t
}

func (t *tree) visit(visitor func(ast.Expr)) {
	ast.PostOrderVisit(t.parsed.NativeRep().Expr(), ast.NewExprVisitor(visitor))
}

func (t *tree) isView(e ast.Expr) bool {
	_, found := views[e.AsIdent()]
	return found && t.ranges[e] == nil
}

// A reference is a variable with a path into it, as value.lines[0].qty is.
type reference struct {
	variable string
	path     []string
}

func (r reference) to(token string) reference {
	return reference{r.variable, append(slices.Clip(r.path), token)}
}

// resolve returns the reference that e is. Its variable is "" if e is anything else.
func (t *tree) resolve(e ast.Expr) reference {
	switch {
	case t.ranges[e] != nil:
		return t.resolve(t.ranges[e]).to(anyToken)
	case e.Kind() == ast.IdentKind:
		return reference{variable: e.AsIdent()}
	case e.Kind() == ast.SelectKind && !e.AsSelect().IsTestOnly():
		return t.resolve(e.AsSelect().Operand()).to(e.AsSelect().FieldName())
	case e.AsCall().FunctionName() == operators.Index:
		args := e.AsCall().Args()
		return t.resolve(args[0]).to(tokenOf(args[1]))
	default:
		return reference{}
	}
}

func tokenOf(index ast.Expr) string {
	if call := index.AsCall(); call.FunctionName() == overloads.TypeConvertDyn && len(call.Args()) == 1 {
		index = call.Args()[0]
	}
	if number, ok := index.AsLiteral().(types.Double); ok {
		return strconv.Itoa(int(number))
	}
	return someToken
}

func isText(e ast.Expr) bool {
	_, ok := e.AsLiteral().(types.String)
	return ok
}

func textOf(e ast.Expr) string { return string(e.AsLiteral().(types.String)) }
