package testenv

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/wire"
	"github.com/docket/docket/pkg/affidavit"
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
	if _, found := protocolDir(); !found {
		return
	}
	schemas, err := protocolSchemas()
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := wire.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err == nil {
		err = schemas[schemaName+".schema.json"].Validate(document)
	}
	if err != nil {
		t.Errorf("not a valid %s: %v\n%.2000s", schemaName, err, encoded)
	}
}

var protocolSchemas = sync.OnceValues(func() (map[string]*jsonschema.Schema, error) {
	const base = "https://affiant.dev/schemas/" + affidavit.ProtocolVersion + "/"
	dir, _ := protocolDir()
	dir = filepath.Join(dir, "schemas", affidavit.ProtocolVersion)
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	for _, file := range files {
		document, err := jsonschema.FileLoader{}.Load("file://" + filepath.Join(dir, file.Name()))
		if err == nil {
			err = compiler.AddResource(base+file.Name(), document)
		}
		if err != nil {
			return nil, err
		}
	}
	schemas := map[string]*jsonschema.Schema{}
	for _, file := range files {
		if schemas[file.Name()], err = compiler.Compile(base + file.Name()); err != nil {
			return nil, err
		}
	}
	return schemas, nil
})
