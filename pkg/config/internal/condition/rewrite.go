package condition

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/text/duration"
)

// A rewriter closes the gaps between CEL and JSON. CEL keeps integers apart
// from doubles, so every number becomes a double. A struct has no index, so
// value["odd-name"] becomes a selection.
type rewriter struct {
	*tree
	ast.ExprFactory
	source []rune
	spans  *ast.SourceInfo
	nextID int64
	err    error
}

func (t *tree) rewrite() error {
	native := t.parsed.NativeRep()
	r := &rewriter{
		tree: t, ExprFactory: ast.NewExprFactory(),
		source: []rune(t.parsed.Source().Content()), spans: native.SourceInfo(), nextID: ast.MaxID(native),
	}
	t.visit(func(e ast.Expr) {
		switch e.Kind() {
		case ast.LiteralKind:
			r.literal(e)
		case ast.CallKind:
			r.call(e)
		}
	})
	return r.err
}

// literal holds a number in the expression to the same rule as one in a proposal.
func (r *rewriter) literal(e ast.Expr) {
	var digits string
	switch number := e.AsLiteral().(type) {
	case types.Int, types.Uint:
		digits = fmt.Sprint(number.Value())
	case types.Double:
		span, _ := r.spans.GetOffsetRange(e.ID())
		digits = spelling.FindString(string(r.source[span.Start:]))
		if number < 0 {
			digits = "-" + digits
		}
	default:
		return
	}
	number, err := exactFloat(digits)
	r.err = cmp.Or(r.err, err)
	e.SetKindCase(r.NewLiteral(e.ID(), types.Double(number)))
}

var spelling = regexp.MustCompile(`[0-9.]+([eE][-+]?[0-9]+)?`)

func (r *rewriter) call(e ast.Expr) {
	call := e.AsCall()
	switch function, args := call.FunctionName(), call.Args(); {
	case function == operators.Index && isText(args[1]):
		e.SetKindCase(r.NewSelect(e.ID(), args[0], textOf(args[1])))
	case function == operators.In && r.isView(args[1]) && isText(args[0]):
		e.SetKindCase(r.NewPresenceTest(e.ID(), args[1], textOf(args[0])))
	case function == operators.Index:
		// A list takes a whole double as its index, but the checker does not know that.
		r.wrap(args[1], overloads.TypeConvertDyn)
	case returnsInteger(function):
		r.wrap(e, overloads.TypeConvertDouble)
	case function == operators.Equals || function == operators.NotEquals:
		// Any value may be compared with null, whatever its type.
		if i := slices.IndexFunc(args, func(arg ast.Expr) bool { return arg.AsLiteral() == types.NullValue }); i >= 0 {
			r.wrap(args[i], overloads.TypeConvertDyn)
		}
	case function == overloads.TypeConvertDuration && len(args) == 1 && isText(args[0]):
		_, err := duration.Parse(textOf(args[0]))
		r.err = cmp.Or(r.err, err)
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
