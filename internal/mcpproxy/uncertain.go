package mcpproxy

import "regexp"

var (
	// interruption matches the errors with which MCP's SDKs, gateways and tools say that they stopped waiting for an answer.
	interruption = regexp.MustCompile(`(?i)request (was )?cancell?ed|timed out|context canceled|deadline exceeded|` +
		`connection (was )?(closed|reset|lost|aborted|terminated)|socket hang up|server disconnected|ECONNRESET|ETIMEDOUT|gateway time-?out|bad gateway`)
	// badOutput matches what the TypeScript, Python and Go SDKs say when a tool has run and they cannot send its result.
	badOutput = regexp.MustCompile(`^(MCP error -?\d+: )?(Output validation error|Invalid (tools/call|task creation) result|` +
		`Unexpected return type from tool|validating tool output|marshaling output|Error executing tool \S+ \d+ validation errors? for \w+Output\b)`)
)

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
	case o.errorCode() == codeTimedOut || o.errorCode() == codeCancelled:
		return true
	default:
		// The SDKs turn whatever a tool throws into a result with isError, a timeout included.
		return interruption.MatchString(o.errorText()) || badOutput.MatchString(o.errorText())
	}
}
