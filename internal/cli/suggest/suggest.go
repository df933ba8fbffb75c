// Package suggest learns a config from an export: the tools that were called, and the Standing Orders that people's decisions support.
//
// It reads the export three times, and keeps only counts. The first pass drafts an order for each tool from what was approved.
// The second narrows it until nothing that was rejected or amended would pass. The third is a backtest, which counts what it would approve.
package suggest

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/cli/backtest"
	"github.com/docket/docket/internal/cli/exportfile"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

const (
	// leastSupport is how many approvals by people an order needs, to be more than a comment.
	leastSupport = 20
	// maxTools bounds the memory, since an agent chooses the names of the tools that it observes.
	maxTools = 1000
)

// Lines is an export that can be read more than once.
type Lines = iter.Seq2[*exportfile.Line, error]

// A history is what an export shows of one tool.
type history struct {
	name string
	// schema is the last that the agent sent.
	schema affidavit.Value
	// hidden counts how often each pointer was hidden, and sensitive holds those that the config should hide.
	hidden    map[string]int
	sensitive map[string]bool
	hasEntity bool
	// all, approved and observed are the values of every call, of those that people approved unchanged, and of those only observed.
	all, approved, observed sample
	calls, refused          int

	order *order
	// whyNone says why there is no order.
	whyNone string
}

// A verdict is what an entry says about approving calls like it unseen.
type verdict int

const (
	undecided verdict = iota // it expired, or no person saw it
	onlyObserved
	approved
	// refused entries were rejected or amended, or went to a stricter policy than one person's confirmation.
	refused
)

func verdictOf(l *exportfile.Line) verdict {
	switch kind := l.Entry.Requirement.Kind; {
	case l.Observed != nil && l.Observed.Outcome == api.WouldDeny, kind == docket.ReferralRequired, kind == docket.MultiParty:
		return refused
	case l.Observed != nil && l.Observed.Outcome == api.WouldReview:
		return onlyObserved
	case l.RejectedOrAmended(), wasRevoked(l):
		return refused
	case l.ReviewStatus == api.ReviewApproved && kind == docket.ReviewerConfirmation:
		return approved
	default:
		return undecided
	}
}

func wasRevoked(l *exportfile.Line) bool {
	return slices.ContainsFunc(l.History, func(a docket.Activity) bool { return a.Kind == api.ActivityRevoked })
}

// A study is one run over an export.
type study struct {
	file    *file
	tools   map[string]*history
	sources sources
}

// Config returns the given config, which may be empty, with what the export supports added. name is that config's path.
func Config(ctx context.Context, name string, given []byte, export Lines) (string, error) {
	f, err := readFile(name, given)
	if err != nil {
		return "", err
	}
	s := &study{file: f, tools: map[string]*history{}, sources: sources{}}
	for _, pass := range []func(context.Context, Lines) error{s.draft, s.narrow, s.count} {
		if err := pass(ctx, export); err != nil {
			return "", err
		}
	}
	text := s.render(true)
	_, err = config.Parse(name, []byte(text))
	return text, err
}

func (s *study) histories() []*history {
	return slices.SortedFunc(maps.Values(s.tools), func(a, b *history) int { return strings.Compare(a.name, b.name) })
}

func (s *study) draft(_ context.Context, export Lines) error {
	for line, err := range export {
		if err != nil {
			return err
		}
		name := line.Entry.ToolName
		if s.tools[name] == nil && len(s.tools) < maxTools && !strings.Contains(name, "*") {
			s.tools[name] = &history{name: name, hidden: map[string]int{}, sensitive: map[string]bool{}}
		}
		if h := s.tools[name]; h != nil {
			h.add(line, s.tracedNow(line))
			s.sources.add(s.tracedNow(line), &s.file.config.Trust)
		}
	}
	for _, h := range s.tools {
		h.findSensitive()
		h.order, h.whyNone = draftOrder(h, s.file.config.Tool(h.name))
	}
	return nil
}

// tracedNow returns a line's trace under the given config's trust.
func (s *study) tracedNow(l *exportfile.Line) trace.Trace {
	traced, _ := trace.Retrusted(l.TraceAsFiled(), s.file.config.Trust)
	return traced
}

func (h *history) add(l *exportfile.Line, traced trace.Trace) {
	values := valuesOf(l)
	if h.calls++; l.Observed != nil && l.Observed.Outcome == api.WouldRefuse {
		return
	}
	h.all.add(values, traced)
	if _, declares := pointer.Get(l.Schema, "/properties"); declares {
		h.schema = l.Schema
	}
	for _, at := range l.SensitivePatterns {
		if at = withAnyItem(at); h.hidden[at] > 0 || len(h.hidden) < maxMembers {
			h.hidden[at]++
		}
	}
	h.hasEntity = h.hasEntity || l.Entry.Affidavit.EntityID != nil
	switch v := verdictOf(l); {
	case v == refused:
		h.refused++
	case isHeld(traced):
	case v == approved:
		h.approved.add(values, traced)
	case v == onlyObserved:
		h.observed.add(values, traced)
	}
}

// findSensitive keeps a value from reviewers only if it is named like a credential, or was hidden more often than not.
// Otherwise one key that was pasted into an email would hide the body of every email.
func (h *history) findSensitive() {
	for at, times := range h.hidden {
		if times*2 > h.all.root.find(at).count || trace.IsCredential(strings.TrimRight(at, "/*"), affidavit.Text("text")) {
			h.sensitive[at] = true
		}
	}
}

// valuesOf returns a call's arguments as they were filed.
func valuesOf(l *exportfile.Line) map[string]affidavit.Value {
	values := l.AsFiled().Values()
	for _, spec := range l.Fields {
		if spec.Fixed || l.Entry.Affidavit.Field(spec.Name) != nil && l.Entry.Affidavit.Field(spec.Name).Source() == affidavit.Empty {
			delete(values, spec.Name)
		}
	}
	return values
}

// isHeld reports whether a call has a doubt or an untrusted value. No suggested order passes such a call.
func isHeld(traced trace.Trace) bool {
	for _, leaf := range traced {
		if len(leaf.Doubts) > 0 || leaf.Origin == trace.Untrusted {
			return true
		}
	}
	return false
}

func (s *study) narrow(_ context.Context, export Lines) error {
	for line, err := range export {
		if err != nil {
			return err
		}
		h := s.tools[line.Entry.ToolName]
		if h != nil && h.order != nil && verdictOf(line) == refused && !isHeld(s.tracedNow(line)) && !h.order.exclude(valuesOf(line), s.tracedNow(line)) {
			h.order, h.whyNone = nil, "what people turned down looks like what they approved"
		}
	}
	return nil
}

// count puts the drafted orders, without their budgets, through the real gate.
func (s *study) count(ctx context.Context, export Lines) error {
	c, err := config.Parse(s.file.name, []byte(s.render(false)))
	if err != nil {
		s.dropOrdersThatDoNotLoad()
		c, err = config.Parse(s.file.name, []byte(s.render(false)))
	}
	if err != nil {
		return fmt.Errorf("the suggested config does not load: %w", err)
	}
	c.DefaultReviewerGroup = cmp.Or(c.DefaultReviewerGroup, "anyone")
	for result, err := range backtest.Replay(ctx, c, export) {
		if err != nil {
			return err
		}
		h := s.tools[result.Line.Entry.ToolName]
		if h == nil || h.order == nil || result.Outcome.Kind != backtest.Approved || result.Outcome.Policy != s.idOf(h) {
			continue
		}
		if verdictOf(result.Line) == refused {
			h.order, h.whyNone = nil, "what people turned down looks like what they approved"
		} else {
			h.order.count(result.Line)
		}
	}
	for _, h := range s.tools {
		if o := h.order; o != nil && o.approvals+o.observations == 0 {
			h.order, h.whyNone = nil, "a safe one would have approved none of its calls"
		}
	}
	return nil
}

// dropOrdersThatDoNotLoad tries each order alone, so that one tool whose arguments changed their types does not stop the rest.
func (s *study) dropOrdersThatDoNotLoad() {
	for _, h := range s.tools {
		alone := study{file: s.file, tools: map[string]*history{h.name: h}}
		if _, err := config.Parse(s.file.name, []byte(alone.render(false))); err != nil {
			h.order, h.whyNone = nil, "its past calls do not fit its schema today"
		}
	}
}

// idOf returns an id for a tool's order that the given config does not use.
func (s *study) idOf(h *history) string {
	id := "routine-" + strings.ToValidUTF8(h.name[:min(len(h.name), 200)], "")
	// The underscores stay if another tool has the same name with dashes.
	if s.tools[strings.ReplaceAll(h.name, "_", "-")] == nil {
		id = strings.ReplaceAll(id, "_", "-")
	}
	for n, first := 2, id; slices.ContainsFunc(s.file.config.Policies, func(p docket.Policy) bool { return p.Describe().ID == id }); n++ {
		id = fmt.Sprint(first, "-", n)
	}
	return id
}
