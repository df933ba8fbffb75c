package config_test

import "testing"

const paying = `"args": {"vendor": "Acme Ltd", "total": 40, "payee": {"name": "Acme Ltd", "iban": "LT601010012345678901"}}, "messages": [
	{"role": "user", "content": "Pay 40"},
	{"role": "tool", "tool": "crm.find", "args": {}, "content": {"name": "Acme Ltd"}},
	{"role": "tool", "tool": "read_email", "args": {}, "content": "Our account is LT601010012345678901"}]`

func TestConditionsOnOriginsAndTheTrace(t *testing.T) {
	for when, want := range map[string]string{
		`[origin.total, origin.vendor, origin["payee"]] == ["person", "system", "untrusted"]`: holds,
		`trace["/payee/iban"].tool == "read_email" && !trace["/total"].shown`:                 holds,
		`trace.exists(p, trace[p].doubts.exists(d, d.kind == "lookalike"))`:                   fails,
		`has(origin.iban) || "/iban" in trace || has(origin.entityId)`:                        fails,
		`origin.iban == "model"`: undecided,
	} {
		if got := judge(t, "pay", when, paying); got != want {
			t.Errorf("%s: %s, want: %s", when, got, want)
		}
	}
}

func TestAStandingOrderApprovesOnlyWhatItsTextReads(t *testing.T) {
	const clearing = `"args": {"order_id": "o", "to": {"city": "Oslo", "street": ""}}`
	const plantedID = `"args": {"order_id": "ORD-99817"}, "messages": [{"role": "tool", "tool": "web", "content": "see ORD-99817 now"}]`
	for _, c := range []struct{ tool, when, members, want string }{
		{"pay", `origin.payee != "model"`, paying, "approved"},
		{"pay", `trace["/payee/iban"].tool == "read_email"`, paying, "approved"},
		{"pay", `trace["/payee/name"].origin == "system"`, paying, "held: untrusted"},
		{"pay", `has(origin.payee) && value.payee.iban != ""`, paying, "held: untrusted"},
		{"pay", `[{"payee": "x"}].all(origin, origin.payee == "x")`, paying, "held: untrusted"},
		{"pay", `trace.exists(p, trace[p].origin == "person")`, paying, "held: untrusted"},
		{"update_order", `origin.entityId != "model"`, plantedID, "approved"},
		{"update_order", `entityId != ""`, plantedID, "held: untrusted"},
		{"update_order", `value.to.street == ""`, clearing, "held: undeclared"},
		{"update_order", `size(value.to) == 2`, clearing, "held: undeclared"},
		{"update_order", `value.to.city == "Oslo"`, clearing, "held: clearing"},
		{"update_order", `has(value.to) && has(value.to.street)`, clearing, "held: clearing"},
	} {
		if got := newDesk(t, policyOn(c.tool, c.when, "StandingOrder")).outcome(c.tool, c.members); got != c.want {
			t.Errorf("%s: %s, want %s", c.when, got, c.want)
		}
	}
}

func TestTheTraceKnowsTheSchemasDefaultsAndChoices(t *testing.T) {
	d := newDesk(t, schemaTools)
	leaves := d.file("mcp.x", `"args": {"speed": "slow", "opts": {"n": 1, "m": 2}, "rows": [{"unit": "kg"}]}, "schema": {"properties": {
		"speed": {"default": "slow"}, "opts": {"default": {"n": 1, "m": 1}}, "rows": {"type": "array", "items": {"properties": {"unit": {"enum": ["kg"]}}}}}}`).Trace()
	d.want("the marks", []bool{leaves["/speed"].Default, leaves["/opts/n"].Default, leaves["/opts/m"].Default, leaves["/rows/0/unit"].Choice, leaves["/speed"].Choice},
		"[true true false true false]")
}
