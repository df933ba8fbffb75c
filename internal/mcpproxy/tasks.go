package mcpproxy

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"
)

// Tasks come in two designs. In MCP 2025-11-25 the client asks for one, and fetches its
// result by tasks/result. From 2026-07-28 the server chooses, and the task's state holds the result.
const (
	tasksPrefix      = "tasks/"
	taskNoticePrefix = "notifications/tasks"
	methodTaskResult = "tasks/result"
	methodGetTask    = "tasks/get"
	methodCancelTask = "tasks/cancel"
	maxTasks         = 1024
)

// tasks are the calls that a session's server runs in the background.
type tasks struct {
	mu   sync.Mutex
	byID recent[string, *task]
}

type task struct {
	running *running
	once    sync.Once
	// state and result are set for a task that the proxy made up, to carry an answer of its own.
	state, result object
}

func (s *session) followTask(id string, t *task) {
	s.tasks.mu.Lock()
	defer s.tasks.mu.Unlock()
	s.tasks.byID.put(id, t)
	s.tasks.byID.trim(maxTasks, s.leaveTask)
}

func (s *session) findTask(id string) *task {
	s.backlog.catchUp()
	s.tasks.mu.Lock()
	defer s.tasks.mu.Unlock()
	t, _ := s.tasks.byID.get(id)
	return t
}

func (s *session) leaveTasks() {
	s.tasks.mu.Lock()
	defer s.tasks.mu.Unlock()
	s.tasks.byID.trim(0, s.leaveTask)
}

func (s *session) leaveTask(t *task) bool {
	if t.running != nil && t.running.entryID != "" {
		t.once.Do(func() { logUnknown(s.log, t.running.entryID) })
	}
	return true
}

// askAboutTask relays a request about a task, and watches the answer for the task's end.
func (s *session) askAboutTask(ctx context.Context, req *message, related func(*message)) *message {
	t := s.findTask(req.params.text("taskId"))
	switch {
	case t == nil:
		return ask(ctx, s.server, req, related)
	case t.running == nil && req.method == methodTaskResult:
		return success(req, t.result)
	case t.running == nil:
		return success(req, t.state)
	case req.method == methodCancelTask:
		t.running.interrupted.Store(true)
	}
	response := ask(ctx, s.server, req, related)
	switch {
	case response.standIn || ctx.Err() != nil:
		return response
	case req.method == methodTaskResult && response.outcome().failed():
		// The error may be about the task, as in "task not found", and say nothing of the write. The task's state tells which.
		state := ask(ctx, s.server, req.with("id", newID()).with("method", methodGetTask), related).result()
		status := state.text("status")
		if reason := failureOf(state); reason != nil && t.running.isOutcomeUnknown(reason) {
			t.once.Do(func() { s.finish(t.running, reason) })
		} else if status == "failed" || status == "completed" && response.outcome().IsError {
			t.once.Do(func() { s.finish(t.running, response) })
		}
		return t.running.annotate(response)
	case req.method == methodTaskResult:
		t.once.Do(func() { s.finish(t.running, response) })
		return t.running.annotate(response)
	case isSet(response.fields["result"]):
		return response.with("result", s.takeTaskState(t, response.result()))
	default:
		return response
	}
}

// takeTaskState finishes t if its state is final, and returns the state that the client is to get.
func (s *session) takeTaskState(t *task, state object) object {
	var final *message
	switch status := state.text("status"); {
	case status == "completed" && isSet(state["result"]):
		final = compose(object{"result": state["result"]})
		state = state.with("result", t.running.annotate(final).fields["result"])
	case status == "failed":
		if final = failureOf(state); final == nil {
			return state // Only tasks/result can say whether the task failed for want of a reply.
		}
	case status == "cancelled":
		// A server may mark a task as cancelled and still let its work run to the end.
		final = failure(nil, codeCancelled, "the task was cancelled: %s", state.text("statusMessage"))
	default:
		return state
	}
	t.once.Do(func() { s.finish(t.running, final) })
	return state
}

// failureOf returns all the reasons in a failed task's state as one error. It is nil if the state gives none.
func failureOf(state object) *message {
	o := compose(state).outcome()
	reasons := strings.TrimSpace(o.errorDetails() + "\n" + state.text("statusMessage"))
	if state.text("status") != "failed" || reasons == "" && !o.failed() {
		return nil
	}
	return failure(nil, cmp.Or(o.errorCode(), codeInternal), "%s", reasons)
}

// overhearTask handles a notification of a task's state, after which a client need not ask again.
func (s *session) overhearTask(m *message) *message {
	t := s.findTask(m.params.text("taskId"))
	if t == nil || t.running == nil {
		return m
	}
	return m.with("params", s.takeTaskState(t, m.params))
}

// asTask wraps an answer that the proxy wrote itself, such as "Not run", in a made-up task. A client that
// asked for its call to run as a task accepts only a task in reply, and then fetches the answer by tasks/result.
// The status is "completed" even for a refusal, since the TypeScript client does not fetch a failed task's result.
func (c *call) asTask(answer *message, text string) *message {
	id, now := "docket-"+rand.Text(), time.Now().UTC().Format(time.RFC3339)
	state := as[object](encode(map[string]any{
		"taskId": id, "status": "completed", "statusMessage": text, "createdAt": now, "lastUpdatedAt": now, "ttl": nil,
	}))
	c.followTask(id, &task{state: state, result: answer.result()})
	return answer.with("result", answer.result().with("task", state))
}
