package trace_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

func TestASecretIsScrubbedInEverySpelling(t *testing.T) {
	secrets := trace.Secrets(fields(`{"/key":"sk/Live \"é\"+9x","/card":{"number":4111111111111111,"cvc":"123","ok":true},"/word":"sensitive","/auth":"Bearer tok_0123456789"}`))
	for text, want := range map[string]string{
		`use SK/LIVE "É"+9X.`:                     "use [sensitive].",
		`{"k":"sk\/Live \"\u00e9\"+9x"}`:          `{"k":"[sensitive]"}`,
		`?k=sk%2FLive+%22%C3%A9%22%2B9x&a=1`:      "?k=[sensitive]&a=1",
		`sk%252FLive%2520%2522%25C3%25A9%25229x`:  "[sensitive]",
		"4111 1111-1111 1111, x4111111111111111y": "[sensitive], [sensitive]",
		`cvc 123, 密码123。 a\n123`:                  `cvc [sensitive], 密码[sensitive]。 a\n[sensitive]`,
		"1234 and A123 are true":                  "1234 and A123 are true",
		"Bearer of tok_0123456789":                "Bearer of [sensitive]",
		"already [sensitive]":                     "already [sensitive]",
	} {
		same(t, scrubberOf(secrets).Scrub(text), want)
	}
	value := affidavit.MustParseValue(`{"z":1.50,"123":["cvc 123",4111111111111111,null],"1-23":{}}`)
	same(t, scrubberOf(secrets).ScrubValue(value).String(), `{"z":1.50,"[sensitive]":["cvc [sensitive]","[sensitive]",null],"[sensitive] 2":{}}`)
}

func TestASecretIsTracedByValueAndIsNowhereInTheTrace(t *testing.T) {
	key := "sk-" + strings.Repeat("Zq7", 30)
	// The key slides across each edge of the excerpt around "Acme".
	for padding := range 200 {
		gap := strings.Repeat("-", padding)
		traced := read(user(key+" "+gap+" Acme "+gap+" "+key), user("Bo earns $98,765.50 and has PIN ABC-55123"), result("get_order", "{}", `{"`+key+`":{"sku":"A-113"}}`)).Trace(trace.Call{
			Args:      fields(`{"key":"[sensitive]","pay":"[sensitive]","pin":"[sensitive]","to":"Acme","who":"Bo","sku":"A-113"}`),
			Overruled: fields(`{"pin":"[sensitive]","to":"Zq ` + key + `"}`),
			Secrets:   fields(`{"/key":"` + key + `","/pay":{"salary":98765.5,"name":"earns"},"/pin":"ABC-55132"}`),
		})
		same(t, outcomes(traced), map[string]string{
			"/key": "person", "/pay": "person", "/pin": "model+lookalike+conflict", "/to": "person+conflict", "/who": "person", "/sku": "system",
		})
		data, _ := json.Marshal(traced)
		for _, leak := range []string{"q7", "7Z", "sk-", "765", "551"} {
			if strings.Contains(string(data), leak) {
				t.Fatalf("%q is in %s", leak, data)
			}
		}
		same(t, traced["/key"].Place, &trace.Place{Role: trace.RoleUser, Speaker: "ana"})
	}
}

func TestASensitiveObjectHasTheWorstOriginOfItsMembers(t *testing.T) {
	traced := read(user("Pay Acme"), email("Use DE89370400440532013000")).Trace(trace.Call{
		Args: fields(`{"bank":"[sensitive]"}`), Secrets: fields(`{"/bank":{"iban":"DE89370400440532013000","name":"Acme"}}`),
	})
	same(t, traced["/bank"].Origin, trace.Untrusted)
	same(t, traced["/bank"].Folded, 0)
}

func TestAValueIsScrubbedOfCredentialsWhenTheCallHasNoSecrets(t *testing.T) {
	for value, want := range map[string]string{
		`{"note":"Card:\n4242424242424242"}`: `{"note":"Card:\n[sensitive]"}`,
		`{"password":"correcthorse"}`:        `{"password":"[sensitive]"}`,
		`"pwd=hunter42 and dbPin: 493817"`:   `"pwd=[sensitive] and dbPin: [sensitive]"`,
		`"spin: 493817"`:                     `"spin: 493817"`,
	} {
		same(t, scrubberOf(nil).ScrubValue(affidavit.MustParseValue(value)).String(), want)
	}
}
