package openapi

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/docket/docket/internal/service/httpapi"
	"github.com/docket/docket/internal/test/testenv"
)

func TestEachEnumListsTheConstantsOfItsType(t *testing.T) {
	types := newComponents()
	describe(httpapi.Routes(), types)
	declared := testenv.StringConstants(t, "affidavit", "evidence", "api")
	for _, used := range types.types {
		if used.Kind() != reflect.String {
			continue
		}
		var listed []string
		for _, constant := range enums[used] {
			listed = append(listed, reflect.ValueOf(constant).String())
		}
		if diff := cmp.Diff(declared[used.String()], listed, cmpopts.SortSlices(strings.Compare)); diff != "" || listed == nil {
			t.Errorf("%v (-source +enums):\n%s", used, diff)
		}
	}
}
