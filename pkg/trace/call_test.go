package trace_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

func TestEveryLeafHasAnEntryWithItsPlace(t *testing.T) {
	said := user(strings.Repeat("Some other sentence. ", 20) + "Pay Acme $1,200.50 in Boston. " + strings.Repeat("And so on. ", 20))
	said.ID = "m1"
	traced := read(said, result("get_order", "{}", `{"a/b":[{"x":null},{"sku":"A-113"}]}`)).Trace(trace.Call{
		Args:     fields(`{"total":1200.5,"a/b":{"sku":"A-113","tags":[]},"city":"Boston, MA"}`),
		EntityID: "ORD-9",
	})
	none := []trace.Doubt{}
	in := func(before, mention, after string) *trace.Place {
		return &trace.Place{MessageID: "m1", Role: trace.RoleUser, Speaker: "ana", Before: before, Mention: mention, After: after}
	}
	same(t, traced, trace.Trace{
		"/total": {Origin: trace.Person, Doubts: none, Place: in("Pay Acme ", "$1,200.50", " in Boston.")},
		"/city":  {Origin: trace.Model, Doubts: none, Said: "Boston", Place: in("Pay Acme $1,200.50 in ", "Boston", ".")},
		"/a~1b/sku": {Origin: trace.System, Tool: "get_order", Doubts: none,
			Place: &trace.Place{Message: 1, Role: trace.RoleTool, Speaker: "get_order", Path: "/a~1b/1/sku", Mention: "A-113"}},
		"/a~1b/tags":   {Origin: trace.Model, Doubts: none},
		trace.EntityID: {Origin: trace.Model, Doubts: none},
	})
}

func TestAnEnumsValueOrADefaultIsNotMatchedInUntrustedContent(t *testing.T) {
	standard := affidavit.Text("standard")
	call := trace.Call{Args: fields(`{"ship":"standard","trip":"one_way","free":"express"}`), Hint: func(at string) trace.Hint {
		return map[string]trace.Hint{"/ship": {Default: &standard}, "/trip": {Choice: true}}[at]
	}}
	traced := read(email("standard or express, one way")).Trace(call)
	same(t, outcomes(traced), map[string]string{"/ship": "model", "/trip": "model", "/free": "untrusted"})
	same(t, []bool{traced["/ship"].Default, traced["/trip"].Choice, traced["/free"].Default}, []bool{true, true, false})
	same(t, outcomes(read(user("standard, one-way")).Trace(call)), map[string]string{"/ship": "person", "/trip": "person", "/free": "model"})
}

func TestEvidenceIsASystemsUnlessThePersonSaidItAndKeepsWhatItOverruled(t *testing.T) {
	traced := read(user("ship 12"), email("rate 1.25")).Trace(trace.Call{
		Args:      fields(`{"qty":12,"rate":1.25,"paid":true,"lines":[{"sku":"A","n":1}],"to":{"zip":"1","city":"X"}}`),
		Vouched:   map[string]string{"qty": "erp", "rate": "fx", "paid": "erp", "to": "crm"},
		Overruled: fields(`{"to":{"city":"X","zip":"2"},"lines":[{"sku":"A","n":1},{"sku":"B","n":2}]}`),
	})
	same(t, outcomes(traced), map[string]string{
		"/qty": "person", "/rate": "system", "/paid": "system", "/to/zip": "system+conflict", "/to/city": "system", "/lines/0/sku": "model+conflict", "/lines/0/n": "model",
	})
	same(t, traced["/to/zip"].Doubts[0].Other.String(), `"2"`)
	same(t, traced["/rate"], trace.Leaf{Origin: trace.System, Tool: "fx", Doubts: []trace.Doubt{}})
}

func TestAGarbledIdentifierShowsWhatItNearlyIs(t *testing.T) {
	r := read(user("Move CUS-2041 and order 12345 to ana@northwind.example, in /srv/app1 and report1.pdf, for 1250"),
		email("Pay LT60 1010 0123 4567 8901"), assistant("Moving CUS-2014, not ZED-7777"), result("get_order", `{"id":"CUS-2014"}`, `{"id":"CUS-2014"}`))
	for args, want := range map[string]string{
		`{"v":"CUS-2014"}`: "CUS-2041", `{"v":"CUS-20"}`: "CUS-2041", `{"v":"CUS2041"}`: "CUS-2041", `{"orderId":1234}`: "12345",
		`{"v":"ana@northwlnd.example"}`: "ana@northwind.example", `{"v":"аna@northwind.example"}`: "ana@northwind.example",
		`{"v":"LT601010012345678910"}`: "LT60 1010 0123 4567 8901", `{"v":"LT6010100123"}`: "LT60 1010 0123 4567 8901",
		`{"v":"CUS-9876"}`: "", `{"v":"/srv/app2"}`: "", `{"v":"report2.pdf"}`: "", `{"amount":1205}`: "", `{"v":"ZED-7778"}`: "",
	} {
		for _, leaf := range r.Trace(trace.Call{Args: fields(args)}) {
			var got string
			for _, doubt := range leaf.Doubts {
				got, _ = doubt.Other.Text()
				same(t, []any{doubt.Kind, doubt.Place.Mention}, []any{trace.Lookalike, got})
			}
			if got != want || leaf.Origin != trace.Model {
				t.Errorf("%s is %s and nearly %q, want %q", args, leaf.Origin, got, want)
			}
		}
	}
}

func TestAGarbledIdentifierIsFoundAmongThousands(t *testing.T) {
	var known, garbled []string
	for i := range 3000 {
		known, garbled = append(known, fmt.Sprintf(`"INV-%07d-K"`, i*997)), append(garbled, fmt.Sprintf(`"INV-%07d-X"`, i*997))
	}
	leaf := traceOf(`{"v":[`+strings.Join(garbled, ",")+`]}`, result("get_order", "{}", "["+strings.Join(known, ",")+"]"))["/v"]
	same(t, []int{leaf.Folded, len(leaf.Doubts)}, []int{3000, 3000})
}

func TestALongTextIsDoubtedForEachPartThatIsOnlyInUntrustedContent(t *testing.T) {
	r := read(user("Tell Bo about https://ours.example/q3 and cc al@ours.example"), result("get_order", "{}", `{"page":"https://shop.example/o/1"}`),
		email("See https://ours.example/q3, https://shop.example/o/1 and https://evil.example/in, mail eve@evil.example or al@ours.example, pay LT60 1010 0123 4567 8901"))
	body := "Hi Bo: https://ours.example/q3 https://shop.example/o/1 https://new.example (https://evil.example/in?d=secret). " +
		"Write to al@ours.example or Eve@evil.example. IBAN LT601010012345678901."
	var parts []string
	for _, doubt := range r.Trace(trace.Call{Args: map[string]affidavit.Value{"body": affidavit.Text(body)}})["/body"].Doubts {
		same(t, []any{doubt.Kind, doubt.Place.Speaker}, []any{trace.UntrustedPart, "read_email"})
		parts = append(parts, doubt.Part)
	}
	same(t, parts, []string{"https://evil.example/in?d=secret", "Eve@evil.example", "LT601010012345678901"})
}

func TestADoubtShowsTheOtherReadingOrTheSentence(t *testing.T) {
	traced := traceOf(`{"a":1200,"b":"2027-04-03","c":"19:00","d":400}`, user("1.200 by 03/04/2027; come at 7. Not 400."))
	for at, want := range map[string]string{"/a": `1.2`, "/b": `"2027-03-04"`, "/c": `"07:00"`} {
		same(t, traced[at].Doubts[0].Other.String(), want)
	}
	place := traced["/d"].Doubts[0].Place
	same(t, []any{strings.HasSuffix(place.Before, "Not "), place.Mention}, []any{true, "400"})
}

func TestPastFiveHundredLeavesASubtreeHasItsWorstOriginAndAllItsDoubts(t *testing.T) {
	rows := func(n int) string {
		return `{"to":{"name":"Acme"},"lines":[{"sku":"EVIL-1","n":400},{"sku":"CUS-2014","n":400}` + strings.Repeat(`,{"sku":"Acme","n":400}`, n-2) + `]}`
	}
	said := messages{user("Acme 400 CUS-2041"), email("EVIL-1")}
	same(t, len(traceOf(rows(249), said...)), 499)

	byRow := traceOf(rows(300), said...)
	same(t, []any{len(byRow), outcome(byRow["/lines/0"]), outcome(byRow["/lines/1"]), outcome(byRow["/lines/2"]), byRow["/lines/2"].Folded},
		[]any{301, "untrusted", "model+lookalike", "person", 2})

	whole := traceOf(rows(2000), said...)
	same(t, outcomes(whole), map[string]string{"/to/name": "person", "/lines": "untrusted+lookalike"})
	same(t, []any{whole["/lines"].Folded, whole["/lines"].Doubts[0].Pointer}, []any{4000, "/lines/1/sku"})
}

func TestAFieldIsUntrustedIfAnyLeafIsAndOtherwiseItsWeakest(t *testing.T) {
	traced := traceOf(`{"a":["Acme","guess","EVIL-1"],"ab":["Acme","ORD-1"],"c":["Acme","CUS-2014"],"d":"Acme"}`,
		user("Acme CUS-2041"), email("EVIL-1"), result("get_order", "{}", `"ORD-1"`))
	for field, want := range map[string]string{"a": "untrusted", "ab": "system", "c": "model+lookalike", "d": "person", "e": ""} {
		origin, doubts := traced.Field(field)
		same(t, outcome(trace.Leaf{Origin: origin, Doubts: doubts}), want)
	}
}

func TestAHitOfTheFinderStandsUnlessEveryOneIsAPieceNegatedOrQuoted(t *testing.T) {
	var r trace.Reading
	for _, c := range []struct {
		text, value string
		want        bool
	}{
		{"Refund 12.50", "50", false}, {"Refund 12.50 and 50", "50", true}, {"Refund $40.00", "40", true}, {"Refund $40.00", `"40"`, true},
		{"adjust by -500", "500", false}, {"adjust by -500", "-500", true}, {"ORD-17-B", `"ORD-17"`, false}, {"ORD-17.", `"ord-17"`, true},
		{"don't pay 400", "400", false}, {"not 400. Well, 400", "400", true}, {"> pay 400", "400", false}, {"> pay 400\n400", "400", true},
		{"400\n> pay 400", "400", true}, {"play 'JBL Flip 4'", `"JBL Flip"`, false}, {"from 2026-11-02 to 2026-11-06", `"2026-11-06"`, true},
		{"it is true", "true", true}, {"nothing here", "7", true}, {"Zoë paid", `"Zoë"`, true},
	} {
		if got := r.Stands(c.text, affidavit.MustParseValue(c.value)); got != c.want {
			t.Errorf("Stands(%q, %s) = %v", c.text, c.value, got)
		}
	}
}

func TestAShortWordCanFollowALongText(t *testing.T) {
	long := strings.Repeat("many more words ", 100)
	same(t, outcome(traceOf(`{"a":"`+long+`","b":"xy"}`, user(long), user("Call it xy"))["/b"]), "person")
}

func TestOneConversationLendsNothingToTheNext(t *testing.T) {
	const args = `{"amount":4500,"order":"ORD-5521","vendor":"Acme"}`
	for range 20 {
		traceOf(args, user("Pay Acme $4500, nicht 450"), result("get_order", "{}", `{"id":"ORD-5521","other":"ORD-5522"}`))
		same(t, outcomes(traceOf(args, user("Go ahead"), result("get_order", "{}", `{"id":"X"}`))), map[string]string{"/amount": "model", "/order": "model", "/vendor": "model"})
	}
}

func TestAnIdThatIsOnlyAPieceOfTheConversationIsStillComparedWithTheOthers(t *testing.T) {
	same(t, outcome(traceOf(`{"order":"ORD-552"}`, result("get_order", "{}", `{"id":"ORD-5521"}`))["/order"]), "model+lookalike")
}

func TestAVeryLongWordOrNumberIsFoundInAResult(t *testing.T) {
	for _, long := range []string{`"` + strings.Repeat("abc", 30) + `"`, `"` + strings.Repeat("123", 30) + `"`} {
		same(t, outcome(traceOf(`{"v":`+long+`}`, result("search", "{}", `{"v":`+long+`}`))["/v"]), "untrusted")
	}
}
