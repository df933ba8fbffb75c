package pointer_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

var invoice = affidavit.MustParseValue(`{"z":1.50,"a/b":{"~":[]},"lines":[{"qty":1},{"qty":2}]}`)

func TestEveryLeafIsFoundAgainByItsPointer(t *testing.T) {
	leaves := maps.Collect(pointer.Leaves("", invoice))
	if got, want := slices.Sorted(maps.Keys(leaves)), []string{"/a~1b/~0", "/lines/0/qty", "/lines/1/qty", "/z"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	for p, leaf := range leaves {
		if got, found := pointer.Get(invoice, p); !found || got != leaf {
			t.Errorf("%s is %s, want %s", p, got, leaf)
		}
	}
}

func TestSetKeepsOrderAndDigits(t *testing.T) {
	six := affidavit.MustParseValue("6")
	got, err := pointer.Set(invoice, map[string]affidavit.Value{"/lines/1/qty": six, "/lines/0/note": {}, "/a~1b/~0/-": six})
	if want := `{"z":1.50,"a/b":{"~":[6]},"lines":[{"qty":1,"note":null},{"qty":6}]}`; err != nil || got.String() != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestSetNamesWhatItCannotReach(t *testing.T) {
	for pointers, want := range map[string]string{
		"/lines/2":            `nothing at "/lines/2"`,
		"/lines/01/qty":       `nothing at "/lines/01"`,
		"/z/0":                `nothing at "/z/0"`,
		"/new/inner":          `nothing at "/new"`,
		"/lines /lines/0/qty": `"/lines" is given both whole and in part`,
	} {
		edits := map[string]affidavit.Value{}
		for _, p := range strings.Fields(pointers) {
			edits[p] = affidavit.Text("x")
		}
		if _, err := pointer.Set(invoice, edits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", pointers, err, want)
		}
	}
}
