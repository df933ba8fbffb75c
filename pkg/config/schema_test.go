package config_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

const schemaTools = `trustedTools: [find_vendor, "crm.*"]
tools:
  - name: pay
    summary: "{total} to {vendor}, {/lines/0/sku}"
    sensitive: [/apiKey, /cards/*/number]
    schema:
      type: object
      properties:
        vendor: {type: string}
        total: {type: number}
        invoiceNo: {type: string}
        iban: {type: string}
        note: {type: [string, "null"]}
        cost: {anyOf: [{type: number}, {type: string}]}
        speed: {enum: [slow, fast], default: slow}
        apiKey: {type: string, minLength: 8}
        headers: {type: object}
        payee: {type: object, properties: {name: {type: string}, iban: {type: string}}}
        cards: {type: array, items: {type: object, properties: {number: {type: string}, share: {type: number}}}}
        lines: {type: [array, "null"], items: {$ref: "#/$defs/line"}}
      required: [vendor]
      $defs:
        line: {type: object, properties: {sku: {type: string}, qty: {type: integer}, unit: {enum: [box, kg]}, parts: {type: array, items: {$ref: "#/$defs/line"}}}}
  - name: update_order
    operation: update
    entityIdField: order_id
    sensitive: [/pin]
    schema: {type: object, properties: {order_id: {type: [string, integer]}, note: {}, pin: {}, to: {type: object}}}
  - {name: purge, operation: delete, schema: {type: object}}
  - name: "mcp.*"
  - {name: "mcp.bank.*", schema: {required: [amount]}}
`

func TestValuesAreTheArgumentsExactlyAsGiven(t *testing.T) {
	d := newDesk(t, schemaTools)
	const args = `{"extra":[],"iban":"","lines":[{"qty":3.0,"sku":"A"}],"note":null,"total":12345678901234567890.10,"vendor":"Acme"}`
	r := d.file("pay", `"args": `+args)
	d.want("the values", r.Values(), args)
	d.want("the summary", tool.Summarize(r), "12345678901234567890.10 to Acme, A")
	d.want("a summary with gaps", tool.Summarize(d.file("pay", `"args": {"vendor": "B", "total": 1e6}`)), "1000000 to B, (none)")

	var fields []string
	for _, spec := range r.Fields {
		fields = append(fields, spec.Name+":"+string(spec.Kind))
	}
	d.want("the fields", fields, "[vendor:text total:number iban:text note:text lines:json extra:json]")
	d.want("the entity", r.Affidavit.EntityType+" "+r.Label, "pay Create")
}

func TestACallWithNoArgumentsHasAMarkerThatIsNotAValue(t *testing.T) {
	d := newDesk(t, schemaTools)
	for name, members := range map[string]string{"mcp.fs.sync": `"utterance": "true"`, "mcp.git.gc": `"args": {}`, "purge": `"entityId": "x"`} {
		r := d.file(name, members)
		d.want(name, fmt.Sprint(len(r.Affidavit.Fields), r.Values(), r.Affidavit.Fields[0].Source()), "1 map[]Inferred")
		_, err := d.amend(r, `{"`+r.Fields[0].Name+`": false}`)
		d.wantRefusal(err, docket.ErrInvalidField, "cannot be amended")
	}
}

func TestOnlyAnOpenToolTakesTheFilingsSchema(t *testing.T) {
	d := newDesk(t, schemaTools)
	const brought = `"description": "Writes a file", "schema": {"properties": {"path": {"type": "string"}}}`
	r := d.file("mcp.fs.write", brought+`, "args": {"path": "a"}`)
	d.want("the tool", r.ToolName+" "+r.Affidavit.EntityType+" "+r.Description, "mcp.fs.write mcp.fs.write Writes a file")
	_, err := d.amend(r, `{"/path": 5}`)
	d.wantRefusal(err, docket.ErrInvalidField, "/path must be a string")
	_, err = d.try("mcp.fs.write", `"schema": {"type": "text"}`)
	d.wantRefusal(err, docket.ErrInvalidField, "the schema of mcp.fs.write cannot be used: /type must be")
	_, err = d.try("mcp.bank.wire", brought)
	d.wantRefusal(err, docket.ErrInvalidField, "/amount is required")
	d.want("a name outside the prefix", d.outcome("mcp", ``), "unknown-tool")
}

func TestAnAmendedCallMustFitTheSchema(t *testing.T) {
	d := newDesk(t, schemaTools)
	r := d.file("pay", `"args": {"vendor": "Acme", "note": "n", "cost": "1.50", "apiKey": "sk-12345678", "lines": [{"qty": 1}]}`)
	_, err := d.amend(r, `{"/lines/0/qty": 1.5, "vendor": null}`)
	d.wantRefusal(err, docket.ErrInvalidField, "/lines/0/qty must be a whole number; /vendor is required")
	if r, err = d.amend(r, `{"/lines/0/qty": 6, "/note": null, "cost": 2}`); err != nil {
		t.Fatal(err)
	}
	d.want("the values", r.Values(), `{"apiKey":"[sensitive]","cost":2,"lines":[{"qty":6}],"note":null,"vendor":"Acme"}`)
}

func TestAllThatNameTheEntityMustAgree(t *testing.T) {
	d := newDesk(t, schemaTools)
	d.want("a number", *d.file("update_order", `"args": {"order_id": 17.0}`).Affidavit.EntityID, "17")
	d.want("given twice", *d.file("update_order", `"entityId": "o-1", "args": {"order_id": "o-1"}`).Affidavit.EntityID, "o-1")
	for _, members := range []string{
		`"args": {"note": "x"}`, `"entityId": "o-1", "args": {}`, `"entityId": "o-2", "args": {"order_id": "o-1"}`,
		`"args": {"order_id": "o-1"}, "evidence": {"order_id": ` + vouched(`"o-2"`) + `}`,
	} {
		_, err := d.try("update_order", members)
		d.wantRefusal(err, docket.ErrInvalidField, "/order_id names the entity")
	}
	_, err := d.amend(d.file("update_order", `"args": {"order_id": "o-1"}`), `{"order_id": "o-2"}`)
	d.wantRefusal(err, docket.ErrInvalidField, "cannot be amended")
}

func vouched(value string) string {
	return `{"value": ` + value + `, "source": "External", "binding": {"kind": "external-ref", "ref": {"system": "erp", "recordId": ` + fmt.Sprintf("%q", value) + `}}}`
}

func TestEvidenceMayGiveARequiredArgumentAndMustFit(t *testing.T) {
	d := newDesk(t, schemaTools)
	d.want("the values", d.file("pay", `"evidence": {"vendor": `+vouched(`"Acme"`)+`}`).Values(), `{"vendor":"Acme"}`)
	_, err := d.try("pay", `"args": {"vendor": "Acme"}, "evidence": {"vendor": `+vouched(`5`)+`}`)
	d.wantRefusal(err, docket.ErrInvalidField, "with the evidence, /vendor must be a string")
}

func TestOmitBlankTakesNullAndEmptyTextForNotGiven(t *testing.T) {
	d := newDesk(t, `tools:
  - {name: plain, entityType: P, operation: update, fields: &f [{name: nick, kind: text}, {name: email, kind: text}, {name: age, kind: number}]}
  - {name: fields, entityType: P, operation: update, omitBlank: true, fields: *f}
  - name: strict
    operation: update
    omitBlank: true
    schema: {properties: {nick: {type: string}, email: {type: [string, "null"], minLength: 3}, age: {type: [number, "null"]}}, required: [nick, email, age]}
policies: [{id: nick, version: 1, when: size(value.nick) < 20, accept: ["*"], require: StandingOrder}]`)
	const kimmy = `"entityId": "p", "args": {"nick": "Kimmy", "email": "", "age": null}`
	d.want("without it", d.outcome("plain", kimmy), "held: clearing")
	for _, name := range []string{"fields", "strict"} {
		r := d.file(name, kimmy)
		d.want(name, fmt.Sprint(r.Status, r.Values()), `approvedmap[nick:"Kimmy"]`)
	}
	_, err := d.try("strict", `"entityId": "p", "args": {"nick": ""}`)
	d.wantRefusal(err, docket.ErrInvalidField, "/nick is required")
}

func TestASchemaFileIsReadFromInsideTheConfigsFolder(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "config")
	for name, text := range map[string]string{
		"secret.json":             `{}`,
		"config/schemas/pay.json": "\uFEFF{\r\n\t\"required\": [\"total\"]\r\n}\r\n",
		"config/pay.yaml":         "required: [total]",
		"config/type.json":        "{\n\"properties\": {\n\"a\": {\n\"type\": \"text\"}}}",
		"config/comma.json":       "{\n\"a\": 1,\n\"b\" 2}",
		"config/type.yaml":        "properties:\n  a:\n    minimum: low",
	} {
		path := filepath.Join(outside, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("../secret.json", filepath.Join(folder, "link.json")); err != nil {
		t.Fatal(err)
	}
	load := func(file string) (*config.Config, error) {
		return config.Parse(filepath.Join(folder, "docket.yaml"), fmt.Appendf(nil, "tools:\n  - {name: a, schemaFile: %[1]q}\n  - {name: b, schemaFile: %[1]q}", file))
	}
	for file, want := range map[string]string{"./schemas/pay.json": "schemas/pay.json", `schemas\pay.json`: "schemas/pay.json", "pay.yaml": "pay.yaml"} {
		if c, err := load(file); err != nil || c.Tools[1].Schema.String() != `{"required":["total"]}` || strings.Join(c.SchemaFiles, " ") != want {
			t.Errorf("%s: got %+v, %v", file, c, err)
		}
	}
	for file, want := range map[string]string{
		"../secret.json":                      "schemaFile must be a relative path inside",
		filepath.Join(outside, "secret.json"): "schemaFile must be a relative path inside",
		"link.json":                           `schemaFile "link.json" cannot be read: path escapes`,
		"none.json":                           `schemaFile "none.json" cannot be read: no such file`,
		"schemas":                             `schemaFile "schemas" cannot be read: it must be a file`,
		"type.json":                           "type.json:4: /properties/a/type must be",
		"comma.json":                          "comma.json:3: invalid JSON",
		"type.yaml":                           "type.yaml:3: /properties/a/minimum must be a number",
	} {
		if _, err := load(file); err == nil || !strings.Contains(err.Error(), "docket.yaml:2: "+want) {
			t.Errorf("%s: got %v, want %s", file, err, want)
		}
	}
}

func TestTheConfigsOfThePublicConversationsLoad(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "..", "shared", "traces", "*", "docket.yaml"))
	if len(paths) == 0 {
		testenv.Skip(t, "it needs ../shared/traces")
	}
	for _, path := range paths {
		if _, err := config.Load(path); err != nil {
			t.Error(err)
		}
	}
}
