package tool

import (
	"cmp"
	"sync"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// maxPlaces bounds the places of a schema that are read for one call. All the items of a list are one place.
const maxPlaces = 2000

// hints tell the tracer what a schema says of each value of one call.
type hints struct {
	sync.Mutex
	root   *place
	places int
}

// A place is one position in a schema, with the places below it that have been asked about.
type place struct {
	shape    toolschema.Shape
	isList   bool
	hint     trace.Hint
	children map[string]*place
}

func newHints(root toolschema.Shape) *hints { return &hints{root: &place{shape: root}} }

// HintAt returns what a schema says of the value at a JSON Pointer.
func HintAt(root toolschema.Shape, at string) trace.Hint { return newHints(root).at(at) }

func (h *hints) at(p string) (hint trace.Hint) {
	h.Lock()
	defer h.Unlock()
	for here := h.root; pointer.Valid(p); {
		var token string
		token, p = pointer.Cut(p)
		if here = h.child(here, token); here == nil {
			return trace.Hint{}
		}
		// The default of an object or a list holds those of its parts.
		inherited := hint.Default
		if hint = here.hint; hint.Default == nil && inherited != nil {
			if part, found := pointer.Get(*inherited, pointer.To("", token)); found {
				hint.Default = &part
			}
		}
	}
	return hint
}

func (h *hints) child(parent *place, token string) *place {
	if parent.isList {
		token = "*"
	}
	if parent.children[token] == nil && h.places < maxPlaces {
		shape := parent.shape.Child(token)
		hint := trace.Hint{Options: shape.Choices(), Title: shape.Title(), Description: shape.Description()}
		hint.Choice = hint.Options != nil
		if parent.isList {
			hint.Title, hint.Description = cmp.Or(hint.Title, parent.hint.Title), cmp.Or(hint.Description, parent.hint.Description)
		}
		if value, found := shape.Default(); found {
			hint.Default = &value
		}
		if h.places++; parent.children == nil {
			parent.children = map[string]*place{}
		}
		parent.children[token] = &place{shape: shape, isList: shape.Types().Sole() == affidavit.TypeArray, hint: hint}
	}
	return parent.children[token]
}
