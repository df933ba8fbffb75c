package toolschema

import (
	"slices"

	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
)

// WithNullablesOptional returns the schema's document with every argument that may be null
// no longer required. A strict schema requires them all, and has null stand for "not given".
func (s *Schema) WithNullablesOptional() affidavit.Value {
	edits := map[string]affidavit.Value{}
	for _, part := range s.root.parts {
		kept := slices.DeleteFunc(slices.Clone(part.Required), func(name string) bool {
			return slices.Contains(s.root.Member(name).Types(), affidavit.TypeNull)
		})
		if len(kept) < len(part.Required) {
			edits[pointerOf(part)+"/required"] = encode(kept)
		}
	}
	if edited, err := pointer.Set(s.document, edits); err == nil {
		return edited
	}
	return s.document
}
