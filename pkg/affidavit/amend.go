package affidavit

import (
	"fmt"
	"maps"
	"slices"
)

// Amendments are a reviewer's edits by field name. Null clears a field, and a
// field that is absent is untouched.
type Amendments map[string]Value

// Amend returns the state that a reviewer accepted. An edited field becomes
// UserStated, bound to the act. A cleared field becomes Empty if it is
// mandatory, and otherwise is no longer proposed.
func (a *Affidavit) Amend(edits Amendments, by string, act ReviewerAct) (*Affidavit, error) {
	return a.edit(edits, func(f Field, value Value) (Field, bool) {
		if value.IsNull() {
			return a.restate(f, value, Empty, "Cleared by "+by, act), f.IsMandatory
		}
		return a.restate(f, value, UserStated, "Amended by "+by, act), true
	})
}

// Prefill returns the proposal for a resubmission, with edits that came too
// late. Nobody has accepted them yet, so a cleared field stays in sight.
func (a *Affidavit) Prefill(edits Amendments, by string, act ReviewerAct) (*Affidavit, error) {
	return a.edit(edits, func(f Field, value Value) (Field, bool) {
		return a.restate(f, value, UserStated, "Prefilled from a late amendment by "+by, act), true
	})
}

func (a *Affidavit) edit(edits Amendments, apply func(Field, Value) (edited Field, keep bool)) (*Affidavit, error) {
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		if a.Field(name) == nil {
			return nil, fmt.Errorf("field %.256q is not proposed, so it cannot be amended", name)
		}
	}
	fields := make([]Field, 0, len(a.Fields))
	for _, field := range a.Fields {
		keep := true
		if value, edited := edits[field.Name]; edited {
			field, keep = apply(field, value)
		}
		if keep {
			fields = append(fields, field)
		}
	}
	return a.withFields(fields), nil
}

// restate puts a person's act on top of the chain without a contest. The note
// is hashed, so its wording is the protocol's.
func (a *Affidavit) restate(f Field, value Value, source Source, what string, act ReviewerAct) Field {
	tag := NewTag(source, 1, what+" on Docket entry "+act.EntryID, act.DecisionAt, Bind(act))
	tag.ConversationTurn = a.ConversationTurn
	f.Value, f.Provenance = value, f.Provenance.supersede(tag)
	return f
}
