package mcpproxy

import (
	"errors"
	"regexp"

	"github.com/docket/docket/pkg/client"
)

// badOutput matches what the TypeScript, Python and Go SDKs say when a tool has run and they cannot send its result.
var badOutput = regexp.MustCompile(`(?m)^(MCP error -?\d+: )?(Output validation error|Invalid (tools/call|task creation) result|` +
	`Unexpected return type from tool|validating tool output|marshaling output|Error executing tool \S+ \d+ validation errors? for \w+Output\b)`)

// leavesOutcomeUnknown reports whether a write may have happened although its response is an error.
// interrupted means that the call was cancelled, or its session closed, after the write had been sent.
//
// Such a write must not be reported as failed: a reviewer who read "failed" would approve the same payment again.
func leavesOutcomeUnknown(response *message, interrupted bool) bool {
	o := response.outcome()
	switch {
	case response.standIn:
		return response.lost
	case !isSet(o.Error) && !isSet(response.fields["result"]):
		return true
	case !o.failed():
		return false
	case interrupted:
		// Python servers answer "Request cancelled" whatever the tool went on to do.
		return true
	case o.errorCode() == codeTimedOut || o.errorCode() == codeCancelled || o.errorCode()/100 == 5:
		return true
	case len(o.Content) == 1 && string(o.Content[0].Text) == `""`:
		// Python's low-level server answers with the text of the tool's exception, and a timeout has none.
		return true
	default:
		// The SDKs turn whatever a tool throws into a result with isError, a timeout included.
		text := o.errorDetails()
		return client.WasCutShort(errors.New(text)) || badOutput.MatchString(text)
	}
}
