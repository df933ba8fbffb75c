package toolschema

import (
	"fmt"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

const (
	// folder and address say where the schema seems to be. Nothing is fetched from there.
	folder  = "docket://tool/"
	address = folder + "schema.json"
	// maxParts bounds compiling, whose time grows with the square of the number of subschemas.
	maxParts = 5000
)

// A validator is one compilation of a schema, which checks one call at a time.
type validator struct {
	meter
	root     *jsonschema.Schema
	document affidavit.Value
	// written holds each subschema as it was written, by its location.
	written     map[string]subschema
	patterns    map[string]jsonschema.Regexp
	patternSize int
}

func newValidator(document affidavit.Value) (*validator, Faults) {
	if document.Type() != affidavit.TypeObject {
		return nil, Faults{{Remedy: `must be a JSON Schema, such as {"type": "object", "properties": {}}`}}
	}
	decoded := decode(document)
	if countParts(decoded) > maxParts {
		return nil, Faults{{Remedy: fmt.Sprintf("has more than %d parts", maxParts)}}
	}
	v := &validator{document: document, patterns: map[string]jsonschema.Regexp{}}
	v.start()
	err := v.compile(decoded, jsonschema.Draft2020)
	// Some servers leave $schema out of a draft-07 schema, whose tuples 2020-12 refuses.
	if _, named := pointer.Get(document, "/$schema"); err != nil && (named || v.compile(decoded, jsonschema.Draft7) != nil) {
		return nil, v.explainSchema(err)
	}
	return v, nil
}

func (v *validator) compile(decoded any, draft *jsonschema.Draft) (err error) {
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(draft)
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.UseRegexpEngine(v.compilePattern)

	// A vocabulary is shown every subschema, even those that only a dynamic reference reaches.
	var parts []*jsonschema.Schema
	v.written = map[string]subschema{}
	compiler.AssertVocabs()
	compiler.RegisterVocabulary(&jsonschema.Vocabulary{
		URL: folder + "meter",
		Compile: func(ctx *jsonschema.CompilerContext, written map[string]any) (jsonschema.SchemaExt, error) {
			part := ctx.Enqueue(nil)
			parts, v.written[part.Location] = append(parts, part), newSubschema(written)
			return nil, v.spend(1)
		},
	})
	if err := compiler.AddResource(address, decoded); err != nil {
		return err
	}
	if v.root, err = compiler.Compile(address); err != nil {
		return err
	}
	for _, part := range parts {
		ownCheck, err := v.ownCheck(v.written[part.Location].keywords)
		if err != nil {
			return err
		}
		v.attach(part, ownCheck)
	}
	return nil
}

// countParts counts whatever could be a subschema.
func countParts(decoded any) (count int) {
	switch decoded := decoded.(type) {
	case bool:
		return 1
	case []any:
		for _, item := range decoded {
			count += countParts(item)
		}
	case map[string]any:
		count = 1
		for _, member := range decoded {
			count += countParts(member)
		}
	}
	return count
}
