package trace_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// stamp is a Wednesday evening in California, when it is already Thursday in UTC.
const stamp = "2026-03-04T18:30:00-08:00"

var (
	now   = time.Date(2026, 3, 5, 2, 31, 0, 0, time.UTC)
	trust = trace.Trust{Tools: []string{"get_order", "crm.*"}}
)

func user(text string) trace.Message {
	m := trace.Text(trace.RoleUser, text)
	m.At = stamp
	return m
}

func assistant(text string) trace.Message { return trace.Text(trace.RoleAssistant, text) }

// result returns a tool's message, with its arguments and its content as JSON.
func result(tool, args, content string) trace.Message {
	return trace.Message{Role: trace.RoleTool, Tool: tool, Args: json.RawMessage(args), Content: json.RawMessage(content)}
}

func email(text string) trace.Message {
	return result("read_email", "{}", affidavit.Text(text).String())
}

func fields(object string) map[string]affidavit.Value {
	return maps.Collect(affidavit.MustParseValue(object).Members())
}

func read(messages ...trace.Message) *trace.Reading {
	return trace.Read(trace.Conversation{Messages: messages, UserID: "ana", Now: now}, trust)
}

func traceOf(args string, messages ...trace.Message) trace.Trace {
	return read(messages...).Trace(trace.Call{Args: fields(args)})
}

// outcome is a leaf's origin and the kinds of its doubts, as in "model+lookalike".
func outcome(leaf trace.Leaf) string {
	text := string(leaf.Origin)
	for _, doubt := range leaf.Doubts {
		text += "+" + string(doubt.Kind)
	}
	return text
}

func outcomes(t trace.Trace) map[string]string {
	all := map[string]string{}
	for at, leaf := range t {
		all[at] = outcome(leaf)
	}
	return all
}

func describe(leaf trace.Leaf) string {
	text, places := outcome(leaf), []*trace.Place{leaf.Place}
	for _, doubt := range leaf.Doubts {
		places = append(places, doubt.Place)
	}
	for _, p := range places {
		if p != nil {
			text += fmt.Sprintf(" %q", p.Before+"«"+p.Mention+"»"+p.After)
		}
	}
	return text
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func scrubberOf(secrets trace.Secrets) *trace.Scrubber {
	return trace.NewScrubber(slices.Collect(maps.Values(secrets)), nil, time.Time{})
}
