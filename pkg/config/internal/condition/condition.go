// Package condition compiles the CEL of a policy, typed for each tool that the
// policy covers, and evaluates it for a proposal.
package condition

import (
	"context"
	"sync"
	"time"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/docket/docket/pkg/docket"
)

const (
	// costLimit is in CEL's units, about one for each operation.
	costLimit = 100_000
	// timeLimit catches a loop whose steps take far longer than CEL reckons.
	timeLimit = time.Second
)

// An Outcome is what a condition says of a proposal.
type Outcome int

// The outcomes.
const (
	Undecided Outcome = iota
	Holds
	Fails
)

// An Expression is CEL, compiled for each tool that it meets. It is safe for concurrent use.
type Expression struct {
	compiler *Compiler
	want     Result
	parsed   func() parsedExpression
	// byTool holds a cel.Program by the name of each Tool.
	byTool sync.Map
}

// An Input is a proposal, with what the config says of its tool.
type Input struct {
	*docket.Subject
	Tool Tool
}

// Decide evaluates a Boolean. Whatever goes wrong leaves it Undecided.
func (e *Expression) Decide(ctx context.Context, in Input) Outcome {
	switch e.evaluate(ctx, in) {
	case types.True:
		return Holds
	case types.False:
		return Fails
	default:
		return Undecided
	}
}

// evaluate returns nil if there is no result.
func (e *Expression) evaluate(ctx context.Context, in Input) (result ref.Val) {
	program, err := e.programFor(in.Tool)
	if err != nil || ctx.Err() != nil {
		return nil
	}
	if variables := (&activation{subject: in.Subject}); e.parsed().loops {
		ctx, cancel := context.WithTimeout(ctx, timeLimit)
		defer cancel()
		result, _, err = program.ContextEval(ctx, variables)
	} else {
		result, _, err = program.Eval(variables)
	}
	if err != nil {
		return nil
	}
	return result
}
