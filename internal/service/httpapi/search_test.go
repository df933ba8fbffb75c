package httpapi_test

import (
	"fmt"
	"net/url"
	"strconv"
	"testing"

	"github.com/docket/docket/internal/test/clerk"
	"github.com/docket/docket/internal/test/eachstore"
	"github.com/docket/docket/internal/test/testserver"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/docket/memstore"
)

const invoiceConfig = `
tools:
  - name: pay_invoice
    summary: "Settle up with {vendor}"
    sensitive: [/pin]
    schema:
      type: object
      properties:
        vendor: {type: string}
        amount: {type: number}
        pin: {type: string}
        total: {type: object, additionalProperties: true}
        lines: {type: array, items: {type: object, properties: {sku: {type: string}}}}
`

func TestListsSearchValuesAndWordsOnEveryStore(t *testing.T) {
	eachstore.Run(t, func(t *testing.T, store docket.Store) {
		w := startWith(t, testserver.Options{Store: store, Config: parseConfig(t, invoiceConfig)})
		pay := func(args string) string {
			return w.file(`{"tool":"pay_invoice","conversationId":"c-1","userId":"ana","utterance":"Pay it","args":` + args + `}`).Get("entry.entryId")
		}
		first := pay(`{"vendor":"ABB","amount":1,"pin":"zebra-9000","lines":[{"sku":"007"},{"sku":"K-2"}]}`)
		pay(`{"vendor":"Müller & Söhne","amount":1007.5}`)
		amended := pay(`{"vendor":"Abbott","amount":3,"total":{"amount":"80.50","currency":"EUR"}}`)
		rejected := pay(`{"vendor":"Zeta","amount":4}`)
		w.ana.Post("/v1/entries/"+amended+"/decide", amend(`{"vendor":"Nordwind"}`)).Is(200)
		w.ana.Post("/v1/entries/"+rejected+"/decide", `{"decision":"reject","reason":"A duplicate of March"}`).Is(200)

		root := w.as("", "root", api.RoleAdmin)
		for query, want := range map[string]string{
			"field=/vendor&equals=abb":                "1",
			"field=/vendor&equals=AB":                 "",
			"field=/vendor&equals=muller+%26+sohne":   "1007.5",
			"field=/vendor&equals=Nordwind":           "3",
			"field=/vendor&equals=Abbott":             "",
			"field=/amount&equals=1007.50":            "1007.5",
			"field=/total&equals=80.5":                "3",
			"field=/total/amount&equals=80.5":         "3",
			"field=/lines/*/sku&equals=k-2":           "1",
			"field=/lines/*/sku&equals=007":           "1",
			"field=/lines/*/sku&equals=7":             "",
			"field=/pin&equals=zebra-9000":            "",
			"q=zebra":                                 "",
			"q=sensitive":                             "",
			"q=muller":                                "1007.5",
			"q=1007.50":                               "1007.5",
			"q=" + url.QueryEscape("$1,007.50 SÖHNE"): "1007.5",
			"q=muller+zeta":                           "",
			"q=Pay+invoice":                           "1 1007.5 3 4",
			"q=settle&status=rejected":                "4",
			"q=duplic":                                "4",
			"q=" + first:                              "1",
			"q=" + first[:8]:                          "",
			"q=+":                                     "1 1007.5 3 4",
			"q=%25":                                   "",
		} {
			if got := amountsIn(root, "/v1/entries?"+query); got != want {
				t.Errorf("%s lists %q, want %q", query, got, want)
			}
		}
		for query, want := range map[string]string{
			"q=abb":                             "1",
			"field=/amount&equals=4":            "",
			"status=rejected":                   "",
			"history=addressed&q=march":         "4",
			"history=addressed&status=approved": "3",
			"settled=true&status=pending":       "",
		} {
			if got := amountsIn(w.ana, "/v1/inbox?"+query); got != want {
				t.Errorf("inbox?%s lists %q, want %q", query, got, want)
			}
		}
		w.person("bo").Get("/v1/inbox?q=abb").Has("items", "[]")
		root.Get("/v1/entries?field=/vendor").IsProblem(400, "invalid-request").Says("together")
		root.Get("/v1/entries?field=vendor&equals=ABB").IsProblem(400, "invalid-request").Says("/vendor")
	})
}

func TestASearchExaminesABoundedStretchAndCountsEachEntryOnce(t *testing.T) {
	const entries = 2500
	store := memstore.New()
	c := clerk.New(t, store)
	for n := range entries {
		c.Propose("Refund it", clerk.Refund(fmt.Sprintf(`{"amount":%d}`, n)))
	}
	root := startWith(t, testserver.Options{Store: store}).as("", "root", api.RoleAdmin)
	for query, want := range map[string]int{"q=2499": 1, "q=19": 111, "q=nothing": 0} {
		found, examined := 0, 0
		for cursor := ""; cursor != "null"; {
			page := root.Get("/v1/entries?view=versions&limit=30&" + query + "&cursor=" + cursor).Is(200)
			items, _ := strconv.Atoi(page.Get("items.#"))
			stretch, _ := strconv.Atoi(page.Get("examined"))
			if stretch > 1001 {
				t.Errorf("one page of %s examined %d entries", query, stretch)
			}
			found, examined, cursor = found+items, examined+stretch, page.Get("nextCursor")
		}
		if found != want || examined != entries {
			t.Errorf("%s found %d in %d entries, want %d in %d", query, found, examined, want, entries)
		}
	}
}
