package openapi

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/docket/docket/internal/httpapi"
	"github.com/docket/docket/internal/testenv"
)

func TestEachEnumListsTheConstantsOfItsType(t *testing.T) {
	types := newComponents()
	for _, route := range httpapi.Routes() {
		operation(route, types)
	}
	declared := stringConstants(t, "affidavit", "docket", "tool", "api")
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

// stringConstants returns the typed constants of some packages, by a name such as docket.Status.
func stringConstants(t *testing.T, packages ...string) map[string][]string {
	constants := map[string][]string{}
	for _, pkg := range packages {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "pkg", pkg, "*.go"))
		for _, path := range paths {
			if strings.HasSuffix(path, "_test.go") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
					literal, isLiteral := spec.Values[0].(*ast.BasicLit)
					if name := typeName(pkg, spec.Type); isLiteral && name != "" {
						text, _ := strconv.Unquote(literal.Value)
						constants[name] = append(constants[name], text)
					}
				}
			}
		}
	}
	return constants
}

func typeName(pkg string, expr ast.Expr) string {
	switch named := expr.(type) {
	case *ast.Ident:
		return pkg + "." + named.Name
	case *ast.SelectorExpr:
		return named.X.(*ast.Ident).Name + "." + named.Sel.Name
	default:
		return ""
	}
}
