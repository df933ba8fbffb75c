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

	// The first retry gets the answer that the client missed, and the next one files anew.
	p.call("stubborn", payment).wantError(t, "may or may not have taken effect")
	p.startCall("stubborn", payment)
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
		errorResult("Error executing tool pay: "):                                    "unexecuted",
		errorResult(""):           "unexecuted",
		errorResult("terminated"): "unexecuted",
		errorResult("Error executing tool pay: timed out"):                         "unexecuted",
		strings.Replace(errorResult("timed out"), "[", `[{"type": "image"}, `, 1):  "unexecuted",
		errorResult("fetch failed"):                                                "unexecuted",
		errorResult("The operation was aborted due to timeout"):                    "unexecuted",
		errorResult("timeout of 5000ms exceeded"):                                  "unexecuted",
		errorResult("Request failed with status code 504"):                         "unexecuted",
		errorResult("read tcp: i/o timeout"):                                       "unexecuted",
		errorResult("Post /pay: EOF"):                                              "unexecuted",
		errorResult("Server error '503 Service Unavailable'"):                      "unexecuted",
		rpcError(502, "No luck"):                                                   "unexecuted",
		`"error": {"code": -32603, "message": "No luck", "data": {"status": 500}}`: "unexecuted",
		errorResult("Request failed with status code 402"):                         "failed",
		errorResult("a refund of 500 is too high"):                                 "failed",
		errorResult("timeout must be positive"):                                    "failed",
		errorResult("socket hang up"):                                              "unexecuted",
		errorResult("the card was declined"):                                       "failed",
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
		`"result": {"taskId": "t", "status": "failed"}`:                               "failed",
		`"result": {"taskId": "t", "status": "failed", "statusMessage": "timed out"}`: "unexecuted",
		`"result": {"taskId": "t", "status": "cancelled"}`:                            "unexecuted",
		rpcError(-32602, "Task not found"):                                            "unexecuted",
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

func TestAFailedTaskIsJudgedByItsReason(t *testing.T) {
	for reason, want := range map[string]string{
		rpcError(-32001, "Too slow"):                        "unexecuted",
		rpcError(-32603, "Request timed out"):               "unexecuted",
		errorResult("socket hang up"):                       "unexecuted",
		`"statusMessage": "Output validation error: no id"`: "unexecuted",
		`"ttl": null`: "unexecuted",
		rpcError(-32603, "the card was declined"):  "failed",
		`"statusMessage": "the card was declined"`: "failed",
	} {
		t.Run(reason, func(t *testing.T) {
			r := newRig(t)
			answers := map[string]string{
				"tools/call": `"result": {"resultType": "task", "taskId": "t", "status": "working"}`,
				"tasks/get":  `"result": {"taskId": "t", "status": "failed", ` + reason + `}`,
			}
			p := r.serve(&upstream{answer: func(method string) string { return answers[method] }})
			p.startCall("job", `{}`)
			id := r.approve(`{}`)
			p.answer()
			p.ask("tasks/get", `{"taskId": "t"}`)
			_ = p.end()
			r.wantState(id, want)
		})
	}
}

func TestOnlyTheToolCanFailACallThatHasBegun(t *testing.T) {
	for second, want := range map[string]string{
		rpcError(-32602, "The state has expired"): "unexecuted",
		errorResult("the user said no"):           "failed",
	} {
		t.Run(second, func(t *testing.T) {
			r, rounds := newRig(t), make(chan string, 2)
			rounds <- `"result": {"resultType": "input_required", "requestState": "round-2"}`
			rounds <- second
			p := r.serve(&upstream{answer: func(string) string { return <-rounds }})
			p.startCall("pay", `{}`)
			id := r.approve(`{}`)
			p.answer()
			p.ask("tools/call", `{"name": "pay", "arguments": {}, "requestState": "round-2"}`)
			_ = p.end()
			r.wantState(id, want)
		})
	}
}
