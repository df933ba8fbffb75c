package config_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/docket/docket/internal/test/seeded"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// A madeArgument is one argument of a made-up tool and call, with what the model of the holds needs to know of it.
type madeArgument struct {
	name, schema, value, said, clause string
	// These say what the clause does with the value, and what the schema says of it.
	reads, floored     bool
	declared, offered  bool
	accepted, negative bool
}

// A clause holds for the values that its sort of argument is given.
type clause struct {
	text           string
	reads, floored bool
}

var (
	anyClauses = []clause{{text: "true"}, {text: "has(value.NAME)"}, {text: `origin.NAME != "untrusted"`, reads: true}, {text: `trace["/NAME"].origin != "reviewer"`, reads: true}}
	sorts      = []struct {
		schema  string
		values  []string
		offered bool
		clauses []clause
	}{
		{schema: `{type: number}`, values: []string{"431", "-7250"}, clauses: []clause{
			{"value.NAME <= 9000", true, false}, {"value.NAME > -9000 && value.NAME < 9000", true, true}, {"value.NAME != 17", true, false},
			{"value.NAME * value.NAME < 1e9", true, true}, {"value.NAME != null", false, false}, {"size(string(value.NAME)) < 200", false, false},
		}},
		{schema: `{type: string}`, values: []string{`"ZQ-58213"`}, clauses: []clause{
			{`value.NAME == "ZQ-58213"`, true, false}, {`value.NAME in ["ZQ-58213", "x"]`, true, false}, {`value.NAME.startsWith("ZQ")`, false, false},
			{`value.NAME.matches("^ZQ-[0-9]+$")`, false, false}, {`size(value.NAME) > 2`, false, false}, {`value.NAME != ""`, false, false},
			{`!(value.NAME in ["x"])`, false, false}, {`value.NAME > "A"`, false, false},
		}},
		{schema: `{type: string}`, values: []string{`"2031-05-09"`}, clauses: []clause{{`timestamp(value.NAME) > now`, true, false}, {`value.NAME >= "2030"`, true, false}}},
		{schema: `{type: boolean}`, values: []string{"true"}, offered: true, clauses: []clause{{"value.NAME", true, false}}},
		{schema: `{enum: [crushed, tardy]}`, values: []string{`"tardy"`}, offered: true},
		{schema: `{enum: [USD, KWD]}`, values: []string{`"KWD"`}, clauses: []clause{{`value.NAME == "KWD"`, true, false}}},
		{schema: `{type: string, default: plain}`, values: []string{`"plain"`}, offered: true},
		{schema: `{type: string}`, values: []string{`""`}, offered: true},
		// Reading one member says nothing of the other.
		{schema: `{properties: {a: {type: string}, b: {type: string}}}`, values: []string{`{"a": "Quill", "b": "WX-99107"}`}, clauses: []clause{
			{`value.NAME.a == "Quill"`, false, false}, {`value.NAME.a == "Quill" && value.NAME.b == "WX-99107"`, true, false},
		}},
		{schema: `{type: array, items: {type: string}}`, values: []string{`["vip", "PL-20417"]`}, clauses: []clause{
			{`"vip" in value.NAME`, false, false}, {`value.NAME.exists(t, t == "vip")`, false, false}, {`value.NAME.all(t, t in ["vip", "PL-20417"])`, true, false},
		}},
	}
)

func makeArgument(t *rapid.T, i int) madeArgument {
	// Each sort is used once in a call, so that no two arguments share a value.
	sort := sorts[i]
	a := madeArgument{name: fmt.Sprint("arg", string(rune('a'+i))), schema: sort.schema, value: rapid.SampledFrom(sort.values).Draw(t, "value")}
	a.declared, a.accepted = rapid.IntRange(0, 5).Draw(t, "declared") > 0, rapid.IntRange(0, 3).Draw(t, "accepted") == 0
	a.offered, a.negative = sort.offered && (a.declared || a.value == "true" || a.value == `""`), strings.HasPrefix(a.value, "-")
	isLeaf := !strings.ContainsAny(a.value, "{[")
	if isLeaf && a.value != "true" && a.value != `""` && rapid.Bool().Draw(t, "said") {
		a.said = strings.Trim(a.value, `"`)
	}
	clauses := slices.Concat(sort.clauses, anyClauses)
	if !isLeaf {
		clauses = clauses[:len(clauses)-1] // Only a leaf has a trace.
	}
	if a.clause = "true"; a.declared {
		c := rapid.SampledFrom(clauses).Draw(t, "clause")
		a.clause, a.reads, a.floored = strings.ReplaceAll(c.text, "NAME", a.name), c.reads, c.floored
	}
	return a
}

// modelHold is the three holds as the docs give them. without takes one of them out.
func modelHold(args []madeArgument, open, invites bool, without api.HoldKind) api.HoldKind {
	for _, hold := range []struct {
		kind    api.HoldKind
		applies func(madeArgument) bool
	}{
		{api.HeldForUndeclared, func(a madeArgument) bool { return !a.declared && !a.accepted && !open && !invites }},
		{api.HeldForNegative, func(a madeArgument) bool { return a.negative && a.reads && !a.floored }},
		{api.HeldForModel, func(a madeArgument) bool { return a.said == "" && !a.reads && !a.accepted && (open || !a.offered) }},
	} {
		if hold.kind != without && slices.ContainsFunc(args, hold.applies) {
			return hold.kind
		}
	}
	return ""
}

func TestAnOrderApprovesOnlyWhatItAccountedFor(t *testing.T) {
	// decisive counts the calls that only one hold keeps from being approved.
	decisive := map[api.HoldKind]int{}
	seeded.Check(t, func(rt *rapid.T) {
		var args []madeArgument
		var properties, clauses, accept, values, words []string
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(sorts)-1), 1, 3, rapid.ID).Draw(rt, "sorts") {
			a := makeArgument(rt, i)
			args, clauses, values = append(args, a), append(clauses, a.clause), append(values, fmt.Sprintf("%q: %s", a.name, a.value))
			words = append(words, a.said)
			if a.declared {
				properties = append(properties, a.name+": "+a.schema)
			}
			if a.accepted {
				accept = append(accept, a.name)
			}
		}
		open, invites := rapid.IntRange(0, 4).Draw(rt, "open") == 0, rapid.IntRange(0, 4).Draw(rt, "invites") == 0
		declaration := fmt.Sprintf("{name: act, schema: {type: object, properties: {%s}%s}}", strings.Join(properties, ", "), map[bool]string{true: ", additionalProperties: true"}[invites])
		if open {
			declaration = `{name: "act*"}`
		}
		text := fmt.Sprintf("tools: [%s]\npolicies: [{id: p, version: '1', require: StandingOrder, accept: [%s], when: '%s'}]",
			declaration, strings.Join(append(accept, "entityId"), ", "), strings.Join(clauses, " && "))
		c, err := config.Parse("docket.yaml", []byte(text))
		if err != nil {
			rt.Fatalf("%v in\n%s", err, text)
		}
		call := `{"args": {` + strings.Join(values, ", ") + `}}`
		r := file(t, c, "act", "Use these: "+strings.Join(words, "; "), call)
		got, want := api.HoldKind(""), modelHold(args, open, invites, "")
		if r.Hold != nil {
			got = r.Hold.Kind
		}
		if got != want || (r.Status == docket.Approved) != (want == "") {
			rt.Fatalf("%s is %s and held for %q, want %q, under\n%s", call, r.Status, got, want, text)
		}
		if modelHold(args, open, invites, want) == "" {
			decisive[want]++
		}
	})
	for _, kind := range []api.HoldKind{"", api.HeldForUndeclared, api.HeldForNegative, api.HeldForModel} {
		if decisive[kind] == 0 {
			t.Errorf("no call was decided by the hold %q alone, so taking it out would go unnoticed", kind)
		}
	}
}

func TestHoldsSeeThroughTheWaysRoundThem(t *testing.T) {
	const tools = `
tools:
  - {name: pay, schema: {properties: {total: {type: number}, cost: {type: string}, currency: {enum: [points, miles]}, meta: {type: object},
      lines: {type: array, items: {properties: {qty: {type: number}}}}}}}
  - {name: put, entityType: E, operation: create, fields: [{name: price, kind: money}, {name: extra, kind: json}]}
  - {name: drop, operation: delete, entityIdField: id, schema: {properties: {id: {type: string}}}}
  - {name: close, entityType: E, operation: delete}
`
	for _, c := range []struct{ tool, policy, call, want string }{
		{"pay", `when: "value.total <= 50 && sum(value.lines.map(l, l.qty)) == value.total"`, `"args": {"total": -900, "lines": [{"qty": -900}]}`, "negative /total"},
		{"pay", `when: "value.total > 0 && sum(value.lines.map(l, l.qty)) == value.total"`, `"args": {"total": 5, "lines": [{"qty": 7}, {"qty": -2}]}`, "approved"},
		{"pay", `when: "double(value.cost) <= 50"`, `"args": {"cost": "-900.00"}`, "negative /cost"},
		{"pay", `when: "value.total > 0"`, `"args": {"total": 5, "currency": "miles"}`, "model /currency"},
		{"pay", `when: "value.lines.all(l, l.qty > 0)"`, `"args": {"lines": [{"qty": 1, "gift": true}]}`, "undeclared /lines/0/gift"},
		{"pay", `when: "value.total > 0"`, `"args": {"total": 5, "meta": {"x": true}}`, "undeclared /meta/x"},
		{"pay", `when: "value.total > 0", accept: ["*"]`, `"args": {"total": 5}, "concerns": [{"text": "odd"}]`, "concern "},
		{"pay", `when: "value.total > 0", accept: ["*"]`, `"args": {"total": 5}, "concerns": [{"text": "odd", "pointer": "/total"}]`, "doubt /total"},
		{"pay", `when: "int(value.total) <= 100"`, `"args": {"total": -5000}`, "negative /total"},
		{"pay", `when: "value.lines != []"`, `"args": {"lines": [{"qty": 99999}]}`, "model /lines/0/qty"},
		{"pay", `when: "value.lines == null || size(value.lines) < 3"`, `"args": {"lines": [{"qty": 99999}]}`, "model /lines/0/qty"},
		{"pay", `when: 'value.cost == "a@b.co" || value.cost.endsWith("@acme.com")'`, `"args": {"cost": "made-up@acme.com"}`, "model /cost"},
		{"pay", `when: 'value.cost in ["x"] || value.cost.matches("^Z[0-9]$")'`, `"args": {"cost": "Z7"}`, "model /cost"},
		{"pay", `when: '!(value.cost != "x" && size(value.cost) != 2)'`, `"args": {"cost": "Z7"}`, "model /cost"},
		{"pay", `when: 'value.cost == "Z7" && value.cost.matches("^Z[0-9]$")'`, `"args": {"cost": "Z7"}`, "approved"},
		{"pay", `reason: any`, `"args": {"total": -5, "other": "x"}`, "approved"},
		{"put", `when: 'value.price.amount <= 50 && value.price.currency == "USD"'`, `"args": {"price": {"amount": "-90", "currency": "USD"}}`, "negative /price/amount"},
		{"put", `when: "value.price.amount > 0"`, `"args": {"price": {"amount": "9", "currency": "KWD"}}`, "model /price/currency"},
		{"put", `when: "has(value.extra)"`, `"args": {"extra": {"deep": {"flag": true}}}`, "approved"},
		{"drop", `when: 'userId == "ana"'`, `"args": {"id": "A-77"}`, "model /id"},
		{"drop", `when: 'entityId == "A-77"'`, `"args": {"id": "A-77"}`, "approved"},
		{"drop", `when: 'userId == "ana"', accept: [entityId]`, `"args": {"id": "A-77"}`, "approved"},
		{"close", `when: 'entityId.startsWith("A-")'`, `"entityId": "A-77"`, "model entityId"},
		{"close", `when: 'entityId in ["A-77"]'`, `"entityId": "A-77"`, "approved"},
	} {
		cfg, err := config.Parse("docket.yaml", []byte(tools+"policies: [{id: p, version: '1', require: StandingOrder, tools: ["+c.tool+"], "+c.policy+"}]"))
		if err != nil {
			t.Fatal(err)
		}
		r := file(t, cfg, c.tool, "Go ahead", "{"+c.call+"}")
		got := string(r.Status)
		if r.Hold != nil {
			got = string(r.Hold.Kind) + " " + r.Hold.Pointer
		}
		if got != c.want {
			t.Errorf("%s under %s: got %s, want %s", c.call, c.policy, got, c.want)
		}
	}
}
