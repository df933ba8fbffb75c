package tool

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

var errSecretName = docket.Refuse(docket.ErrInvalidField, "the name of an argument repeats a sensitive value, and a name cannot be hidden")

// SensitivePointers returns t.Sensitive, and a pointer to each of its sensitive fields.
func (t *Tool) SensitivePointers() []string {
	patterns := slices.Clip(t.Sensitive)
	for _, spec := range t.Fields {
		if at := pointer.To("", spec.Name); spec.Sensitive && !slices.Contains(patterns, at) {
			patterns = append(patterns, at)
		}
	}
	return patterns
}

// secretsIn returns what the patterns point to. A clearing is no secret, and a reviewer must see it.
func secretsIn(value affidavit.Value, patterns []string) trace.Secrets {
	secrets := pointer.Select(value, patterns)
	maps.DeleteFunc(secrets, func(_ string, secret affidavit.Value) bool { return isClearing(secret) })
	return secrets
}

// earlierSecrets returns the sensitive values of the calls in a conversation, which the person's words may still hold.
// If guessing is set, so is whatever in them is named or shaped like a credential.
func earlierSecrets(tools []Tool, messages []trace.Message, guessing bool) (secrets []affidavit.Value) {
	for _, m := range messages {
		var sensitive []string
		if t := Find(tools, m.Tool); t != nil {
			sensitive = t.SensitivePointers()
		}
		if m.Args == nil || sensitive == nil && !guessing {
			continue
		}
		args, _ := affidavit.ParseValue(m.Args)
		if encoded, isText := args.Text(); isText {
			args, _ = affidavit.ParseValue([]byte(encoded))
		}
		if guessing {
			sensitive = append(sensitive, credentialsIn(maps.Collect(args.Members()))...)
		}
		secrets = slices.AppendSeq(secrets, maps.Values(secretsIn(args, sensitive)))
	}
	return secrets
}

// credentialsIn returns the pointers of the values that are shaped like a credential, or stand anywhere under the name of one.
func credentialsIn(values map[string]affidavit.Value) []string {
	return credentialsUnder("", affidavit.Object(values), nil)
}

// credentialsUnder is credentialsIn for the value at a pointer. names are all the names that the value stands under.
func credentialsUnder(at string, v affidavit.Value, names []string) (pointers []string) {
	if v.Type() == affidavit.TypeString || v.Type() == affidavit.TypeNumber {
		if slices.ContainsFunc(names, func(name string) bool { return trace.IsCredential(strings.TrimRight(name, "0123456789"), v) }) {
			return []string{at}
		}
		return nil
	}
	// In a pair such as {"name": "DB_PASSWORD", "value": "…"}, one member names the other.
	var pairNames []string
	for token, child := range pointer.Children(v) {
		if text, _ := child.Text(); strings.EqualFold(token, "name") || strings.EqualFold(token, "key") {
			pairNames = append(pairNames, text)
		}
	}
	for token, child := range pointer.Children(v) {
		inner := append(slices.Clip(names), token)
		if strings.EqualFold(token, "value") {
			inner = append(inner, pairNames...)
		}
		pointers = append(pointers, credentialsUnder(pointer.To(at, token), child, inner)...)
	}
	return pointers
}

// A veil hides the sensitive values of one call, wherever in it they stand.
type veil struct {
	patterns []string
	shape    toolschema.Shape
	// known are the secrets in the arguments, the evidence, the previous values and earlier calls.
	known    []affidavit.Value
	scrubber *trace.Scrubber
}

func (t *Tool) veil(call Call, shape toolschema.Shape, earlier []affidavit.Value) *veil {
	v := &veil{patterns: t.SensitivePointers(), shape: shape}
	if len(v.patterns) > 0 {
		for _, values := range []map[string]affidavit.Value{call.Args, valuesOf(call), call.Previous} {
			v.known = slices.AppendSeq(v.known, maps.Values(secretsIn(affidavit.Object(values), v.patterns)))
		}
	}
	v.known = append(v.known, earlier...)
	v.scrubber = trace.NewScrubber(v.known, nil, time.Time{})
	return v
}

// hide returns a call as it may be stored, and the values to put back for the executor.
func (v *veil) hide(call Call) (_ Call, secrets trace.Secrets, err error) {
	if len(v.known) == 0 {
		return call, nil, nil
	}
	if v.scrubber.Repeats().Scrub(call.EntityID) != call.EntityID {
		return call, nil, docket.Refuse(docket.ErrInvalidField, "the entity's id repeats a sensitive value, and an id cannot be hidden")
	}
	hidden := call
	shown, secrets, err := v.mask(valuesOf(call))
	if err != nil {
		return call, nil, err
	}
	if hidden.Args, _, err = v.mask(call.Args); err != nil {
		return call, nil, err
	}
	if hidden.Previous, _, err = v.mask(call.Previous); err != nil {
		return call, nil, err
	}
	hidden.Evidence = maps.Clone(call.Evidence)
	var faults []string
	for _, name := range sortedKeys(call.Evidence) {
		evidence := call.Evidence[name]
		proposed, contested := call.Args[name]
		if contested && proposed != evidence.Value && (hidden.Args[name] != proposed || shown[name] != evidence.Value) {
			// Nobody could see what the two disagree on, or which of them would be written.
			faults = append(faults, fmt.Sprintf("field %.256q holds a sensitive value, so it must be the same in args and evidence, or in only one", name))
		}
		evidence.Value = shown[name]
		hidden.Evidence[name] = evidence
	}
	return hidden, secrets, refuse(faults, v.scrubber)
}

// mask returns values with trace.Hidden in the place of all that is sensitive or
// repeats something sensitive, and what stood in those places.
func (v *veil) mask(values map[string]affidavit.Value) (map[string]affidavit.Value, trace.Secrets, error) {
	whole := affidavit.Object(values)
	r := repeats{secrets: secretsIn(whole, v.patterns), shown: trace.Secrets{}}
	for at := range r.secrets {
		r.shown[at] = affidavit.Text(trace.Hidden)
	}
	if !r.findIn("", whole, v.scrubber.Repeats().ScrubValue(whole), v.shape) {
		return nil, nil, errSecretName
	}
	if len(r.secrets) == 0 {
		return values, nil, nil
	}
	masked, err := pointer.Set(whole, r.shown)
	return maps.Collect(masked.Members()), r.secrets, err
}

// repeats collects, by pointer, the real values and what is shown in their place.
type repeats struct{ secrets, shown trace.Secrets }

// findIn compares a value with its scrubbed copy. It returns false if a key repeats a secret.
func (r repeats) findIn(at string, value, scrubbed affidavit.Value, shape toolschema.Shape) bool {
	if _, isHidden := r.secrets[at]; isHidden || value == scrubbed {
		return true
	}
	if t := value.Type(); t != affidavit.TypeObject && t != affidavit.TypeArray {
		r.secrets[at], r.shown[at] = value, scrubbed
		return true
	}
	children, cleaned := childrenOf(pointer.Children(value)), childrenOf(pointer.Children(scrubbed))
	for i, child := range children {
		if child.token != cleaned[i].token && !shape.Declares(child.token) {
			return false
		}
	}
	for i, child := range children {
		if inner := pointer.To(at, child.token); !r.findIn(inner, child.value, cleaned[i].value, shape.Child(child.token)) {
			r.forget(inner, child.value)
			r.secrets[inner], r.shown[inner] = child.value, affidavit.Text(trace.Hidden)
		}
	}
	return true
}

// forget takes back what was hidden inside a value.
func (r repeats) forget(at string, value affidavit.Value) {
	delete(r.secrets, at)
	delete(r.shown, at)
	for token, child := range pointer.Children(value) {
		r.forget(pointer.To(at, token), child)
	}
}

type child struct {
	token string
	value affidavit.Value
}

func childrenOf(all iter.Seq2[string, affidavit.Value]) (children []child) {
	for token, value := range all {
		children = append(children, child{token, value})
	}
	return children
}
