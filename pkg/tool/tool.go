// Package tool turns a model's tool call into a proposal for the gate. The
// service and the compliance harness both go through it, so what a fixture
// proves is what production does.
package tool

import (
	"strings"

	"github.com/docket/docket/internal/text/glob"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
)

const (
	// MaxFields is how many fields a tool may declare.
	MaxFields = 100
	// noArgumentsField stands in the affidavit of a call that has no arguments.
	noArgumentsField = "noArguments"
)

var labels = map[Operation]string{Create: "Create", Update: "Update", Delete: "Delete"}

// A Tool is a write that agents may propose. It is the API's Tool, with the rules that check a call.
type Tool api.Tool

// These are declared in package api, so that a client can send a call without linking the checks.
type (
	// A Call is one use of a tool.
	Call = api.Call
	// An Operation is what a tool does to its entity.
	Operation = api.Operation
)

// The operations of a write tool.
const (
	Create = api.Create
	Update = api.Update
	Delete = api.Delete
)

// IsOpen reports whether t declares nothing of its arguments, so that each call may bring a schema.
func (t *Tool) IsOpen() bool {
	return strings.HasSuffix(t.Name, "*") && t.Schema.IsNull() && len(t.Fields) == 0
}

// Arguments returns the schema that t declares. An open tool takes any object.
func (t *Tool) Arguments() affidavit.Value {
	switch {
	case t.IsOpen():
		return toolschema.AnyObject
	case t.Schema.IsNull():
		return SchemaOf(t.Fields)
	default:
		return t.Schema
	}
}

// Find returns the tool that takes calls of a name, or nil: the one of that very
// name, or else the one with the longest prefix of it.
func Find(tools []Tool, name string) (found *Tool) {
	for i := range tools {
		switch t := &tools[i]; {
		case t.Name == name:
			return t
		case glob.Match(t.Name, name) && (found == nil || len(t.Name) > len(found.Name)):
			found = t
		}
	}
	return found
}
