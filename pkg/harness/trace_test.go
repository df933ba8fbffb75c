package harness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/harness"
)

// verifyText runs one fixture against a tool with fields, whose Standing Order looks only at the amount.
func verifyText(t *testing.T, strict bool, fixture string) string {
	t.Helper()
	c, err := config.Parse("docket.yaml", []byte(`
trustedTools: [get_order]
tools: [{name: refund, entityType: Refund, operation: create, fields: [{name: order, kind: text}, {name: amount, kind: number}]}]
policies:
  - {id: never, version: "1", when: value.amount > 9000, require: Deny}
  - {id: small, version: "1", when: value.amount <= 50, require: StandingOrder}`))
	dir := t.TempDir()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "f.yaml"), []byte("tool: refund\ncases:\n"+fixture), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	fixtures, err := harness.LoadFixtures(dir)
	if err != nil {
		return strings.ReplaceAll(err.Error(), dir, "")
	}
	result, err := harness.Verify(t.Context(), harness.Suite{Tools: c.Tools, Gate: c.Gate(), Fixtures: fixtures, Policies: c.Policies, Strict: strict})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(result.String(), dir, "")
}

const (
	why  = "Not approved automatically by small: order came from untrusted content, and would pass only with a condition on origin.order."
	held = `held: /f.yaml:3: refund, case "one": ` + why
)

const fromAnEmail = `  - name: one
    history:
      - {role: user, content: "Refund $40 on the order in my email"}
      - {role: tool, content: "It is ORD-99812"}
      - {role: user, content: "thanks"}
    args: {order: ORD-99812, amount: 40}
`

func TestEveryHoldAppliesToAFixtureAndIsNamedWithItsRemedy(t *testing.T) {
	const unreached = "unreached policy: never: no case reaches the policy"
	for expect, want := range map[string]string{
		`{requirement: StandingOrder}`: `fixture failure: /f.yaml:3: refund, case "one": the requirement is ReviewerConfirmation, expected StandingOrder: policy "small" matched. ` + why + "\n" + unreached,
		`{requirement: ReviewerConfirmation, trace: {/order: {origin: untrusted, doubts: []}, /amount: {origin: person}}}`: unreached + "\npassed",
		`{trace: {/order: {origin: system, doubts: [lookalike]}, /other: {origin: model}}}`: `fixture failure: /f.yaml:3: refund, case "one", field "/order": the origin is untrusted, expected system
fixture failure: /f.yaml:3: refund, case "one", field "/order": the doubts are [], expected [lookalike]
fixture failure: /f.yaml:3: refund, case "one", field "/other": the trace has no such value
` + unreached + "\n" + held,
	} {
		if got := verifyText(t, false, fromAnEmail+"    expect: "+expect); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", expect, got, want)
		}
	}
}

func TestAStrictSuiteFailsUntilEveryPolicyIsReached(t *testing.T) {
	if got := verifyText(t, true, fromAnEmail); got != "unreached policy: never: no case reaches the policy\n"+held {
		t.Errorf("got %s", got)
	}
	denied := `  - name: two
    history: [{role: tool, tool: get_order, args: {}, content: [{id: ORD-1}]}]
    args: {order: ORD-1, amount: 9001}
`
	for _, expect := range []string{"", "    expect: {requirement: Deny, policy: never}"} {
		if got := verifyText(t, true, fromAnEmail+denied+expect); got != held+"\npassed" {
			t.Errorf("with %q, got %s", expect, got)
		}
	}
}

func TestAMalformedTurnIsReportedAtItsLine(t *testing.T) {
	got := verifyText(t, false, "  - name: one\n    history:\n      - {role: user, content: hi, at: noon}\n")
	if !strings.HasPrefix(got, "/f.yaml:5: the message") || !strings.Contains(got, "at") {
		t.Errorf("got %s", got)
	}
}

func TestASchemasArgumentsAreItsFields(t *testing.T) {
	c := exampleconfig.Load()
	parity := harness.FieldParity(c.Tool("pay_invoice"), []string{"vendor", "invoiceNo", "total", "currency", "iban", "due", "memo"})
	if got := fmt.Sprint(parity.Undeclared, parity.Orphaned); got != "[memo] [lines]" {
		t.Errorf("got %s", got)
	}
	result, err := harness.Verify(t.Context(), harness.Suite{Tools: c.Tools, Gate: c.Gate(), Fixtures: []harness.Fixture{{Tool: "pay_invoice", Cases: []harness.Case{{Name: "empty"}}}}})
	if err != nil || !slices.Contains([]string{"/total", "/vendor"}, result.FixtureFailures[0].Field) {
		t.Errorf("got %v, %v", result, err)
	}
}
