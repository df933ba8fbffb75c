package condition

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"
)

// A rewriter closes the gaps between CEL and JSON. CEL keeps integers apart
// from doubles, so every number becomes a double. A struct has no index, so
// value["odd-name"] becomes a selection.
type rewriter struct {
	ast.ExprFactory
	nextID int64
	err    error
}

func rewrite(parsed *cel.Ast) error {
	tree := parsed.NativeRep()
	r := &rewriter{ExprFactory: ast.NewExprFactory(), nextID: ast.MaxID(tree)}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.LiteralKind:
			r.literal(e)
		case ast.CallKind:
			r.call(e)
		}
	}))
	return r.err
}

func (r *rewriter) literal(e ast.Expr) {
	switch whole := e.AsLiteral().(type) {
	case types.Int, types.Uint:
		number, err := exactFloat(fmt.Sprint(whole.Value()))
		r.err = errors.Join(r.err, err)
		e.SetKindCase(r.NewLiteral(e.ID(), types.Double(number)))
	}
}

func (r *rewriter) call(e ast.Expr) {
	call := e.AsCall()
	switch function, args := call.FunctionName(), call.Args(); {
	case function == operators.Index && isView(args[0]) && isText(args[1]):
		e.SetKindCase(r.NewSelect(e.ID(), args[0], textOf(args[1])))
	case function == operators.In && isView(args[1]) && isText(args[0]):
		e.SetKindCase(r.NewPresenceTest(e.ID(), args[1], textOf(args[0])))
	case function == operators.Index && !isText(args[1]):
		// A list takes a whole double as its index, but the checker does not know that.
		r.wrap(args[1], overloads.TypeConvertDyn)
	case returnsInteger(function):
		r.wrap(e, overloads.TypeConvertDouble)
	}
}

// wrap turns e into function(e).
func (r *rewriter) wrap(e ast.Expr, function string) {
	r.nextID++
	inner := r.NewUnspecifiedExpr(r.nextID)
	inner.SetKindCase(e)
	e.SetKindCase(r.NewCall(e.ID(), function, inner))
}

func returnsInteger(function string) bool {
	isPartOfTime := strings.HasPrefix(function, "get")
	return isPartOfTime || function == overloads.Size || function == overloads.TypeConvertInt || function == overloads.TypeConvertUint
}

func isView(e ast.Expr) bool {
	_, found := views[e.AsIdent()]
	return found
}

func isText(e ast.Expr) bool {
	_, ok := e.AsLiteral().(types.String)
	return ok
}

func textOf(e ast.Expr) string { return string(e.AsLiteral().(types.String)) }
