package condition

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/common/overloads"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A use is what an expression does with a value. A later use tells more about the value than an earlier one.
type use int

const (
	// mentioned is any use that an invented value would pass, such as startsWith().
	mentioned use = iota
	// patterned is size(), endsWith() or matches() as one of several alternatives. An invented value can pass it in place of an ==.
	patterned
	// foundBlank is == with null, "", [] or {}. It reads a value that is blank, and says nothing of any other.
	foundBlank
	// weighed is arithmetic, ordering or !=. It reads a number, a boolean or a date, but not other text.
	weighed
	// parsed is double() of a number that is sent as text, and then weighed.
	parsed
	// equated is == or in. It reads any value.
	equated
)

// A read is one place where an expression uses a variable.
type read struct {
	reference
	use use
}

// reads returns each use of a variable, with its longest path. Asking whether
// something is there is not using it, and nor is looping over it.
func (t *tree) reads() []read {
	c := collector{tree: t}
	c.collect(t.parsed.NativeRep().Expr(), weighed, false)
	return c.found
}

type collector struct {
	*tree
	found []read
	// alternatives counts the ||, and the like, around the expression that is being collected.
	alternatives int
}

// collect notes the reads in e, given how e itself is used. negated means that e is under an odd number of !.
func (c *collector) collect(e ast.Expr, u use, negated bool) {
	if r := c.resolve(e); r.variable != "" && len(r.path) > 0 || r.variable == entityVariable {
		c.found = append(c.found, read{r, u})
		c.collectIndexes(e)
		return
	}
	switch e.Kind() {
	case ast.SelectKind:
		c.collectIndexes(e.AsSelect().Operand())
	case ast.ListKind:
		c.collectAll(e.AsList().Elements(), u, negated)
	case ast.MapKind:
		for _, entry := range e.AsMap().Entries() {
			c.collectAll([]ast.Expr{entry.AsMapEntry().Key(), entry.AsMapEntry().Value()}, mentioned, negated)
		}
	case ast.ComprehensionKind:
		c.collectIndexes(e.AsComprehension().IterRange())
		c.collect(e.AsComprehension().LoopStep(), u, negated)
	case ast.CallKind:
		c.collectCall(e.AsCall(), u, negated)
	default:
	}
}

func (c *collector) collectAll(all []ast.Expr, u use, negated bool) {
	for _, e := range all {
		c.collect(e, u, negated)
	}
}

// collectIndexes notes what a path such as limits[value.currency] reads on its way. An unknown key fails, as it would with "in".
func (c *collector) collectIndexes(e ast.Expr) {
	switch {
	case e.Kind() == ast.SelectKind:
		c.collectIndexes(e.AsSelect().Operand())
	case e.AsCall().FunctionName() == operators.Index:
		c.collectIndexes(e.AsCall().Args()[0])
		c.collect(e.AsCall().Args()[1], equated, false)
	case e.Kind() != ast.IdentKind && c.ranges[e] == nil:
		c.collect(e, mentioned, false)
	}
}

func (c *collector) collectCall(call ast.CallExpr, u use, negated bool) {
	args := call.Args()
	if call.IsMemberFunction() {
		args = append(slices.Clip(args), call.Target())
	}
	name := call.FunctionName()
	if name == operators.Conditional || name == operators.LogicalOr && !negated || name == operators.LogicalAnd && negated {
		c.alternatives++
		defer func() { c.alternatives-- }()
	}
	switch name {
	case operators.LogicalNot:
		c.collectAll(args, weighed, !negated)
	case operators.LogicalAnd, operators.LogicalOr, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals:
		c.collectAll(args, weighed, negated)
	case operators.Conditional:
		c.collect(args[0], weighed, negated)
		c.collectAll(args[1:], u, negated)
	case operators.Equals, operators.NotEquals, operators.In:
		switch mustEqual, withBlank := (name == operators.NotEquals) == negated, slices.ContainsFunc(args, isBlank); {
		case mustEqual && withBlank:
			u = foundBlank
		case mustEqual:
			u = equated
		case withBlank:
			u = mentioned
		default:
			u = weighed
		}
		if container := c.resolve(args[1]); name == operators.In && len(container.path) > 0 {
			// Of a list this compares each item, and of an object only the keys.
			c.found, args = append(c.found, read{container.to(itemToken), u}), args[:1]
		}
		c.collectAll(args, u, negated)
	case operators.Index:
		c.collectIndexes(args[0])
		c.collect(args[1], equated, negated)
	case overloads.TypeConvertDyn:
		c.collectAll(args, u, negated)
	case overloads.TypeConvertDouble, overloads.TypeConvertInt, overloads.TypeConvertUint:
		if u >= weighed {
			u = parsed
		}
		c.collectAll(args, u, negated)
	default:
		isArithmetic := arithmetic[name] != nil || name == operators.Negate || name == "sum"
		if !isArithmetic && name != overloads.TypeConvertTimestamp && !strings.HasPrefix(name, "get") {
			u = mentioned
		}
		if c.alternatives > 0 && (name == overloads.Size || name == overloads.EndsWith || name == overloads.Matches) {
			u = patterned
		}
		c.collectAll(args, min(u, weighed), negated)
	}
}

// isBlank reports whether e is null, "", [] or {}. Any invented value differs from those.
func isBlank(e ast.Expr) bool {
	if call := e.AsCall(); call.FunctionName() == overloads.TypeConvertDyn {
		e = call.Args()[0]
	}
	return e.AsLiteral() == types.NullValue || e.AsLiteral() == types.String("") ||
		e.Kind() == ast.ListKind && e.AsList().Size() == 0 || e.Kind() == ast.MapKind && e.AsMap().Size() == 0
}

// reaches reports whether r is of the value at path, or of an object or a list that holds it.
func (r read) reaches(path []string) bool {
	if len(r.path) > 0 && r.path[len(r.path)-1] == itemToken {
		last := len(r.path) - 1
		return len(path) > last && covers(r.path[:last], path) && strings.Trim(path[last], "0123456789") == ""
	}
	return covers(r.path, path)
}

// checkReads refuses a read that is known never to have an answer.
func checkReads(reads []read, tools []Tool, trust *trace.Trust) error {
	for _, r := range reads {
		if member, isRecord := r.recordMember(); isRecord && len(trust.Records) == 0 {
			return errors.New("it reads a record, and the config lists no tool under records")
		} else if isRecord && !slices.ContainsFunc(trust.Records, func(s trace.RecordSource) bool { return !slices.Contains(s.Omit, member) }) {
			return fmt.Errorf("it reads %.60q of a record, which records omits", member)
		}
		for _, t := range tools {
			if err := r.checkFor(t); err != nil {
				return fmt.Errorf("%w (for tool %q)", err, t.Name)
			}
		}
	}
	return nil
}

func (r read) checkFor(t Tool) error {
	switch r.variable {
	case valueVariable, previousVariable:
		if t.hides(r.path) {
			return fmt.Errorf("%s is sensitive, so it cannot be read", strings.Join(r.path, "."))
		}
	case recordVariable:
		shape := t.Shape.Member(r.path[0])
		if shape.Types().Sole() == affidavit.TypeArray {
			shape = shape.Item()
		}
		if types := shape.Types(); t.hides(r.path[:1]) || !types.Allow(affidavit.TypeString) && !types.Allow(affidavit.TypeNumber) {
			return fmt.Errorf(`%s is not an id or a list of ids, so it has no record; that of a nested id is trace["/a/b"].record.values`, r.path[0])
		}
	case traceVariable:
		key := r.path[0]
		if field, _ := pointer.Cut(key); key != anyToken && key != someToken && key != trace.EntityID && (!pointer.Valid(key) || !t.hasField(field)) {
			return fmt.Errorf(`trace has no %.60q; it takes a JSON Pointer into the call, as in trace["/total"]`, key)
		}
	}
	return nil
}

// recordMember reports whether r reads a record, and returns the last name on its path.
func (r reference) recordMember() (member string, isRecord bool) {
	if r.variable == recordVariable && len(r.path) > 1 || r.variable == traceVariable && len(r.path) > 3 {
		member = r.path[len(r.path)-1]
	}
	return member, r.variable == recordVariable || r.variable == traceVariable && len(r.path) > 1 && r.path[1] == recordVariable
}

// RecordsRead returns the pointers of the ids whose records the expression reads. The entity's id is trace.EntityID.
func (e *Expression) RecordsRead() (ids []string) {
	for _, r := range e.parsed().reads {
		if _, isRecord := r.recordMember(); isRecord && (r.variable == traceVariable || r.path[0] == trace.EntityID) {
			ids = append(ids, r.path[0])
		} else if isRecord {
			ids = append(ids, pointer.To("", r.path[0]))
		}
	}
	return ids
}
