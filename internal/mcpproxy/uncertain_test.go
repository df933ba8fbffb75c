package mcpproxy_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/docket"
)

func TestAnErrorAfterACancellationLeavesTheOutcomeUnknown(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	call := p.startCall("stubborn", payment)
	id := r.approve(`{}`)
	eventually(t, "the write began", func() bool { return p.received("stubborn") != nil })
	p.cancel(call)
	eventually(t, "the server was told", func() bool { return p.received("notifications/cancelled") != nil })

	// A retry that comes before the first call has ended shares its answer, and the next one files anew.
	eventually(t, "a retry was filed", func() bool {
		p.start("tools/call", `{"name": "stubborn", "arguments": `+payment+`, "_meta": {"progressToken": 1}}`)
		return p.next().Method == "notifications/progress"
	})
	if repeats := must(r.ana.Card(t.Context(), r.card())).Repeats; repeats == nil || repeats.EntryID != id || repeats.Outcome != docket.Unexecuted {
		t.Errorf("the retry's card repeats %+v", repeats)
	}
	_ = p.end()
	r.wantState(id, "unexecuted")
}

func TestACancelledTaskLeavesTheOutcomeUnknown(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.startCall("job", `{}`)
	id := r.approve(`{}`)
	p.answer().wantDone(t, "working")
	p.ask("tasks/cancel", `{"taskId": "new"}`).wantDone(t, "cancelled")
	_ = p.end()
	r.wantState(id, "unexecuted")
}

func rpcError(code int, text string) string {
	return fmt.Sprintf(`"error": {"code": %d, "message": %q}`, code, text)
}

func errorResult(text string) string {
	return fmt.Sprintf(`"result": {"isError": true, "content": [{"type": "text", "text": %q}]}`, text)
}

func TestOnlyTheToolsOwnErrorIsReportedAsFailed(t *testing.T) {
	for member, want := range map[string]string{
		rpcError(-32603, "the order is already cancelled"):                           "failed",
		rpcError(-32602, "amount is too high"):                                       "failed",
		rpcError(0, "Request cancelled"):                                             "unexecuted",
		rpcError(-32001, "Too slow"):                                                 "unexecuted",
		rpcError(-32000, "Connection closed"):                                        "unexecuted",
		`"note": "neither a result nor an error"`:                                    "unexecuted",
		rpcError(-32602, "MCP error -32602: Invalid tools/call result: no content"):  "unexecuted",
		rpcError(0, "marshaling output: unsupported value: NaN"):                     "unexecuted",
		errorResult("Output validation error: no id"):                                "unexecuted",
		errorResult("Error executing tool pay: 1 validation error for payOutput"):    "unexecuted",
		errorResult("Error executing tool pay: 1 validation error for payArguments"): "failed",
		errorResult("Error executing tool pay: timed out"):                           "unexecuted",
		strings.Replace(errorResult("timed out"), "[", `[{"type": "image"}, `, 1):    "unexecuted",
		errorResult("socket hang up"):                                                "unexecuted",
		errorResult("the card was declined"):                                         "failed",
	} {
		t.Run(member, func(t *testing.T) {
			r := newRig(t)
			p := r.serve(&upstream{answer: func(string) string { return member }})
			p.startCall("pay", payment)
			id := r.approve(`{}`)
			if answer := p.answer(); want == "unexecuted" {
				answer.wantError(t, "may or may not have taken effect")
			}
			_ = p.end()
			r.wantState(id, want)
		})
	}
}

func TestAGatewaysErrorInJSONRPCLeavesTheOutcomeUnknown(t *testing.T) {
	r := newRig(t)
	r.useUpstream(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"jsonrpc": "2.0", "id": 1, `+rpcError(-32603, "Internal server error")+`}`, http.StatusBadGateway)
	})
	p := r.connect()
	p.startCall("pay", payment)
	id := r.approve(`{}`)
	p.answer().wantError(t, "may or may not have taken effect")
	r.wantState(id, "unexecuted")
}

func TestAnErrorInPlaceOfATasksResultCountsOnlyIfTheTaskFailed(t *testing.T) {
	for state, want := range map[string]string{
		`"result": {"taskId": "t", "status": "failed"}`:    "failed",
		`"result": {"taskId": "t", "status": "cancelled"}`: "unexecuted",
		rpcError(-32602, "Task not found"):                 "unexecuted",
	} {
		t.Run(state, func(t *testing.T) {
			r := newRig(t)
			answers := map[string]string{
				"tools/call": `"result": {"task": {"taskId": "t", "status": "working"}}`, "tasks/result": rpcError(-32603, "No result"), "tasks/get": state,
			}
			p := r.serve(&upstream{answer: func(method string) string { return answers[method] }})
			p.start("tools/call", `{"name": "job", "task": {}}`)
			id := r.approve(`{}`)
			p.answer()
			wantText(t, p.ask("tasks/result", `{"taskId": "t"}`).raw, "No result")
			_ = p.end()
			r.wantState(id, want)
		})
	}
}
