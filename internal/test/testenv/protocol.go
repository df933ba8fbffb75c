package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/docket/docket/internal/value/schemas"
)

func protocolDir() (dir string, found bool) {
	dir = cmp.Or(os.Getenv("DOCKET_PROTOCOL"), filepath.Join(Root(), "..", "shared", "affiant-protocol"))
	_, err := os.Stat(dir)
	return dir, err == nil
}

// Protocol returns the folder of the Affiant rulebook, or skips the test.
func Protocol(t testing.TB) string {
	t.Helper()
	dir, found := protocolDir()
	if !found {
		Skip(t, "it needs the Affiant rulebook; set DOCKET_PROTOCOL to a checkout of it")
	}
	return dir
}

// Conforms fails the test unless v, as JSON, is valid under the protocol's
// schema of that name, such as docket-entry. Without the rulebook it checks
// nothing, and the rulebook's own tests report that.
func Conforms(t testing.TB, schemaName string, v any) {
	t.Helper()
	dir, found := protocolDir()
	if !found {
		return
	}
	schema, loaded := protocolSchemas.Load(schemaName)
	if !loaded {
		var err error
		if schema, err = schemas.Load(os.DirFS(dir), schemas.Wire+schemaName+".schema.json"); err != nil {
			t.Fatal(err)
		}
		protocolSchemas.Store(schemaName, schema)
	}
	if err := schema.(schemas.Schema).Check(v); err != nil {
		t.Errorf("not a valid %s: %v", schemaName, err)
	}
}

var protocolSchemas sync.Map
