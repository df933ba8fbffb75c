package typed

import (
	"slices"
	"strings"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// slot describes the place at a pointer, and says whether the object around it requires it.
func (c Call) slot(at string) (s Slot, required bool) {
	s = Slot{Shape: c.Shape, Held: affidavit.Object(c.Values), DecimalComma: c.DecimalComma}
	s.isCurrency = strings.HasSuffix(at, "/currency")
	s.Currency, _ = card.CurrencyOf(at, s.Held, c.Shape)
	for key, rest := "", at; pointer.Valid(rest); {
		key, rest = pointer.Cut(rest)
		if required = s.Shape.Requires(key); s.Held.Type() == affidavit.TypeArray {
			s.Shape = s.Shape.Item()
		} else {
			s.Shape = s.Shape.Child(key)
		}
		s.Held, _ = pointer.Get(s.Held, pointer.To("", key))
	}
	return s, required || slices.ContainsFunc(c.fields, func(f docket.FieldSpec) bool { return f.Required && at == pointer.To("", f.Name) })
}
