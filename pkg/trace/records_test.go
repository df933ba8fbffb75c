package trace_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/trace"
)

var keeping = trace.Trust{Tools: []string{"get_*", "list_*", "cancel_order"}, Records: []trace.RecordSource{{Tool: "get_*", Omit: []string{"ssn"}}, {Tool: "list_*"}}}

func recordsOf(args string, conversation ...trace.Message) trace.Trace {
	return trace.Read(trace.Conversation{Messages: conversation, Now: now}, keeping).Trace(trace.Call{Args: fields(args)})
}

func TestAnIdHasTheRecordOfTheObjectThatItIdentifies(t *testing.T) {
	order := func(content string) trace.Message { return result("get_order", `{"order_id":"A-1001"}`, content) }
	const id = `{"order_id":"A-1001"}`
	for name, c := range map[string]struct {
		messages   messages
		args, want string
	}{
		"its own id": {messages{result("list_orders", "{}", `[{"id":"A-1000","n":1},{"id":"A-1001","n":2}]`)}, id, `{"id":"A-1001","n":2}`},
		"its key":    {messages{result("get_user", "{}", `{"orders":{"A-1001":{"n":2}}}`)}, id, `{"n":2}`},
		"a lookup":   {messages{order(`{"status":"pending"}`)}, id, `{"status":"pending"}`},
		"the newest": {messages{order(`{"status":"pending"}`), order(`{"status":"shipped"}`)}, id, `{"status":"shipped"}`},
		"the newest row, though an older one agrees": {messages{
			result("list_orders", "{}", `[{"id":"A-1001","due":"2026-05-01"}]`), result("list_orders", "{}", `[{"id":"A-1001","due":"2026-06-01"}]`),
		}, `{"order_id":"A-1001","due":"2026-05-01"}`, `{"id":"A-1001","due":"2026-06-01"}`},
		"a reference":                        {messages{result("list_payments", "{}", `[{"payment_id":"P-7","order_id":"A-1001"}]`)}, id, ""},
		"a looked-up payment":                {messages{result("get_payment", id, `{"id":"P-7","order_id":"A-1001"}`)}, id, ""},
		"an untrusted tool":                  {messages{result("search", "{}", `{"id":"A-1001"}`)}, id, ""},
		"an unlisted change":                 {messages{order(`{"status":"pending"}`), result("cancel_order", id, `{"status":"cancelled"}`)}, id, ""},
		"an omitted member":                  {messages{order(`{"buyer":{"ssn":"078-05-1120","name":"Mia"}}`)}, id, `{"buyer":{"name":"Mia"}}`},
		"an echo":                            {messages{result("get_order", `{"id":"A-1001","status":"Pending","paid":true}`, `{"id":"A-1001","status":"pending","paid":true,"n":2}`)}, id, `{"id":"A-1001","n":2}`},
		"held before it was passed":          {messages{order(`{"buyer":"U-77"}`), result("get_user", `{"id":"U-77"}`, `{}`), order(`{"buyer":"U-77"}`)}, id, `{"buyer":"U-77"}`},
		"a small id of another sort":         {messages{result("list_users", "{}", `[{"id":7}]`)}, `{"order_id":7}`, ""},
		"an old state that the call repeats": {messages{order(`{"status":"pending"}`), order(`{"status":"shipped"}`)}, `{"order_id":"A-1001","status":"pending"}`, `{"status":"shipped"}`},
		"the date beside it": {messages{result("list_orders", "{}", `[{"id":"A-1001","date":"2026-05-01"},{"id":"A-1001","date":"2026-05-02"}]`)},
			`{"order_id":"A-1001","date":"2026-05-01"}`, `{"id":"A-1001","date":"2026-05-01"}`},
	} {
		t.Run(name, func(t *testing.T) {
			got := ""
			if record := recordsOf(c.args, c.messages...)["/order_id"].Record; record != nil {
				got = record.Values.String()
			}
			same(t, got, c.want)
		})
	}
}

func TestARecordSaysHowItDiffersFromItsNeighboursAndWhatWasLeftOut(t *testing.T) {
	product := result("get_product", "{}", `{"name":"Keyboard","variants":{
		"7706410293":{"price":269.16,"switch":"clicky","size":"full","manual":"`+strings.Repeat("word ", 500)+`"},
		"9025753381":{"price":231.58,"switch":"linear","size":"full"}}}`)
	traced := trace.Pack(recordsOf(`{"item_ids":["7706410293"]}`, product), 64<<10).Unpack()
	got := traced["/item_ids/0"].Record
	same(t, []string{got.Values.String(), got.Parent.String()}, []string{`{"price":269.16,"switch":"clicky","size":"full"}`, `{"name":"Keyboard"}`})
	same(t, []any{got.Others, got.Differs, got.LeftOut}, []any{1, []string{"switch", "price"}, []string{"manual"}})
}

func TestAValueBelongsToTheRowThatTheIdBesideItNames(t *testing.T) {
	var rows []string
	for i := range 30 {
		rows = append(rows, fmt.Sprintf(`{"sku":"SKU-%04d","name":"Part %c%c","quantity":%d,"price":%d.5}`, 100+i, 'A'+i%26, 'a'+i/26, 1+i%5, 10+i))
	}
	invoice := result("get_invoice", "{}", `{"lines":[`+strings.Join(rows, ",")+`]}`)
	traced := recordsOf(`{"lines":[{"sku":"SKU-0120","quantity":5,"price":12.5},{"sku":"SKU-0121","quantity":2,"price":31.5},{"sku":"SKU-O117","name":"Part Ra","price":27.5}]}`, invoice)
	same(t, outcome(traced["/lines/0/quantity"]), "model+mismatch")
	same(t, traced["/lines/0/price"].Doubts[0].Other.String(), "30.5")
	same(t, traced["/lines/1/quantity"].Place.Path, "/lines/21/quantity")
	same(t, traced["/lines/2/sku"].Doubts[0].Other.String(), `"SKU-0117"`)
}

func TestAPieceOfAnArgumentWasNotPassed(t *testing.T) {
	traced := recordsOf(`{"first":"Mia","last":"Garcia"}`, result("get_user", `{"id":"mia_garcia_3668"}`, `{"first_name":"Mia","last_name":"Garcia"}`))
	same(t, outcomes(traced), map[string]string{"/first": "system", "/last": "system"})
}

func TestATraceSaysWhatTrustingAToolWouldChange(t *testing.T) {
	traced := recordsOf(`{"a":"A-1001","b":"B-2002"}`, result("crm", "{}", `{"id":"A-1001"}`), email("Dear all, would you please be so kind as to pay B-2002 today"))
	same(t, []any{traced["/a"].IfTrusted, traced["/a"].Prose, traced["/b"].IfTrusted, traced["/b"].Prose}, []any{trace.System, false, trace.Untrusted, true})
	retrusted, known := trace.Retrusted(traced, trace.Trust{Tools: []string{"*"}})
	same(t, []any{known, retrusted["/a"].Origin, retrusted["/b"].Origin}, []any{true, trace.System, trace.Untrusted})
}

func TestLongResultsHideNoValueFromTheSearch(t *testing.T) {
	for held, value := range map[string]string{
		"1,250.50": "1250.5", "1.2k": "1200", "LT60 1010 0123 4567 8901": `"LT601010012345678901"`, "2026-04-10": `"2026-04-10"`, "20260410": `"2026-04-10"`,
		"April 10": `"2026-04-10"`, "Steel bracket 100": `"steel bracket 100"`, "#W2378156": `"#W2378156"`, "0": "0", "0.05": "0.05", "00700": `"00700"`, "-15.5": "-15.5",
		"fifty": "50", "19:30": `"19:30"`, "7pm": `"19:00"`, "3/4": "0.75", "_private": `"_private"`, "EUR": `"EUR"`,
	} {
		leaf := recordsOf(`{"total":`+value+`}`, result("get_order", "{}", `{"total":`+strconv.Quote(held)+`}`))["/total"]
		if leaf.Origin == trace.Model {
			t.Errorf("%s was not found in %q", value, held)
		}
	}
}

func TestAValueAtTheEdgeOfAWindowOfAVeryLongResultIsFound(t *testing.T) {
	for _, before := range []int{256<<10 - 12, 384<<10 - 12, 900 << 10} {
		text := strings.Repeat("é ", before/3) + "LT60 1010 0123 4567 8901 " + strings.Repeat("é ", 100<<10)
		leaf := traceOf(`{"iban":"LT601010012345678901"}`, email(text))["/iban"]
		same(t, []any{leaf.Origin, leaf.Place.Mention}, []any{trace.Untrusted, "LT60 1010 0123 4567 8901"})
	}
}
