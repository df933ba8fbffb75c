package tool

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

const (
	// maxFaults is how many faults one refusal names.
	maxFaults = 100
	// maxArguments bounds a call to a tool whose schema takes any name.
	maxArguments = 1000
	// maxEntityIDBytes is enough for a path or an ARN.
	maxEntityIDBytes = 4 << 10
)

// refuse names every fault at once, so that a model can mend its call in one try.
// No fault repeats a value, but one may name a key that is also among the secrets.
func refuse(faults []string, scrubber *trace.Scrubber) error {
	if len(faults) == 0 {
		return nil
	}
	if len(faults) > maxFaults {
		faults = append(faults[:maxFaults:maxFaults], "and there are more faults than these")
	}
	return docket.Refuse(docket.ErrInvalidField, "%s", scrubber.Scrub(strings.Join(faults, "; ")))
}

// misfits returns what is wrong with a call's values. Any of a tool's fields may be cleared, whatever its kind, but not by evidence.
func misfits(schema *toolschema.Schema, values map[string]affidavit.Value, evidence map[string]docket.Evidence) toolschema.Faults {
	if root := schema.Root(); root.FromFields() {
		values = maps.Clone(values)
		maps.DeleteFunc(values, func(name string, value affidavit.Value) bool {
			return isClearing(value) && root.Declares(name) && (value.IsNull() || evidence[name].Value != value)
		})
	}
	return schema.CheckMembers(values)
}

// argumentFaults checks the call with its evidence and without, since either may win.
func argumentFaults(schema *toolschema.Schema, call Call) (faults []string) {
	proposed, vouched := call.Args, valuesOf(call)
	if len(call.Evidence) > 0 {
		proposed = maps.Clone(vouched)
		maps.Copy(proposed, call.Args)
	}
	if len(proposed) > maxArguments {
		return []string{fmt.Sprintf("a call takes at most %d arguments", maxArguments)}
	}
	if _, unnamed := proposed[""]; unnamed {
		faults = append(faults, "every argument must have a name")
	}
	if found := misfits(schema, proposed, call.Evidence); found != nil {
		faults = append(faults, found.Describe("args"))
	} else if len(call.Evidence) > 0 && !maps.Equal(proposed, vouched) {
		if found := misfits(schema, vouched, call.Evidence); found != nil {
			faults = append(faults, "with the evidence, "+found.Describe("args"))
		}
	}
	return faults
}

// claimFaults checks what a call says about its arguments: their confidences, evidence and previous values.
func claimFaults(root toolschema.Shape, call Call) (faults []string) {
	check := func(name string, confidence *float64) {
		if confidence != nil && !(0 <= *confidence && *confidence <= 1) {
			faults = append(faults, fmt.Sprintf("the confidence of field %.256q must be from 0 to 1", name))
		}
	}
	for _, name := range sortedKeys(call.Confidence) {
		_, inArgs := call.Args[name]
		_, inEvidence := call.Evidence[name]
		if check(name, new(call.Confidence[name])); !inArgs && !inEvidence && !root.Declares(name) {
			faults = append(faults, fmt.Sprintf("confidence has %.256q, which is not an argument", name))
		}
	}
	for _, name := range sortedKeys(call.Evidence) {
		if check(name, call.Evidence[name].Confidence); call.Evidence[name].Value.IsNull() {
			// It would outrank the model's value, and so clear the field.
			faults = append(faults, fmt.Sprintf("the evidence for field %.256q has no value", name))
		}
	}
	for _, name := range sortedKeys(call.Previous) {
		if root.FromFields() && !root.Declares(name) {
			faults = append(faults, fmt.Sprintf("previous has %.256q, which is not a field of the tool", name))
		}
	}
	return faults
}

// CheckEdits holds each edited value to the kind of its field, and all the values to the schema
// that they were filed under. A value at one of the hidden pointers is a placeholder, and need not fit.
func CheckEdits(fields []docket.FieldSpec, schema affidavit.Value, values map[string]affidavit.Value, edits affidavit.Amendments, hidden []string) error {
	kinds, err := toolschema.Cached(SchemaOf(fields))
	whole, wholeErr := toolschema.Cached(cmp.Or(schema, toolschema.AnyObject))
	if err = cmp.Or(err, wholeErr); err != nil {
		return docket.Refuse(docket.ErrInvalidField, "the tool's schema cannot be used: %v", err)
	}
	values = maps.Clone(values)
	for _, spec := range fields {
		if spec.Fixed {
			delete(values, spec.Name)
		}
	}
	found := misfits(whole, values, nil)
	if found == nil {
		maps.DeleteFunc(values, func(name string, _ affidavit.Value) bool { return edits[name].IsNull() })
		found = kinds.Check(affidavit.Object(values))
	}
	if found = slices.DeleteFunc(found, func(f toolschema.Fault) bool { return slices.Contains(hidden, f.Pointer) }); len(found) == 0 {
		return nil
	}
	return docket.Refuse(docket.ErrInvalidField, "%s", found.Describe("the call"))
}

func checkAmended(r *docket.Record) error {
	values, err := r.RevealedValues()
	if err != nil {
		return docket.Refuse(docket.ErrInvalidField, "a sensitive value cannot be amended or dropped")
	}
	// A required field that was dropped stays in the affidavit, with no source.
	maps.DeleteFunc(values, func(name string, _ affidavit.Value) bool { return r.Accepted().Field(name).Source() == affidavit.Empty })
	if refusal, ok := errors.AsType[*docket.Refusal](CheckEdits(r.Fields, r.Schema, values, r.Amendments, nil)); ok {
		return refuse([]string{refusal.Detail}, r.Scrubber())
	}
	return nil
}

func (t *Tool) checkEntity(call Call) error {
	switch {
	case t.Operation != Create && call.EntityID == "" && t.EntityIDField == "":
		return docket.Refuse(docket.ErrInvalidRequest, "%s is an operation of kind %s, so it needs an entityId", t.Name, t.Operation)
	case t.Operation == Create && (call.EntityID != "" || len(call.Previous) > 0):
		return docket.Refuse(docket.ErrInvalidRequest, "%s creates its entity, so it takes no entityId or previous", t.Name)
	default:
		return nil
	}
}

// entityID returns the entity that a call names. All that name it must agree,
// or the card and the policies would be about one entity and the write about another.
func (t *Tool) entityID(call Call) (id string, faults []string) {
	if t.EntityIDField == "" {
		return call.EntityID, nil
	}
	argument, vouched := call.Args[t.EntityIDField], call.Evidence[t.EntityIDField].Value
	named := cmp.Or(argument, vouched)
	if id, _ = named.Text(); named.Type() == affidavit.TypeNumber {
		id = string(named.Canonical())
	}
	at := pointer.To("", t.EntityIDField)
	switch {
	case id == "" || len(id) > maxEntityIDBytes:
		return "", []string{fmt.Sprintf("%s names the entity, so it must be a number, or a string of 1 to %d bytes", at, maxEntityIDBytes)}
	case call.EntityID != "" && call.EntityID != id, !vouched.IsNull() && !vouched.Equal(named):
		return "", []string{at + " names the entity, so entityId and its evidence must be the same or left out"}
	default:
		return id, nil
	}
}
