package harness

import (
	"context"
	"fmt"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// A Fixture is the cases that prove one tool.
type Fixture struct {
	Tool  string
	Cases []Case
	// File is where the fixture was read from, if anywhere.
	File string
}

// A Case is one recorded conversation, and the tool call that it led to.
type Case struct {
	// Name is unique within the fixture.
	Name string
	// History ends with the turn that is graded. Earlier user turns run as
	// drafts, if the tool has them.
	History []Message
	// Call holds the model's arguments, and the entity of an update or a delete. Its messages come from History.
	Call tool.Call
	// UserID is the person in the conversation, for policies that look at it.
	UserID string
	// FiledBy, TenantID and Channel are for policies that look at them. Each is "harness" unless it is set.
	FiledBy, TenantID, Channel string
	// Inference, if set, stands in for the suite's in this case. See Recorded.
	Inference docket.Inference

	// Expect and Assert are the case's own checks. Both are optional, and
	// neither replaces the check of substance.
	Expect Expectation
	Assert func(*affidavit.Affidavit) bool

	// Line is where the case starts in its fixture's File.
	Line int
}

// A Message is one turn of a conversation, with the keys of a trace.Message.
type Message struct {
	// Role is user, assistant, system or tool.
	Role string
	// Content is text. A tool's result may be JSON.
	Content string
	// Tool and Args, which is JSON, are the call that a result answers. A result without them is never trusted.
	Tool, Args     string
	ID, UserID, At string
}

var roles = []string{"user", "assistant", "system", "tool"}

// Deny is the Requirement of a case that a policy should deny.
const Deny docket.RequirementKind = "Deny"

// An Expectation is what a case should come to. What is left out is not checked.
type Expectation struct {
	// Requirement is checked by filing the case, through the policies and their guards.
	Requirement docket.RequirementKind
	// Policy is the id of the policy that should decide the case.
	Policy string
	Fields map[string]ExpectedField
	// Trace is by JSON Pointer.
	Trace map[string]ExpectedLeaf
}

// An ExpectedLeaf is a value that the trace must have.
type ExpectedLeaf struct {
	Origin trace.Origin
	// Doubts, unless it is nil, lists every kind of doubt that the value has.
	Doubts []trace.DoubtKind
}

// An ExpectedField is a field that the affidavit must have.
type ExpectedField struct {
	Value  *affidavit.Value
	Source affidavit.Source
}

// Recorded returns an inference port that answers every turn with a model's
// recorded output, for a host whose inference is a step of its own:
//
//	{"startDate": {"value": "2026-08-03", "confidence": 0.95}}
//
// A recording of any other shape is the port's error, and so fails its cases.
func Recorded(output string) docket.Inference {
	return func(context.Context, docket.Turn, *docket.Proposal) (map[string]docket.Guess, error) {
		var fields map[string]struct {
			Value      affidavit.Value `json:"value"`
			Confidence *float64        `json:"confidence"`
		}
		if err := wire.UnmarshalClosed([]byte(output), &fields); err != nil {
			return nil, fmt.Errorf("the recorded output: %s", wire.Explain(err))
		}
		guesses := make(map[string]docket.Guess, len(fields))
		for name, field := range fields {
			guesses[name] = docket.Guess{Value: field.Value, Confidence: field.Confidence}
		}
		return guesses, nil
	}
}
