package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

const everyKind = `
tools:
  - name: edit
    entityType: Order
    operation: update
    fields: &fields
      - {name: amount, kind: number}
      - {name: note, kind: text}
      - {name: odd-name, kind: number}
      - {name: plan, kind: enum, allowedValues: [free, pro]}
      - {name: seats, kind: enum, allowedValues: [1, 5]}
      - {name: urgent, kind: boolean}
      - {name: due, kind: date}
      - {name: price, kind: money}
      - {name: fees, kind: money, list: true}
      - {name: tags, kind: text, list: true}
      - {name: sizes, kind: number, list: true}
      - {name: extra, kind: json}
  - {name: remove, entityType: Order, operation: delete, fields: *fields}
  - name: add
    entityType: Order
    operation: create
    fields: [{name: amount, kind: number, required: true}, {name: note, kind: text}]
`

func withCondition(toolName, when string, require docket.RequirementKind) (*config.Config, error) {
	policy := fmt.Sprintf("policies: [{id: p, version: 1, tools: [%s], when: %q, require: %s}]", toolName, when, require)
	return config.Parse("docket.yaml", []byte(everyKind+policy))
}

const (
	holds     = "holds"
	fails     = "fails"
	undecided = "matches a Referral but no Standing Order"
)

// decide tells the three outcomes apart by which kinds of policy match.
func decide(t *testing.T, toolName, when, call string) string {
	t.Helper()
	matches := func(require docket.RequirementKind) bool {
		c, err := withCondition(toolName, when, require)
		if err != nil {
			t.Fatal(err)
		}
		return file(t, c, toolName, "make it 50", call).Policy != nil
	}
	return map[[2]bool]string{{true, true}: holds, {false, false}: fails, {false, true}: undecided}[[2]bool{
		matches(docket.StandingOrder), matches(docket.ReferralRequired),
	}]
}

func TestConditionsOnValues(t *testing.T) {
	manySizes := `"sizes": [` + strings.Repeat("1,", 400) + `1]`
	for _, c := range []struct{ when, args, want string }{
		{`value.amount <= 50`, `"amount": 50.00`, holds},
		{`value.amount <= 50`, `"amount": 50.01`, fails},
		{`value.amount == 50`, `"amount": 5e1`, holds},
		{`50 != value.amount`, `"amount": 50`, fails},
		{`value.amount > -1.5 && value.amount < - 0.5 && 'é' != 'e' && value.amount < .5e1`, `"amount": -1`, holds},
		{`value.amount * 2 > 100`, `"amount": 50.5`, holds},
		{`value.amount * 2 > 100`, `"amount": 50`, fails},
		{`value.amount * 3 == 0.3 && value.amount + 0.2 == 0.3 && 0.3 - value.amount == 0.2`, `"amount": 0.1`, holds},
		{`value.amount / 2 == 2.5 && value.amount % 2 == 1 && -value.amount % 2 == -1`, `"amount": 5`, holds},
		{`int(value.amount) == 5`, `"amount": 5.9`, holds},
		{`value.amount in [1, 2]`, `"amount": 2.0`, holds},
		{`value.amount in [1, 2.5]`, `"amount": 3`, fails},
		{`value["odd-name"] == 1 && "odd-name" in value && !("note" in value)`, `"odd-name": 1`, holds},
		{`value.plan == "pro" && value.seats > 1 && value.urgent`, `"plan": "pro", "seats": 5, "urgent": true`, holds},
		{`value.note + "!" == "no!" && value.note.matches("^n") && size(value.note) == 2`, `"note": "no"`, holds},
		{`value.due < "2027-01-01"`, `"due": "2026-08-03"`, holds},
		{`timestamp(value.due) - timestamp("2026-08-01") == duration("48h")`, `"due": "2026-08-03"`, holds},
		{`timestamp(value.due).getDate() == 4`, `"due": "2026-08-03T23:00:00-05:00"`, holds},
		{`value.price.amount > 100 && value.price.currency == "USD"`, `"price": {"amount": "1000.00", "currency": "USD"}`, holds},
		{`value.price.amount > 100`, `"price": {"amount": "99.00", "currency": "USD"}`, fails},
		{`value.fees.all(f, f.amount < 10)`, `"fees": [{"amount": "9.50", "currency": "USD"}]`, holds},
		{`"vip" in value.tags && value.tags[0] == "a" && value.tags[value.tags.size() - 1] == "vip"`, `"tags": ["a", "vip"]`, holds},
		{`value.sizes.exists_one(s, s > 1) && value.sizes.map(s, s * 2) == [2, 4]`, `"sizes": [1, 2]`, holds},
		{`size(value.sizes.filter(s, s > 5)) > 0`, `"sizes": [1, 2]`, fails},
		{`value.extra.n * 2 == 4 && value.extra["a b"][0] == null && !has(value.extra.x)`, `"extra": {"n": 2, "a b": [null]}`, holds},

		{`value.amount <= 50`, `"note": "x"`, undecided},
		{`source.amount != "Inferred"`, `"note": "x"`, undecided},
		{`confidence.amount < 1`, `"note": "x"`, undecided},
		{`has(value.amount) && value.amount > 50`, `"note": "x"`, fails},
		{`!has(value.amount) || value.amount > 50`, `"note": "x"`, holds},
		{`value.amount > 50 && value.note == "y"`, `"note": "x"`, fails},

		{`value.amount == 0.1`, `"amount": 0.1`, holds},
		{`value.amount > 50`, `"amount": 9007199254740992`, holds},
		{`value.amount > 50`, `"amount": 9007199254740993`, undecided},
		{`value.amount <= 50`, `"amount": 50.000000000000000001`, undecided},
		{`value.price.amount <= 50`, `"price": {"amount": "50.000000000000000001", "currency": "USD"}`, undecided},
		{`!(50 in value.sizes)`, `"sizes": [50.000000000000000001]`, undecided},
		{`value.extra.id != 1`, `"extra": {"id": 9007199254740993}`, undecided},
		{`has(value.amount) && value.note == "x"`, `"note": "x", "amount": 9007199254740993`, holds},

		{`-1 / value.amount < 50`, `"amount": 0`, undecided},
		{`value.extra.n > 1`, `"extra": {"n": "2"}`, undecided},
		{`value.tags[3] == "a"`, `"tags": ["a"]`, undecided},
		{`value.sizes.all(a, a == 1)`, manySizes, holds},
		{`value.sizes.all(a, value.sizes.all(b, a == b))`, manySizes, undecided},

		{`has(value.note) && value.note == ""`, `"note": null`, holds},
		{`!has(value.amount)`, `"amount": null`, fails},
		{`value.amount != 5`, `"amount": null`, undecided},
		{`value.due < "2027"`, `"due": ""`, undecided},
	} {
		if got := decide(t, "edit", c.when, `{"entityId": "o-1", "args": {`+c.args+`}}`); got != c.want {
			t.Errorf("%s with %.60s: %s, want: %s", c.when, c.args, got, c.want)
		}
	}
}

func TestConditionsOnTheRestOfAProposal(t *testing.T) {
	const edit = `{"entityId": "o-1", "args": {"amount": 50, "note": "x"}, "confidence": {"amount": 1, "note": 0.25},
		"previous": {"amount": 20, "plan": "retired", "odd-name": "7", "due": null}}`
	for _, c := range []struct{ tool, when, call, want string }{
		{"edit", `tool == "edit" && userId == "ana" && entityId == "o-1"`, edit, holds},
		{"edit", `source.amount == "Conversation" && source["note"] in ["Inferred"]`, edit, holds},
		{"edit", `confidence.amount == 1 && populatedConfidence == 0.25 && emptyFieldCount == 0`, edit, holds},
		{"edit", `value.amount > previous.amount * 2`, edit, holds},
		{"edit", `previous.plan == "retired" && !has(value.plan)`, edit, holds},
		{"edit", `has(previous.due) || has(previous.note)`, edit, fails},
		{"edit", `previous.note != "x"`, edit, undecided},
		{"edit", `previous["odd-name"] != 7`, edit, undecided},
		{"remove", `value.deleted && previous.amount < 5`, `{"entityId": "o-1", "previous": {"amount": 1}}`, holds},
		{"add", `entityId == "" && emptyFieldCount == 1 && !has(value.amount)`, `{"args": {"note": "x"}}`, holds},
		{"add", `value.amount <= 50`, `{"args": {"note": "x"}}`, undecided},
	} {
		if got := decide(t, c.tool, c.when, c.call); got != c.want {
			t.Errorf("%s: %s, want: %s", c.when, got, c.want)
		}
	}
}

func TestABadConditionStopsTheStart(t *testing.T) {
	for when, want := range map[string]string{
		`value.amout > 1`:                      `undefined field 'amout' (for tool "edit")`,
		`has(previous.amout)`:                  `undefined field 'amout'`,
		`source["amout"] == "Inferred"`:        `undefined field 'amout'`,
		`value.price.amout > 1`:                `undefined field 'amout'`,
		`value.deleted`:                        `undefined field 'deleted'`,
		`value.amount > "x"`:                   `wrong type`,
		`value.amount == "50"`:                 `wrong type`,
		`value.price.amount > "100"`:           `wrong type`,
		`value.price > 100`:                    `wrong type`,
		`value.tags.exists(t, t > 1)`:          `wrong type`,
		`value.amount`:                         `must be a boolean`,
		`company == "acme"`:                    `undeclared reference to 'company'`,
		`value.amount >`:                       `Syntax error`,
		`value.note.matches("(")`:              `invalid matches argument`,
		`source.amount == "conversation"`:      `unknown source "conversation"`,
		`value.plan in ["free", "por"]`:        `"por" is not among the allowedValues`,
		`"por" != value.plan`:                  `"por" is not among the allowedValues`,
		`value.amount < 9007199254740993`:      `9007199254740993 has more digits`,
		`value.amount < 50.000000000000000001`: `50.000000000000000001 has more digits`,
		strings.Repeat("(", 999) + "true":      `recursion`,
	} {
		_, err := withCondition("edit", when, docket.StandingOrder)
		if err == nil || !strings.HasPrefix(err.Error(), `docket.yaml:24: the condition of policy "p": `) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s", when, err, want)
		}
	}
}

func TestOneConditionIsTypedForEachOfItsTools(t *testing.T) {
	c, err := withCondition("edit, add", `value.amount > 5`, docket.ReferralRequired)
	if err != nil {
		t.Fatal(err)
	}
	if file(t, c, "add", "", `{"args": {"amount": 6}}`).Policy == nil ||
		file(t, c, "edit", "", `{"entityId": "o", "args": {"amount": 5}}`).Policy != nil ||
		file(t, c, "remove", "", `{"entityId": "o", "args": {"amount": 6}}`).Policy != nil {
		t.Error("the policy should match the add of 6 alone")
	}
	if _, err := withCondition("edit, add", `value.urgent`, docket.StandingOrder); err == nil || !strings.Contains(err.Error(), `for tool "add"`) {
		t.Errorf("got %v, want the tool that lacks the field", err)
	}
}
