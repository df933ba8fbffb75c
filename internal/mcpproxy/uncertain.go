package mcpproxy

import "regexp"

var (
	// interruption matches the errors with which MCP's SDKs, gateways and tools say that they stopped waiting for an answer.
	interruption = regexp.MustCompile(`(?i)request (was )?cancell?ed|timed out|context canceled|deadline exceeded|` +
		`connection (was )?(closed|reset|lost|aborted|terminated)|socket hang up|server disconnected|ECONNRESET|ETIMEDOUT|EPIPE|broken pipe|` +
		`lost connection|closed the connection|other side closed|fetch failed|network error|operation was aborted|(?-i:\bEOF\b)|` +
		`AbortError|TimeoutError|ReadTimeout|OutcomeUnknown|` +
		`timeout (of \d|exceeded|expired|reached|after|while|awaiting|waiting)|(due to|i/o|request|read|write|socket|gateway) time-?out`)
	// serverError matches an HTTP status of 5xx, which a gateway or a server gives whatever became of the request.
	serverError = regexp.MustCompile(`(?i)(status|status.?code|http(/[\d.]+)?|error|error.code|returned|responded with)\W{1,4}5\d\d\b|\b5\d\d (status|server error)|` +
		`internal server error|bad gateway|service unavailable`)
	// badOutput matches what the TypeScript, Python and Go SDKs say when a tool has run and they cannot send its result.
	badOutput = regexp.MustCompile(`(?m)^(MCP error -?\d+: )?(Output validation error|Invalid (tools/call|task creation) result|` +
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
	case o.errorCode() == codeTimedOut || o.errorCode() == codeCancelled || o.errorCode()/100 == 5:
		return true
	default:
		// The SDKs turn whatever a tool throws into a result with isError, a timeout included.
		text := o.errorDetails()
		return interruption.MatchString(text) || serverError.MatchString(text) || badOutput.MatchString(text)
	}
}
