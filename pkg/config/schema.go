package config

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/tool"
)

// readWithSchema also reads an open tool, which has none.
func (r *reader) readWithSchema(n *yamlfile.Node, t *tool.Tool) {
	t.EntityType = cmp.Or(identifier(n.Get("entityType")), t.Name)
	t.Operation = cmp.Or(readOperation(n.Get("operation")), tool.Create)
	switch inline, file := n.Get("schema"), n.Get("schemaFile"); {
	case inline.Written():
		t.Schema = r.readSchema(inline)
	case file.Written():
		t.Schema = r.readSchemaFile(file)
	default:
		return
	}
	if t.Schema.IsNull() {
		t.Schema = toolschema.AnyObject // The mistake is recorded, and the policies should add none that follow from it.
	}
}

// readSchema returns null if the schema has a mistake.
func (r *reader) readSchema(n *yamlfile.Node) affidavit.Value {
	document := n.Filled().Value()
	faults := r.schemaFaults(document)
	for _, fault := range faults {
		nodeAt(n, fault.Pointer).Failf("%v", toolschema.Faults{fault})
	}
	if faults != nil {
		return affidavit.Value{}
	}
	return document
}

func (r *reader) schemaFaults(document affidavit.Value) toolschema.Faults {
	if r.checked {
		return nil
	}
	if len(document.String()) > api.MaxBodyBytes {
		return toolschema.Faults{{Remedy: "is larger than " + strconv.Itoa(api.MaxBodyBytes) + " bytes, and every entry would have to hold it"}}
	}
	_, err := toolschema.Cached(document)
	faults, _ := errors.AsType[toolschema.Faults](err)
	return faults
}

// nodeAt follows a JSON Pointer as far as the file goes.
func nodeAt(n *yamlfile.Node, at string) *yamlfile.Node {
	for pointer.Valid(at) {
		var token string
		token, at = pointer.Cut(at)
		child := n.Child(token)
		if !child.Written() {
			break
		}
		n = child
	}
	return n
}
