package mcpproxy

import "regexp"

var (
	// interruption matches the errors with which MCP's SDKs and gateways say that they stopped waiting for a tool.
	interruption = regexp.MustCompile(`(?i)request (was )?(cancell?ed|timed out)|timed out while waiting|connection closed|context (canceled|deadline exceeded)`)
	// badOutput matches what the TypeScript, Python and Go SDKs say when a tool has run and its result does not fit its outputSchema.
	badOutput = regexp.MustCompile(`^(MCP error -?\d+: )?(Output validation error|validating tool output)`)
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
	case isSet(o.Error):
		code := o.errorCode()
		return code == codeTimedOut || code == codeCancelled || interruption.MatchString(o.errorText()) || badOutput.MatchString(o.errorText())
	default:
		return badOutput.MatchString(o.errorText())
	}
}
