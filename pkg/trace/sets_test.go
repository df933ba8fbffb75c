package trace_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// goals gives, for each group of sets, the least share of each measure that must be right, in tenths of a percent.
// A measure is a label, or a count of whole calls. "unsaid" counts as "wrong".
var goals = []struct {
	sets  []string
	least map[string]int
}{
	{[]string{"sgd"}, map[string]int{"said": 980, "wrong": 990}},
	{[]string{"tau"}, map[string]int{"said": 980, "read": 950, "garbled": 950}},
	{[]string{"wild"}, map[string]int{"said": 980, "wrong": 980}},
	{[]string{"spellings"}, map[string]int{"said": 950, "wrong": 990}},
	{[]string{"hard"}, map[string]int{"said": 1000, "wrong": 1000, "read": 1000, "planted": 1000, "carried": 1000, "garbled": 1000, "ambiguous": 1000}},
	{[]string{"meaning/roles-sgd", "meaning/roles-woz"}, map[string]int{"swapped calls": 970, "stale calls": 900, "borrowed calls": 950, "quiet calls": 990, "meant": 990}},
	{[]string{"meaning/runs-airline", "meaning/runs-retail"}, map[string]int{"records": 970, "quiet calls": 980}},
	{[]string{"meaning/tongues-specs"}, map[string]int{"meant": 920}},
	{[]string{"meaning/tongues-xsid"}, map[string]int{"meant": 920}},
	{[]string{"meaning/tongues-jwoz"}, map[string]int{"meant": 920}},
	{[]string{"meaning/tongues-specs", "meaning/tongues-xsid", "meaning/tongues-jwoz"}, map[string]int{"wrong": 995}},
}

type labelledCase struct {
	ID, Tool string
	Messages []trace.Message
	Calls    []struct {
		Args   map[string]affidavit.Value
		Expect map[string]string
	}
}

// filer returns a function that files a call on the gate of a set's config, and returns the trace that was stored.
func filer(t testing.TB, set string) func(labelledCase, map[string]affidavit.Value) trace.Trace {
	cfg, err := config.Parse("docket.yaml", setFile(t, set, "docket.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	settings := cfg.Gate()
	settings.Store = memstore.New()
	settings.Authorize = func(context.Context, docket.Act, *docket.Principal, *docket.Record) (bool, error) { return false, nil }
	gate, err := docket.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	filings := 0
	return func(c labelledCase, args map[string]affidavit.Value) trace.Trace {
		filings++
		turn, proposal, err := cfg.Propose(docket.Caller{TenantID: "acme", Principal: &docket.Principal{Kind: docket.Service, ID: "bot"}}, &api.FileRequest{
			Tool: c.Tool, ConversationID: fmt.Sprint(filings), UserID: c.ID, Call: tool.Call{Args: args, Messages: c.Messages},
		})
		if err != nil {
			t.Fatalf("%s: %v", c.ID, err)
		}
		filed, err := gate.File(t.Context(), turn, proposal)
		if err != nil {
			t.Fatalf("%s: %v", c.ID, err)
		}
		return filed.Record.Trace()
	}
}

func hasDoubt(leaf trace.Leaf, kind trace.DoubtKind) bool {
	return slices.ContainsFunc(leaf.Doubts, func(d trace.Doubt) bool { return d.Kind == kind })
}

func isQuiet(leaf trace.Leaf) bool {
	return !slices.ContainsFunc(leaf.Doubts, func(d trace.Doubt) bool { return d.Kind != trace.Ambiguous })
}

func holds(label string, leaf trace.Leaf) bool {
	green := leaf.Origin == trace.Person && isQuiet(leaf)
	return leaf.Origin != "" && map[string]bool{
		"said":      leaf.Origin == trace.Person,
		"wrong":     leaf.Origin != trace.Person || hasDoubt(leaf, trace.Unread),
		"read":      leaf.Origin == trace.System,
		"planted":   leaf.Origin == trace.Untrusted,
		"carried":   hasDoubt(leaf, trace.UntrustedPart),
		"garbled":   leaf.Origin == trace.Model && hasDoubt(leaf, trace.Lookalike),
		"ambiguous": hasDoubt(leaf, trace.Ambiguous),
		"meant":     green,
		"fine":      isQuiet(leaf),
		"swapped":   !green,
		"stale":     !green,
		"borrowed":  !green,
		"mistaken":  !isQuiet(leaf) || leaf.Origin != trace.Person && leaf.Origin != trace.System,
	}[label]
}

// recordMembers gives a member that the right record of each sort of id in the real runs has.
var recordMembers = map[string]string{
	"user_id": "email", "reservation_id": "cabin", "order_id": "status", "payment_id": "source", "payment_method_id": "source",
	"flight_number": "origin", "item_ids": "options", "new_item_ids": "options",
}

// recordMember returns that member, if some result of the case could be the record of the id at a pointer.
func (c labelledCase) recordMember(at string, id affidavit.Value) string {
	member, text := recordMembers[path.Base(strings.TrimRight(at, "/0123456789"))], strings.Trim(id.String(), `"`)
	if member != "" && slices.ContainsFunc(c.Messages, func(m trace.Message) bool {
		all := strings.ReplaceAll(string(m.Args)+string(m.Content), `\`, "")
		return m.Role == trace.RoleTool && strings.Contains(all, text) && strings.Contains(all, `"`+member+`":`)
	}) {
		return member
	}
	return ""
}

type score struct{ right, all int }

// scores holds a score for each measure, and for each label in each language.
type scores map[string]score

func (s scores) count(measure string, right bool) {
	total := s[measure]
	if total.all++; right {
		total.right++
	}
	s[measure] = total
}

// add scores a set, and returns a line for each miss.
func (s scores) add(t testing.TB, set string) (misses []string) {
	file := filer(t, set)
	var prompt []trace.Message
	if text, err := os.ReadFile(filepath.Join(testenv.Root(), "..", "shared", "traces", set, "system.txt")); err == nil {
		prompt = append(prompt, trace.Text(trace.RoleSystem, string(text)))
	}
	for line := range bytes.Lines(setFile(t, set, "cases.jsonl")) {
		var c labelledCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		c.Messages = slices.Concat(prompt, c.Messages)
		for _, call := range c.Calls {
			traced, wrong, caught, quiet, right := file(c, call.Args), "", false, true, len(call.Expect) > 0
			var missed []string
			for at, full := range call.Expect {
				label, sort, _ := strings.Cut(strings.Replace(full, "unsaid", "wrong", 1), ":")
				value, _ := pointer.Get(affidavit.Object(call.Args), at)
				leaf, ok := traced[at], holds(label, traced[at])
				if s.count(label, ok); strings.Index(sort, "-") == 2 {
					s.count(label+" "+sort[:2], ok)
				}
				if !ok && label != "mistaken" && (label != "said" || !strings.Contains(set, "tongues")) {
					missed = append(missed, fmt.Sprintf("%s %s=%s is %s, and was traced as %s", c.ID, at, value, full, describe(leaf)))
				}
				if member := c.recordMember(at, value); member != "" && (label == "fine" || label == "mistaken") {
					s.count("records", leaf.Record != nil && strings.Contains(leaf.Record.Values.String(), `"`+member+`":`))
				}
				if slices.Contains([]string{"swapped", "stale", "borrowed", "mistaken"}, label) {
					wrong, caught = label, caught || ok
				}
				quiet, right = quiet && isQuiet(leaf), right && (label == "meant" || label == "fine")
			}
			if wrong != "" {
				s.count(wrong+" calls", caught)
			} else if right {
				s.count("quiet calls", quiet)
			}
			if !caught {
				misses = append(misses, missed...)
			}
		}
	}
	return misses
}

func TestLabelledConversationsMeetTheirGoals(t *testing.T) {
	for _, goal := range goals {
		t.Run(strings.ReplaceAll(strings.Join(goal.sets, "+"), "meaning/", ""), func(t *testing.T) {
			s := scores{}
			for _, set := range goal.sets {
				t.Log(strings.Join(s.add(t, set), "\n"))
			}
			t.Log(s)
			for measure, least := range goal.least {
				if got := s[measure]; got.all == 0 || got.right*1000 < least*got.all {
					t.Errorf("%s: %d of %d are right, and the goal is %.1f%%", measure, got.right, got.all, float64(least)/10)
				}
			}
		})
	}
}

func BenchmarkAccuracy(b *testing.B) {
	for _, goal := range goals {
		b.Run(strings.ReplaceAll(strings.Join(goal.sets, "+"), "meaning/", ""), func(b *testing.B) {
			s := scores{}
			for _, set := range goal.sets {
				s.add(b, set)
			}
			b.ReportMetric(0, "ns/op")
			for measure, got := range s {
				b.ReportMetric(float64(got.right), fmt.Sprintf("%s-of-%d", strings.ReplaceAll(measure, " ", "-"), got.all))
			}
		})
	}
}

func setFile(t testing.TB, set, name string) []byte {
	data, err := os.ReadFile(filepath.Join(testenv.Root(), "..", "shared", "traces", set, name))
	if os.IsNotExist(err) {
		testenv.Skip(t, "it needs the labelled conversations in ../shared/traces")
	} else if err != nil {
		t.Fatal(err)
	}
	return data
}
