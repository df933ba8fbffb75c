package bench

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// The peers' workload: a proposal of ten text fields of 285 characters each.
const (
	fieldCount  = 10
	fieldLength = 285
	tenant      = "acme"
	everyone    = "everyone"
)

var lastReview atomic.Int64

func workloadYAML() string {
	yaml := "defaultReviewerGroup: " + everyone + "\ntrustedTools: [list_orders]\ntools:\n  - name: note\n    entityType: Note\n    operation: create\n    fields:\n"
	for i := range fieldCount {
		yaml += fmt.Sprintf("      - {name: field%d, kind: text}\n", i)
	}
	return yaml + `  - {name: tip, schema: {type: object, properties: {amount: {type: number}, order: {type: string}}}}
`
}

// smallTips is the policy that approves what tip returns.
const smallTips = `policies: [{id: small, version: "1", tools: [tip], when: 'value.amount > 0 && value.amount <= 50 && origin.amount == "person"', require: StandingOrder}]`

func tip() *api.FileRequest {
	return &api.FileRequest{
		Tool: "tip", ConversationID: fmt.Sprint("call-", lastReview.Add(1)), UserID: "ana", Utterance: "Tip the driver $12",
		Call: tool.Call{Args: map[string]affidavit.Value{"amount": affidavit.MustParseValue("12")}},
	}
}

func workloadConfig(b *testing.B) *config.Config {
	cfg, err := config.Parse("docket.yaml", []byte(workloadYAML()))
	check(b, err)
	return cfg
}

// proposal returns a new filing for userID, with each field's text from text, which is given an id of that field's own.
func proposal(userID string, text func(id string) string) *api.FileRequest {
	id := fmt.Sprint("review-", lastReview.Add(1))
	args := make(map[string]affidavit.Value, fieldCount)
	for i := range fieldCount {
		args[fmt.Sprint("field", i)] = affidavit.Text(text(fmt.Sprint(id, i)))
	}
	return &api.FileRequest{Tool: "note", ConversationID: id, UserID: userID, Call: tool.Call{Args: args}}
}

// withConversation adds the messages that led to a filing. The person gave one of its values, a tool's result has another, and the rest are the model's.
func withConversation(req *api.FileRequest) *api.FileRequest {
	said, _ := req.Args["field0"].Text()
	result := trace.Message{Role: trace.RoleTool, Tool: "search", Args: []byte(`{"query":"notes"}`), Content: []byte(`{"note":` + req.Args["field1"].String() + `}`)}
	req.Messages = []trace.Message{trace.Text(trace.RoleUser, "Please note this down: "+said), result, trace.Text(trace.RoleUser, "Yes, go ahead")}
	return req
}

func peersText(id string) string { return strings.Repeat(id+" ", 40)[:fieldLength] }

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func writeFile(b *testing.B, name, content string) string {
	path := filepath.Join(b.TempDir(), name)
	check(b, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// build compiles a program of this module and returns its path.
func build(b *testing.B, pkg string, flags ...string) string {
	return buildIn(b, testenv.Root(), pkg, flags...)
}

func buildIn(b *testing.B, module, pkg string, flags ...string) string {
	binary := filepath.Join(b.TempDir(), filepath.Base(pkg))
	cmd := exec.Command("go", append(append([]string{"build", "-buildvcs=false", "-o", binary}, flags...), pkg)...)
	cmd.Dir, cmd.Stderr = module, os.Stderr
	check(b, cmd.Run())
	return binary
}

func percentile[T time.Duration | float64](samples []T, q float64) T {
	return slices.Sorted(slices.Values(samples))[int(math.Ceil(q*float64(len(samples))))-1]
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// report gives a benchmark's own figures, by unit, in place of ns/op.
func report(b *testing.B, figures map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range figures {
		b.ReportMetric(value, unit)
	}
}
