// Package condition compiles the CEL of a policy's "when", typed for each tool
// that the policy covers, and decides it for a proposal.
package condition

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// costLimit is in CEL's units, about one for each operation.
const costLimit = 100_000

// An Outcome is what a condition says of a proposal.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota
	Holds
	Fails
)

// A Condition is a compiled expression. It is safe for concurrent use.
type Condition struct {
	byTool map[string]cel.Program
}

// Decide evaluates c. Whatever goes wrong leaves it Undecided.
func (c *Condition) Decide(subject *docket.Subject) Outcome {
	program := c.byTool[subject.ToolName]
	if program == nil {
		return Undecided // The entry has outlived its tool.
	}
	switch result, _, err := program.Eval(&activation{subject, map[*types.FieldType]ref.Val{}}); {
	case err != nil:
		return Undecided
	case result == types.True:
		return Holds
	default:
		return Fails
	}
}

// A Compiler shares CEL's set-up among the conditions of one config. The zero
// Compiler is ready, and costs nothing until it is used.
type Compiler struct {
	base   *cel.Env
	schema *schema
	byTool map[string]*cel.Env
}

// Compile checks an expression against each of the tools.
func (c *Compiler) Compile(expression string, tools []tool.Tool) (*Condition, error) {
	if err := c.start(); err != nil {
		return nil, err
	}
	parsed, issues := c.base.Parse(expression)
	if issues.Err() != nil {
		return nil, explain(issues)
	}
	if err := rewrite(parsed); err != nil {
		return nil, err
	}
	if err := checkWords(parsed, tools); err != nil {
		return nil, err
	}
	condition := &Condition{byTool: make(map[string]cel.Program, len(tools))}
	for _, t := range tools {
		program, err := c.program(parsed, t)
		if err != nil {
			return nil, fmt.Errorf("%w (for tool %q)", err, t.Name)
		}
		condition.byTool[t.Name] = program
	}
	return condition, nil
}

func (c *Compiler) start() (err error) {
	if c.base != nil {
		return nil
	}
	if c.schema, err = newSchema(); err != nil {
		return err
	}
	c.byTool = map[string]*cel.Env{}
	c.base, err = cel.NewEnv(append(sharedVariables(),
		cel.CustomTypeProvider(c.schema),
		remainderOfNumbers(),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals()),
	)...)
	return err
}

func (c *Compiler) program(parsed *cel.Ast, t tool.Tool) (_ cel.Program, err error) {
	env := c.byTool[t.Name]
	if env == nil {
		if env, err = c.base.Extend(c.schema.declare(t)...); err != nil {
			return nil, err
		}
		c.byTool[t.Name] = env
	}
	checked, issues := env.Check(parsed)
	if issues.Err() != nil {
		return nil, explain(issues)
	}
	if result := checked.OutputType(); !result.IsExactType(cel.BoolType) {
		return nil, fmt.Errorf("it must be a boolean, true or false, but its type is %s", result)
	}
	return env.Program(checked, cel.CostLimit(costLimit), cel.CustomDecoratorV2(decimalArithmetic), cel.CustomDecoratorV2(datesAsTimestamps))
}

var plainer = strings.NewReplacer(" (in container '')", "", "found no matching overload", "wrong type: no matching overload")

// explain keeps the first of CEL's complaints, from which the others tend to follow.
func explain(issues *cel.Issues) error {
	return errors.New(plainer.Replace(issues.Errors()[0].Message))
}
