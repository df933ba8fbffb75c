package condition

import (
	"maps"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

const (
	traceVariable  = "trace"
	entityVariable = "entityId"
)

// shared are the variables whose types are the same for every tool. read returns nil if there is no value.
var shared = map[string]struct {
	celType *cel.Type
	read    func(*docket.Subject) any
}{
	"tool":            {cel.StringType, func(s *docket.Subject) any { return s.ToolName }},
	"userId":          {cel.StringType, func(s *docket.Subject) any { return s.UserID }},
	"filedBy":         {cel.StringType, func(s *docket.Subject) any { return s.FiledBy }},
	"tenant":          {cel.StringType, func(s *docket.Subject) any { return s.TenantID }},
	"channel":         {cel.StringType, func(s *docket.Subject) any { return s.Channel }},
	"now":             {cel.TimestampType, func(s *docket.Subject) any { return s.Now.UTC() }},
	"emptyFieldCount": {cel.DoubleType, func(s *docket.Subject) any { return float64(s.Affidavit.EmptyFieldCount) }},
	entityVariable: {cel.StringType, func(s *docket.Subject) any {
		if s.Affidavit.EntityID == nil {
			return ""
		}
		return unlessHidden(*s.Affidavit.EntityID)
	}},
	"populatedConfidence": {cel.DoubleType, func(s *docket.Subject) any {
		if s.Affidavit.PopulatedConfidence == nil {
			return nil
		}
		return *s.Affidavit.PopulatedConfidence
	}},
	traceVariable: {cel.MapType(cel.StringType, leafType), func(s *docket.Subject) any {
		if s.Trace == nil {
			return nil
		}
		return leavesOf(s.Trace)
	}},
}

func sharedVariables() (variables []cel.EnvOption) {
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		variables = append(variables, cel.Variable(name, shared[name].celType))
	}
	return variables
}

func leavesOf(t trace.Trace) map[string]any {
	leaves := make(map[string]any, len(t))
	for at, leaf := range t {
		doubts := make([]any, len(leaf.Doubts))
		for i, doubt := range leaf.Doubts {
			doubts[i] = map[string]any{"kind": string(doubt.Kind)}
		}
		members := map[string]any{"origin": string(leaf.Origin), "tool": leaf.Tool, "shown": leaf.Shown, "default": leaf.Default, "doubts": doubts}
		if leaves[at] = members; leaf.Record != nil {
			members[recordVariable] = map[string]any{"tool": leaf.Record.Tool, "values": convert(toolschema.Shape{}, leaf.Record.Values)}
		}
	}
	return leaves
}

// An activation gives CEL a subject's variables as it asks for them.
type activation struct {
	subject   *docket.Subject
	converted map[[2]string]ref.Val
}

func (*activation) Parent() cel.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	variable, isShared := shared[name]
	if !isShared {
		_, isView := views[name]
		return a, isView
	}
	value := a.once(name, "", func() any { return variable.read(a.subject) })
	return value, value != types.NullValue
}

// once spares a loop from converting the same value on each pass.
func (a *activation) once(variable, member string, read func() any) ref.Val {
	key := [2]string{variable, member}
	if a.converted == nil {
		a.converted = map[[2]string]ref.Val{}
	}
	if a.converted[key] == nil {
		a.converted[key] = types.DefaultTypeAdapter.NativeToValue(read())
	}
	return a.converted[key]
}
