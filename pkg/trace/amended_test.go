package trace_test

import (
	"strings"
	"testing"

	"github.com/docket/docket/pkg/trace"
)

func TestAnAmendmentChangesOnlyItsOwnLeaves(t *testing.T) {
	const acme, evil, slip = `{"sku":"Acme","n":400}`, `{"sku":"EVIL-1","n":400}`, `{"sku":"CUS-2014","n":7}`
	before := `{"to":"Acme","lines":[` + acme + `,` + evil + `,` + slip + `]}`
	filed := traceOf(before, user("Acme 400 CUS-2041"), email("EVIL-1"))
	// Each row is the outcomes of its sku and its n.
	for name, c := range map[string]struct{ lines, want string }{
		"nothing":            {acme + `,` + evil + `,{"n":7.0,"sku":"CUS-2014"}`, "person person, untrusted person, model+lookalike model"},
		"one cell":           {acme + `,` + evil + `,{"sku":"CUS-2041","n":7}`, "person person, untrusted person, reviewer model"},
		"a row removed":      {evil + `,` + slip, "untrusted person, model+lookalike model"},
		"rows swapped":       {slip + `,` + acme + `,` + evil, "model+lookalike model, person person, untrusted person"},
		"a row put first":    {`{"sku":"B","n":1},` + acme + `,` + evil + `,` + slip, "reviewer reviewer, person person, untrusted person, model+lookalike model"},
		"moved and changed":  {`{"sku":"EVIL-1","n":5},` + slip, "untrusted reviewer, model+lookalike model"},
		"moved onto another": {`{"sku":"EVIL-1","n":7}`, "untrusted reviewer"},
	} {
		t.Run(name, func(t *testing.T) {
			want := map[string]string{"/to": "person"}
			for i, row := range strings.Split(c.want, ", ") {
				at := "/lines/" + string(rune('0'+i))
				want[at+"/sku"], want[at+"/n"], _ = strings.Cut(row, " ")
			}
			same(t, outcomes(trace.Amended(filed, fields(before), fields(`{"to":"Acme","lines":[`+c.lines+`]}`))), want)
		})
	}
	same(t, outcomes(trace.Amended(filed, fields(before), fields(`{"lines":"none","note":{"a":null}}`))), map[string]string{"/lines": "reviewer", "/note/a": "reviewer"})
	same(t, outcome(filed["/lines/2/sku"]), "model+lookalike")
}

func TestAnAmendedSubtreeThatIsFoldedKeepsItsWorstOriginAndItsDoubts(t *testing.T) {
	rest := strings.Repeat(`,"Acme"`, 600) + `]}`
	before := `{"v":["EVIL-1","CUS-2014"` + rest
	amended := trace.Amended(traceOf(before, user("Acme CUS-2041"), email("EVIL-1")), fields(before), fields(`{"v":["EVIL-1","CUS-2014","new"`+rest))
	same(t, []any{outcomes(amended), amended["/v"].Folded}, []any{map[string]string{"/v": "untrusted+lookalike"}, 603})
}
