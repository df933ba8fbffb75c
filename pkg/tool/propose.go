package tool

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
)

// Propose checks a call against the tool that takes its name, and returns its proposal with
// the sensitive values hidden. Nothing is dropped: all that does not fit is refused at once, by name.
func Propose(tools []Tool, name string, call Call) (*docket.Proposal, error) {
	t := Find(tools, name)
	if t == nil {
		return nil, docket.Refuse(docket.ErrUnknownTool, "there is no tool %q; GET /v1/tools lists them", name)
	}
	return t.calledAs(name, call).propose(call, earlierSecrets(tools, call.Messages, false))
}

// Observe is Propose for a call that is only recorded. A tool that is not among tools is taken as an open one, and
// what is named or shaped like a credential is sensitive. A call that does not fit is proposed with its Misfit.
func Observe(tools []Tool, name string, call Call) (*docket.Proposal, error) {
	open := &Tool{Name: "*", EntityType: "*", Operation: Create}
	if call.EntityID != "" {
		open.Operation = Update
	}
	t := cmp.Or(Find(tools, name), open).calledAs(name, call)
	t.Sensitive = slices.Concat(t.SensitivePointers(), credentialsIn(valuesOf(call)), credentialsIn(call.Previous))
	earlier := earlierSecrets(tools, call.Messages, true)
	p, err := t.propose(call, earlier)
	if misfit, refused := errors.AsType[*docket.Refusal](err); refused {
		loose := Tool{Name: name, EntityType: t.EntityType, Operation: Create, Schema: toolschema.AnyObject, Sensitive: t.Sensitive}
		secrets := t.veil(call, toolschema.Shape{}, earlier).known
		if p, err = loose.propose(Call{Args: call.Args, Messages: call.Messages, Truncated: call.Truncated}, secrets); err != nil {
			// No tool could take these arguments, as when one has no name. The call is recorded without them.
			loose.Sensitive = nil // A pointer spells out names, which may be the secret.
			p, err = loose.propose(Call{}, secrets)
		}
		if err == nil {
			p.Misfit = misfit.Detail
		}
	}
	if err == nil {
		p.Observe = true
	}
	return p, err
}

// calledAs returns t as one call sees it. It has that call's name, and if it is open, that call's schema.
func (t *Tool) calledAs(name string, call Call) *Tool {
	called := *t
	if called.Name = name; t.EntityType == t.Name {
		called.EntityType = name
	}
	if called.Schema = t.Arguments(); t.IsOpen() {
		called.Schema, called.Description = cmp.Or(call.Schema, toolschema.AnyObject), cmp.Or(call.Description, t.Description)
	}
	return &called
}

func (t *Tool) propose(call Call, earlierSecrets []affidavit.Value) (*docket.Proposal, error) {
	document := t.Schema
	schema, err := toolschema.Cached(document)
	if err == nil && t.OmitBlank {
		call.Args = maps.Clone(call.Args)
		maps.DeleteFunc(call.Args, func(_ string, value affidavit.Value) bool { return isClearing(value) })
		document = schema.WithNullablesOptional()
		schema, err = toolschema.Cached(document)
	}
	if err != nil {
		return nil, docket.Refuse(docket.ErrInvalidField, "the schema of %s cannot be used: %v", t.Name, err)
	}
	if err := t.checkEntity(call); err != nil {
		return nil, err
	}
	veil := t.veil(call, schema.Root(), earlierSecrets)
	entityID, entityFaults := t.entityID(call)
	if err := refuse(slices.Concat(argumentFaults(schema, call), claimFaults(schema.Root(), call), entityFaults), veil.scrubber); err != nil {
		return nil, err
	}
	call.EntityID = entityID
	call, secrets, err := veil.hide(call)
	if err != nil {
		return nil, err
	}
	p := &docket.Proposal{
		ToolName:    t.Name,
		EntityType:  t.EntityType,
		EntityID:    call.EntityID,
		Fields:      t.describe(schema, valuesOf(call)),
		Label:       labels[t.Operation],
		Description: t.Description,
		Summary:     t.Summary,
		Schema:      document,
		Hint:        newHints(schema.Root()).at,
		Secrets:     secrets,
		Sensitive:   veil.patterns,
		AlsoScrub:   veil.known,
		Confidence:  call.Confidence,
		Evidence:    call.Evidence,
		Previous:    call.Previous,
		UseDraft:    t.Drafts,
		Messages:    call.Messages,
		Truncated:   call.Truncated,
		Rationale:   call.Rationale,
		Concerns:    call.Concerns,
		// A create has nothing to clear.
		BlankIsEmpty: schema.Root().FromFields() && t.Operation == Create,
	}
	// Args are part of the derived id. For a tool with fields, that id tells no args from empty ones.
	if call.Args != nil || !schema.Root().FromFields() {
		p.Args = affidavit.Object(call.Args)
	}
	return p, nil
}

// valuesOf returns the arguments, with the evidence in the place of those that have some. The result must not be changed.
func valuesOf(call Call) map[string]affidavit.Value {
	if len(call.Evidence) == 0 {
		return call.Args
	}
	values := make(map[string]affidavit.Value, len(call.Args))
	maps.Copy(values, call.Args)
	for name, evidence := range call.Evidence {
		values[name] = evidence.Value
	}
	return values
}

func isClearing(value affidavit.Value) bool { return value.IsNull() || value.String() == `""` }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
