// Package schemas checks JSON against the JSON Schemas of a rulebook.
package schemas

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
)

// Wire is the folder of a rulebook that holds the schemas of the version that Docket speaks.
const Wire = "schemas/" + affidavit.ProtocolVersion + "/"

// The schemas refer to each other under this address, which is never fetched.
const origin = "https://affiant.dev/"

// A Schema is a compiled JSON Schema.
type Schema struct{ compiled *jsonschema.Schema }

// Load compiles the schema at a path in the rulebook, which may end in a fragment.
func Load(rulebook fs.FS, name string) (Schema, error) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	compiler.UseLoader(loader{rulebook})
	compiled, err := compiler.Compile(origin + name)
	if err != nil {
		return Schema{}, fmt.Errorf("reading the schema %s: %w", path.Base(name), err)
	}
	return Schema{compiled}, nil
}

// Check says why v, as JSON, is not valid under s, or returns nil.
func (s Schema) Check(v any) error {
	encoded, err := wire.Marshal(v)
	if err != nil {
		return err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return s.compiled.Validate(document)
}

// ReadFile returns a file of the rulebook without any byte-order mark.
func ReadFile(rulebook fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(rulebook, name)
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

type loader struct{ rulebook fs.FS }

func (l loader) Load(url string) (any, error) {
	data, err := ReadFile(l.rulebook, strings.TrimPrefix(url, origin))
	if err != nil {
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}
