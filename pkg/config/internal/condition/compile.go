package condition

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"

	"github.com/docket/docket/pkg/trace"
)

// A Result is what an expression must give.
type Result struct {
	name  string
	kinds []types.Kind
}

// The results.
var (
	Boolean = Result{"a boolean, true or false", []types.Kind{types.BoolKind}}
	Number  = Result{"a number", []types.Kind{types.DoubleKind}}
	Key     = Result{"text, a number, a boolean or a list of them", []types.Kind{types.StringKind, types.DoubleKind, types.BoolKind, types.ListKind}}
)

// A Compiler shares CEL's set-up among the expressions of one config. The zero
// Compiler is ready, and costs nothing until an expression is checked or evaluated.
type Compiler struct {
	mu      sync.Mutex
	base    *cel.Env
	structs *structs
	byTool  map[string]*cel.Env
}

// parsedExpression is what an expression is, whichever tool it is used for.
type parsedExpression struct {
	*tree
	reads []read
	err   error
}

// Expression returns the expression with that source. It is parsed and compiled when it is first needed.
func (c *Compiler) Expression(source string, want Result) *Expression {
	return &Expression{compiler: c, want: want, parsed: sync.OnceValue(func() parsedExpression {
		c.mu.Lock()
		defer c.mu.Unlock()
		if err := c.start(); err != nil {
			return parsedExpression{err: err}
		}
		parsed, issues := c.base.Parse(source)
		if issues.Err() != nil {
			return parsedExpression{err: explain(issues)}
		}
		tree := newTree(parsed)
		err := tree.rewrite()
		return parsedExpression{tree, tree.reads(), err}
	})}
}

// Check returns the first mistake that e has for any of the tools.
func (e *Expression) Check(tools []Tool, trust *trace.Trust) error {
	parsed := e.parsed()
	if parsed.err != nil {
		return parsed.err
	}
	if err := cmp.Or(parsed.checkWords(tools), checkReads(parsed.reads, tools, trust)); err != nil {
		return err
	}
	for _, t := range tools {
		if _, err := e.programFor(t); err != nil {
			return fmt.Errorf("%w (for tool %q)", err, t.Name)
		}
	}
	return nil
}

func (e *Expression) programFor(t Tool) (cel.Program, error) {
	if known, found := e.byTool.Load(t.Name); found {
		return known.(cel.Program), nil
	}
	parsed := e.parsed()
	if parsed.err != nil {
		return nil, parsed.err
	}
	e.compiler.mu.Lock()
	defer e.compiler.mu.Unlock()
	program, err := e.compiler.program(parsed.parsed, e.want, t)
	if err == nil {
		e.byTool.Store(t.Name, program)
	}
	return program, err
}

func (c *Compiler) start() (err error) {
	if c.base != nil {
		return nil
	}
	if c.structs, err = newStructs(); err != nil {
		return err
	}
	c.byTool = map[string]*cel.Env{}
	c.base, err = cel.NewEnv(append(sharedVariables(),
		cel.CustomTypeProvider(c.structs),
		remainderOfNumbers(),
		sumOfNumbers(),
		cel.ASTValidators(cel.ValidateRegexLiterals()),
	)...)
	return err
}

func (c *Compiler) program(parsed *cel.Ast, want Result, t Tool) (_ cel.Program, err error) {
	env := c.byTool[t.Name]
	if env == nil {
		if env, err = c.base.Extend(c.structs.declare(t)...); err != nil {
			return nil, err
		}
		c.byTool[t.Name] = env
	}
	checked, issues := env.Check(parsed)
	if issues.Err() != nil {
		return nil, explain(issues)
	}
	result := checked.OutputType()
	if !slices.Contains(want.kinds, result.Kind()) && result.Kind() != types.DynKind {
		return nil, fmt.Errorf("it must be %s, but its type is %s", want.name, result)
	}
	return env.Program(checked, cel.CostLimit(costLimit), cel.InterruptCheckFrequency(1), cel.CustomDecoratorV2(replaceFunctions))
}

var plainer = strings.NewReplacer(" (in container '')", "", "found no matching overload", "wrong type: no matching overload")

// explain keeps the first of CEL's complaints, from which the others tend to follow.
func explain(issues *cel.Issues) error {
	return errors.New(plainer.Replace(issues.Errors()[0].Message))
}
