package toolschema

import (
	"errors"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/docket/docket/internal/value/pointer"
)

var withoutAddress = strings.NewReplacer(address, "", folder, "")

// explainSchema says why a schema does not compile, and where.
func (v *validator) explainSchema(err error) Faults {
	if v.exhausted {
		return Faults{{Remedy: "is too costly to compile"}}
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if cause, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			_, fragment, _ := strings.Cut(invalid.URL, "#")
			return v.explain(cause).Under(fragment)
		}
	}
	if load, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		url := withoutAddress.Replace(load.URL)
		remedy := fmt.Sprintf("names %.200q, but nothing is loaded from a file or a URL; put it under $defs, and use draft-07 or 2020-12", url)
		return Faults{{Pointer: v.referenceTo(url), Remedy: remedy}}
	}
	if missing, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); ok {
		url := withoutAddress.Replace(missing.URL)
		return Faults{{Pointer: v.referenceTo(url), Remedy: fmt.Sprintf("names %.200q, which is not in the schema", url)}}
	}
	return Faults{{Remedy: fmt.Sprintf("cannot be compiled: %.300s", withoutAddress.Replace(err.Error()))}}
}

// referenceTo finds the keyword that names a URL, since the library does not say.
func (v *validator) referenceTo(url string) string {
	for at, leaf := range pointer.Leaves("", v.document) {
		text, _ := leaf.Text()
		text = strings.TrimLeft(text, "./")
		if (strings.HasSuffix(at, "/$ref") || at == "/$schema") && (text == url || strings.HasPrefix(text, url+"#")) {
			return at
		}
	}
	return ""
}
