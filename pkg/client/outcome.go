package client

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/docket/docket/pkg/api"
)

var lostCauses = []error{
	ErrOutcomeUnknown, context.Canceled, context.DeadlineExceeded, io.EOF, io.ErrUnexpectedEOF,
	net.ErrClosed, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE,
	// The write made a gated call of its own, which may have run.
	api.ErrExecutionClaimed, ErrUnreported,
}

// lostTexts is for the errors that keep only the text of their cause, as those of gRPC and of MCP servers do.
var lostTexts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)` + strings.Join([]string{
		// The caller stopped waiting.
		`request (was )?cancell?ed|context canceled|operation was aborted|AbortError|OutcomeUnknown`,
		`timed out|deadline.?exceeded|ETIMEDOUT|TimeoutError|ReadTimeout`,
		`timeout (of \d|exceeded|expired|reached|after|while|awaiting|waiting)|(due to|i/o|request|read|write|socket|gateway) time-?out`,
		// The connection was lost. Node.js says only "terminated" of a reply that breaks off.
		`connection (was )?(closed|reset|lost|aborted|terminated)|(lost|closed( the)?) connection|other side closed|server disconnected`,
		`socket hang up|ECONNRESET|EPIPE|broken pipe|fetch failed|network error|(?-i:\bEOF\b)|IncompleteRead|premature close|(^|Error: )terminated$`,
		// Python's timeouts have no text, so its MCP servers give an error with no cause.
		`Error (executing|calling) tool \S+: ?$`,
		// A gateway answers 502 or 504, and a server 500, whatever became of the request.
		`(status|status.?code|http(/[\d.]+)?|error|error.code|returned|responded with)\W{1,4}5\d\d\b|\b5\d\d (status|server error)`,
		`internal server error|bad gateway|service unavailable`,
	}, "|"))
})

// WasCutShort reports whether a write that ended in err may have been made all the same, because it was cancelled,
// timed out, lost its connection or got a 5xx. Such a write must not be reported as failed, and a Tool does not.
func WasCutShort(err error) bool {
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return true
	}
	// An HTTP request that failed after the dial may have arrived, whatever the transport calls the failure.
	if request, ok := errors.AsType[*url.Error](err); ok && request.Op != "parse" {
		if failure, ok := errors.AsType[*net.OpError](request); !ok || failure.Op != "dial" {
			return true
		}
	}
	return slices.ContainsFunc(lostCauses, func(cause error) bool { return errors.Is(err, cause) }) ||
		err != nil && lostTexts().MatchString(err.Error())
}
