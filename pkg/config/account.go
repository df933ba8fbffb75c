package config

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/config/internal/condition"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// An account tells the gate which values of one proposal a Standing Order has accounted for. It implements docket.Condition
// from what the order's condition reads, what the order accepts, and what the config declares of the tool.
type account struct {
	condition.Account
	accept []string
	// open means that the config declares nothing of the tool. Its schema is the agent's choice, and proves nothing.
	open bool
}

func (p *policy) accountOf(subject *docket.Subject) *account {
	t := p.catalog.find(subject.ToolName)
	return &account{condition.Account{Expression: p.when, Input: p.catalog.input(subject), EntityField: t.EntityIDField}, p.accept, t.IsOpen()}
}

func (a *account) Accepts(field string) bool {
	return slices.ContainsFunc(a.accept, func(name string) bool {
		return name == "*" || name == field || name == trace.EntityID && field == a.EntityField
	})
}

func (a *account) Declares(at string) bool {
	for shape, isField := a.Tool.Shape, true; !a.open && pointer.Valid(at) && shape.Kind() != toolschema.KindJSON; isField = false {
		var token string
		token, at = pointer.Cut(at)
		_, notIndex := strconv.Atoi(token)
		switch invited, anything := shape.Invites(token); {
		case shape.Declares(token) || invited && !anything:
			shape = shape.Member(token)
		case notIndex == nil && shape.Types().Allow(affidavit.TypeArray) && !isField:
			shape = shape.Item()
		default:
			return invited
		}
	}
	return true
}

func (a *account) Offers(at string, value affidavit.Value) bool {
	if a.open || at == trace.EntityID {
		return false
	}
	if value.Type() == affidavit.TypeBoolean || value.IsBlank() || value.String() == "[]" || value.String() == "{}" {
		return true
	}
	hint := tool.HintAt(a.Tool.Shape, at)
	return hint.Default != nil && hint.Default.Equal(value) || hint.Choice && !isCurrency(at, hint.Options)
}

// isCurrency reports whether an enum is one of currencies, by its name or by its values. 50 KWD is not 50 USD.
func isCurrency(at string, options []affidavit.Value) bool {
	name := strings.ToLower(path.Base(strings.TrimRight(at, "/0123456789")))
	return strings.Contains(name, "currenc") || strings.HasSuffix(name, "ccy") || !slices.ContainsFunc(options, func(option affidavit.Value) bool {
		code, _ := option.Text()
		_, err := currency.ParseISO(code)
		return err != nil && !option.IsNull()
	})
}
