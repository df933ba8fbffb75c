package harness

import (
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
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
	// Call holds the model's arguments, and the entity of an update or a delete.
	Call tool.Call
	// UserID is the person in the conversation, for policies that look at it.
	UserID string
	// Inference, if set, stands in for the suite's in this case. See Recorded.
	Inference docket.Inference

	// Expect and Assert are the case's own checks. Both are optional, and
	// neither replaces the check of substance.
	Expect Expectation
	Assert func(*affidavit.Affidavit) bool

	// Line is where the case starts in its fixture's File.
	Line int
}

// A Message is one turn of a conversation. Only a user's words count as evidence.
type Message struct {
	// Role is user, assistant, system or tool.
	Role    string
	Content string
}

const userRole = "user"

var roles = []string{userRole, "assistant", "system", "tool"}

// An Expectation is what a case should come to. What is left out is not checked.
type Expectation struct {
	// Requirement is checked by filing the case, through the policies and their guards.
	Requirement docket.RequirementKind
	Fields      map[string]ExpectedField
}

// An ExpectedField is a field that the affidavit must have.
type ExpectedField struct {
	Value  *affidavit.Value
	Source affidavit.Source
}
