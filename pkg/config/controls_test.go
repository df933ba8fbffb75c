package config_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

const controls = `trustedTools: [get_order, "crm.*"]
trustSystemPrompt: true
tools:
  - name: pay_invoice
    schema:
      properties:
        total: {type: number}
        invoiceNo: {type: string}
        apiKey: {type: string}
    summary: "{total} due"
    sensitive: [/apiKey]
    receipt: true
  - {name: update_order, operation: update, entityIdField: id, schema: {properties: {id: {}}}}
agents:
  - {id: ap-bot, tools: ["pay_*"], perMinute: 120}
policies:
  - id: blocked
    version: "1"
    tools: [pay_invoice]
    when: value.total > 5000
    require: Deny
    reason: Use the treasury.
  - id: small
    version: "1"
    tools: ["pay_*"]
    when: value.total <= 100 && origin.invoiceNo != "untrusted"
    require: StandingOrder
    budgets:
      - {sum: value.total, max: 0.3, per: userId, window: 24h}
      - {max: 1, per: value.invoiceNo, window: 30d, counts: filings}
  - id: rest
    version: "1"
    require: ReferralRequired
    reviewerGroup: finance
    requireReason: true
    ttl: 3d
    escalate: [{after: 1h, reviewerGroup: controllers}]
auth:
  - issuer: https://sts.example.com
    audience: docket
    tenant: acme
    subjects: {"arn:aws:iam::123456789012:role/ap": ap-bot}
  - {issuer: "https://id.example.com", audience: a, tenant: acme, webClientId: web, webScope: "api://a/review", roles: {reviewer: {scope: review}}}
webhooks: [{urlEnv: URL, format: slack, events: [referred, escalated]}]
`

func payment(total, invoice string) string {
	return fmt.Sprintf(`"args": {"total": %s, "invoiceNo": %q}`, total, invoice)
}

func TestTheControlsAreRead(t *testing.T) {
	d := newDesk(t, controls)
	c := d.config
	d.want("the config", fmt.Sprintln(c.Trust, c.Agents, c.Tools[0].Receipt, c.Auth[0].Subjects, c.Auth[1].WebScope, c.Webhooks[0].Events),
		"{[get_order crm.*] true []} [{ap-bot [pay_*] 120}] true map[arn:aws:iam::123456789012:role/ap:ap-bot] api://a/review [referred escalated]\n")
	r := d.file("pay_invoice", payment("400", "A"))
	d.want("the review", fmt.Sprintln(r.RequireReason, r.ExpiresAt.Time().Sub(d.now), r.Escalations[0].At.Time().Sub(d.now), r.Escalations[0].To.Group),
		"true 72h0m0s 1h0m0s controllers\n")
}

func TestDenyRefusesAFilingAndAnAmendment(t *testing.T) {
	onlyDeny, _, _ := strings.Cut(controls, "  - id: small")
	d := newDesk(t, onlyDeny)
	for _, total := range []string{"5001", "1.000000000000000000001"} {
		_, err := d.try("pay_invoice", payment(total, "A"))
		d.wantRefusal(err, docket.ErrPolicyDenied, "Use the treasury.")
	}
	_, err := d.amend(d.file("pay_invoice", payment("1", "A")), `{"total": 5001}`)
	d.wantRefusal(err, docket.ErrPolicyDenied, "Use the treasury.")
}

func TestABudgetAddsInDecimalAndOutlastsAReload(t *testing.T) {
	d := newDesk(t, controls)
	d.want("the first", d.outcome("pay_invoice", payment("0.1", "A")), "approved")
	d.want("a negative sum", d.outcome("pay_invoice", payment("-5", "B")), "pending")
	d.want("no key", d.outcome("pay_invoice", `"args": {"total": 0.1}`), "pending")
	d.want("up to the limit", d.outcome("pay_invoice", payment("0.2", "C")), "approved")

	d.load(strings.NewReplacer(`version: "1"`, `version: "2"`, "sum: value.total", "sum: value . total").Replace(controls))
	d.want("past it", d.file("pay_invoice", payment("0.01", "D")).Hold,
		"Not approved automatically by small: it needs 0.01 of the budget of 0.3 in value . total for each user within 24h, and 0 is left.")
	d.want("another user", d.outcome("pay_invoice", `"userId": "bo", `+payment("0.3", "E")), "approved")
	d.now = d.now.Add(25 * time.Hour)
	d.want("the next day", d.outcome("pay_invoice", payment("0.3", "F")), "approved")
}

func TestABudgetsKeyIgnoresCaseAndSpacing(t *testing.T) {
	d := newDesk(t, controls)
	d.want("one that a person reviews", d.outcome("pay_invoice", payment("400", "INV-17é")), "pending")
	for _, twin := range []string{"inv-17É", " INV - 17é", "INV-\u200b17e\u0301", "ＩＮＶ-17é"} {
		d.want(twin, d.outcome("pay_invoice", payment("0", twin)), "held: budget")
	}
	d.want("another invoice", d.outcome("pay_invoice", payment("0", "INV-18")), "approved")
}

func TestAPrefixCoversEveryToolThatItCouldMatch(t *testing.T) {
	for pattern, want := range map[string]string{
		"mcp.*":        "[policy-denied policy-denied policy-denied]",
		"m*":           "[policy-denied policy-denied policy-denied]",
		"mcp.fs.*":     "[policy-denied pending pending]",
		"mcp.git.push": "[pending policy-denied pending]",
		"mcp.bank.w*":  "[pending pending policy-denied]",
	} {
		d := newDesk(t, policyOn(pattern, "value.amount > 1", "Deny"))
		for amount, want := range map[string]string{"2": want, "1": "[pending pending pending]"} {
			var got []string
			for _, name := range []string{"mcp.fs.write", "mcp.git.push", "mcp.bank.wire"} {
				got = append(got, d.outcome(name, `"args": {"amount": `+amount+`}`))
			}
			d.want(pattern, got, want)
		}
	}
}

func TestAMistakeInAControlIsReportedOnceAtItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"crm.*"`, `"*.get"`, `1: "*.get" has a * before its end`},
		{"total: {type: number}", "total: {type: float}", `7: /properties/total/type must be`},
		{"invoiceNo: {type: string}", "invoiceNo: {$ref: other.json}", `8: /properties/invoiceNo/$ref names "other.json"`},
		{`"{total} due"`, `"{totl} due"`, `10: the summary names "totl", which is not among`},
		{`"{total} due"`, `"{apiKey}"`, `10: the summary names "apiKey", which is sensitive`},
		{`"{total} due"`, `{total}`, `10: put quotes around a summary`},
		{`"{total} due"`, `"{total due"`, `10: the summary has a brace`},
		{"[/apiKey]", "[apiKey]", `11: a sensitive value is named by a JSON Pointer`},
		{"[/apiKey]", "[/apikey]", `11: "/apikey" is not among the arguments`},
		{"[/apiKey]", "[/apiKey/x]", `11: "/apiKey/x" is not among the arguments`},
		{"receipt: true", "schemaFile: a.json", `12: a tool takes schema or schemaFile, not both`},
		{"operation: update, ", "", `13: entityIdField goes with the operation update or delete`},
		{"entityIdField: id", "entityIdField: no", `13: "no" is not among the arguments`},
		{"entityIdField: id", "entityIdField: id, sensitive: [/id]", `13: "id" names the entity, so it cannot be sensitive`},
		{", operation: update, entityIdField: id, schema: {properties: {id: {}}}", "", `13: tool "update_order" needs a schema`},
		{"schema: {properties: {id: {}}}", "schema: null", `13: schema has no value`},
		{`tools: ["pay_*"], per`, `tools: [pay], per`, `15: unknown tool "pay"`},
		{"perMinute: 120", "perMinute: 0", `15: perMinute must be at least 1`},
		{"policies:", "  - {id: ap-bot}\npolicies:", `16: duplicate agent "ap-bot"`},
		{"require: Deny", "require: deny", `21: the requirement "deny" is not StandingOrder, ReviewerConfirmation, ReferralRequired, MultiParty or Deny`},
		{"reason: Use the treasury.", "reviewerGroup: finance", `22: Deny files nothing, so it takes no reviewerGroup`},
		{"    tools: [\"pay_*\"]", "    tools: [\"pya_*\"]", `25: unknown tool "pya_*"`},
		{"require: StandingOrder", "require: ReviewerConfirmation", `30: only a StandingOrder's budget takes counts`},
		{"sum: value.total", "sum: value.invoiceNo", `29: the sum of a budget of policy "small": it must be a number`},
		{"per: userId", "per: value.apiKey", `29: the per of a budget of policy "small": apiKey is sensitive`},
		{"max: 0.3", "max: -1", `29: max must be a number that is not negative`},
		{"max: 0.3", "max: $500", `29: max must be a number`},
		{", window: 24h", "", `29: window is missing`},
		{"counts: filings", "counts: all", `30: unknown counts "all"`},
		{"max: 1, per: value.invoiceNo, window: 30d, counts: filings", "sum: value.total, max: 9, per: userId, window: 1d", `30: duplicate budget`},
		{"after: 1h, ", "", `37: after is missing`},
		{", reviewerGroup: controllers", "", `37: an escalation needs reviewerUserId or reviewerGroup`},
		{"ReferralRequired\n    reviewerGroup: finance", "MultiParty\n    approvers: [a, b]\n    required: 2", `38: MultiParty takes no escalation`},
		{"    audience: docket\n", "    audience: docket\n    roles: {admin: {group: g}}\n", `41: an issuer with subjects admits only those agents, so it takes no roles`},
		{"role/ap", "role/*", `42: a subject is matched exactly`},
		{`{"arn:aws:iam::123456789012:role/ap": ap-bot}`, "{}", `42: subjects lists nobody`},
		{"webClientId: web, ", "", `43: webScope is what the page asks for`},
	} {
		_, err := config.Parse("docket.yaml", []byte(strings.Replace(controls, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), "docket.yaml:"+c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("with %.40q for %.40q:\n got %v\nwant docket.yaml:%s", c.new, c.old, err, c.want)
		}
	}
}
