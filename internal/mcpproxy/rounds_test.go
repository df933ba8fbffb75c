package mcpproxy_test

import (
	"strings"
	"testing"
)

func TestOneClaimCoversEveryRoundOfACall(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.start("tools/call", `{"name": "ask", "arguments": {"n": 1}, "requestState": "from-another-call"}`)
	id := r.approve(`{"n": 2}`)
	p.answer().wantDone(t, "input_required")
	r.wantState(id, "unexecuted")

	p.ask("tools/call", `{"name": "ask", "arguments": {"n": 1}, "requestState": "round-2", "inputResponses": {"sure": {}}}`).wantDone(t, "done", "n was changed to 2")
	r.wantState(id, "executed")
	r.wantEntries(1)
	wantText(t, p.wantRuns("ask", 2)[1], `{"n":2}`, "inputResponses")
}

func TestStartingACallOverNeedsANewApproval(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.startCall("ask", `{}`)
	first := r.approve(`{}`)
	p.answer()
	p.startCall("ask", `{}`)
	r.card()
	p.wantRuns("ask", 1)
	_ = p.end()
	r.wantState(first, "unexecuted")
}

func TestACallThatIsNeverRetriedFailsOnlyIfItsToolNeverBegan(t *testing.T) {
	for tool, want := range map[string]string{"ask": "unexecuted", "connect": "failed"} {
		t.Run(tool, func(t *testing.T) {
			r := newRig(t)
			p := r.connect()
			p.startCall(tool, `{}`)
			id := r.approve(`{}`)
			p.answer()
			_ = p.end()
			r.wantState(id, want)
		})
	}
}

func TestOnlyATasksFinalResultIsReported(t *testing.T) {
	for name, c := range map[string]struct{ call, method, task string }{
		"asked for by the client": {`{"name": "job", "arguments": {"n": 1}, "task": {}}`, "tasks/result", "old"},
		"chosen by the server":    {`{"name": "job", "arguments": {"n": 1}}`, "tasks/get", "new"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			p := r.connect()
			p.start("tools/call", c.call)
			id := r.approve(`{"n": 2}`)
			p.answer().wantDone(t, "working")
			r.wantState(id, "unexecuted")
			p.ask(c.method, `{"taskId": "`+c.task+`"}`).wantDone(t, "done", "n was changed to 2")
			r.wantState(id, "executed")
		})
	}
}

func TestAClientThatAsksForATaskIsRefusedInOne(t *testing.T) {
	r := newRig(t)
	r.opts.Wait = 0
	p := r.connect()
	task := p.ask("tools/call", `{"name": "job", "task": {}}`).Result.Task
	if state := p.ask("tasks/get", `{"taskId": "`+task.TaskID+`"}`); !strings.Contains(state.raw, `"status":"completed"`) {
		t.Errorf("got %s", state.raw)
	}
	p.ask("tasks/result", `{"taskId": "`+task.TaskID+`"}`).wantError(t, "waiting")
}

func TestOneClaimCoversTheRetryAfterTheUserIsSentToAURL(t *testing.T) {
	r := newRig(t)
	p := r.connect()
	p.startCall("connect", `{"n": 1}`)
	id := r.approve(`{"n": 2}`)
	wantText(t, p.answer().raw, "-32042")
	r.wantState(id, "unexecuted")

	p.call("connect", `{"n": 1}`).wantDone(t, "n was changed to 2")
	r.wantState(id, "executed")
	r.wantEntries(1)
}
