package trace_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// stored is kept for ever by every store, so what it means must never change.
const stored = `{"l":[{"k":["/a","/b"],"o":"model"},{"k":["/city"],"o":"model","s":true,"e":true,"c":true,"p":1,"w":"Zoë"},` +
	`{"k":["/lines"],"o":"untrusted","t":"mail","f":600,"d":[{"k":"lookalike","o":1.50,"w":"x","p":2,"a":"/lines/3"}]},{"k":["/total"],"o":"person","p":3}],` +
	`"p":[{"r":"user","s":"ana","x":1,"b":4,"n":4},{"m":2,"i":"m2","r":"tool","s":"mail","q":true,"a":"/body"},{"r":"user","s":"ana","x":1,"b":9,"n":3}],"x":["Pay Zoë $40."]}`

func TestTheStoredFormIsFixed(t *testing.T) {
	none := []trace.Doubt{}
	in := func(before, mention, after string) *trace.Place {
		return &trace.Place{Role: trace.RoleUser, Speaker: "ana", Before: before, Mention: mention, After: after}
	}
	whole := trace.Trace{
		"/a": {Origin: trace.Model, Doubts: none}, "/b": {Origin: trace.Model, Doubts: none},
		"/city":  {Origin: trace.Model, Shown: true, Default: true, Choice: true, Doubts: none, Said: "Zoë", Place: in("Pay ", "Zoë", " $40.")},
		"/total": {Origin: trace.Person, Doubts: none, Place: in("Pay Zoë ", "$40", ".")},
		"/lines": {Origin: trace.Untrusted, Tool: "mail", Folded: 600, Doubts: []trace.Doubt{{
			Kind: trace.Lookalike, Other: affidavit.MustParseValue("1.50"), Part: "x", Pointer: "/lines/3",
			Place: &trace.Place{Message: 2, MessageID: "m2", Role: trace.RoleTool, Speaker: "mail", Quoted: true, Path: "/body"},
		}}},
	}
	data, _ := json.Marshal(trace.Pack(whole, len(stored)))
	same(t, string(data), stored)
	var packed trace.Packed
	if err := json.Unmarshal([]byte(stored), &packed); err != nil {
		t.Fatal(err)
	}
	same(t, packed.Unpack(), whole)
}

func TestToFitExcerptsGoFirstAndOriginsAndDoubtsNever(t *testing.T) {
	var words, rows []string
	for i := range 60 {
		words = append(words, fmt.Sprintf("Please order item SKU-%d0%d for the usual people in the usual place.", i, i))
		rows = append(rows, fmt.Sprintf(`{"sku":"SKU-%d0%d","like":"SKU-%d0%dx"}`, i, i, i, i))
	}
	whole := traceOf(`{"iban":"EVIL-1","lines":[`+strings.Join(rows, ",")+`]}`, user(strings.Join(words, " ")), email("use EVIL-1"))
	smallest, _ := json.Marshal(trace.Pack(whole, 0))
	var sizes []int
	for limit := 1 << 16; limit > 0; limit = limit * 3 / 4 {
		packed := trace.Pack(whole, limit)
		data, _ := json.Marshal(packed)
		left := packed.Unpack()
		if len(data) > max(limit, len(smallest)) || len(left) < len(whole) && len(packed.Excerpts) > 0 {
			t.Fatalf("for a limit of %d: %s", limit, data)
		}
		for field, want := range map[string]string{"iban": "untrusted", "lines": "model+lookalike"} {
			origin, doubts := left.Field(field)
			same(t, outcome(trace.Leaf{Origin: origin, Doubts: doubts[:min(len(doubts), 1)]}), want)
		}
		same(t, trace.Pack(left, limit).Unpack(), left)
		sizes = append(sizes, len(left))
	}
	same(t, []int{slices.Max(sizes), slices.Min(sizes)}, []int{121, 2})
	same(t, trace.Pack(whole, 1<<16).Unpack(), whole)
}
