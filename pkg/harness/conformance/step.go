package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A step is one act. The schema says which keys go with which kind.
type step struct {
	Kind    string            `json:"kind"`
	As      string            `json:"as"`
	Entry   string            `json:"entry"`
	Refusal override[*string] `json:"refusal"`

	At             override[affidavit.Instant] `json:"at"`
	Principal      override[*principal]        `json:"principal"`
	TenantID       override[string]            `json:"tenantId"`
	ConversationID override[string]            `json:"conversationId"`
	Turn           override[words]             `json:"turn"`
	Inference      override[script]            `json:"inference"`

	Tool      tool            `json:"tool"`
	Args      affidavit.Value `json:"args"`
	ToolName  string          `json:"toolName"`
	Operation struct {
		// Kind follows from EntityID, as the schema makes sure.
		Kind       string   `json:"kind"`
		EntityType string   `json:"entityType"`
		EntityID   string   `json:"entityId"`
		Fields     []string `json:"fields"`
	} `json:"operation"`
	Schema         []docket.FieldSpec `json:"schema"`
	PreparedFields []preparedField    `json:"preparedFields"`
	OperationLabel string             `json:"operationLabel"`

	Decision struct {
		Kind       docket.DecisionKind  `json:"kind"`
		Amendments affidavit.Amendments `json:"amendments"`
		Reason     string               `json:"reason"`
	} `json:"decision"`
	Reason  string           `json:"reason"`
	Outcome docket.Execution `json:"outcome"`
	Detail  affidavit.Value  `json:"detail"`

	Limit int `json:"limit"`
	Page  struct {
		Limit  int    `json:"limit"`
		Cursor string `json:"cursor"`
	} `json:"page"`
	Scope override[scope] `json:"scope"`
}

type scope struct {
	TenantID       string `json:"tenantId"`
	ConversationID string `json:"conversationId"`
}

type tool struct {
	Name           string             `json:"name"`
	Description    string             `json:"description"`
	EntityType     string             `json:"entityType"`
	EntityID       string             `json:"entityId"`
	WriteCapable   override[bool]     `json:"writeCapable"`
	ExecutedBy     string             `json:"executedBy"`
	HostedMCP      bool               `json:"hostedMcp"`
	OmitExecute    bool               `json:"omitExecute"`
	OperationLabel string             `json:"operationLabel"`
	Fields         []docket.FieldSpec `json:"fields"`
}

type preparedField struct {
	Name        string           `json:"name"`
	Kind        docket.FieldKind `json:"kind"`
	Value       affidavit.Value  `json:"value"`
	IsMandatory bool             `json:"isMandatory"`
	Provenance  *struct {
		Source     affidavit.Source   `json:"source"`
		Confidence float64            `json:"confidence"`
		Binding    *affidavit.Binding `json:"binding"`
		Note       string             `json:"note"`
	} `json:"provenance"`
}

// An effect is what a step came to. A clause about a part that is nil fails.
type effect struct {
	refusal           *docket.Refusal
	filed             *docket.Record
	entry, superseded docket.Key
	draft             *docket.Draft
	// expired, page and found are ready to be matched.
	expired, page, found any
}

// act binds each kind of step to its entry point on the gate.
func (p *play) act(ctx context.Context, s *step, turn docket.Turn, e *effect) (err error) {
	var filing docket.Filing
	id := e.entry.EntryID
	switch s.Kind {
	case "wrap-execute":
		filing, err = p.callTool(ctx, s, turn)
	case "file":
		filing, err = p.gate.File(ctx, turn, s.proposal(p.now))
	case "draft":
		e.draft, err = p.gate.Draft(ctx, turn, s.proposal(p.now))
	case "resubmit":
		filing, err = p.gate.Resubmit(ctx, turn.Caller, id)
		e.superseded = e.entry
	case "decide":
		_, err = p.gate.Decide(ctx, turn.Caller, id, docket.Review{Decision: s.Decision.Kind, Reason: s.Decision.Reason, Amendments: s.Decision.Amendments})
	case "withdraw":
		_, err = p.gate.Withdraw(ctx, turn.Caller, id, s.Reason)
	case "markExecuted":
		_, err = p.gate.Report(ctx, turn.Caller, id, docket.Report{Outcome: s.Outcome, Detail: s.Detail})
	case "get":
		_, err = p.gate.Get(ctx, turn.TenantID, id)
		if e.found = err == nil; errors.Is(err, docket.ErrEntryNotFound) {
			return nil
		}
	case "expireDue":
		tenantID, conversationID := s.scope(turn)
		count, more, err := p.gate.ExpireDue(ctx, tenantID, conversationID, s.Limit)
		e.expired = view{"count": count, "more": more}
		return err
	case "rehydrate":
		e.page, err = p.rehydrate(ctx, s, turn)
	default:
		return fmt.Errorf("the step kind %q is not bound", s.Kind)
	}
	e.filed = filing.Record
	return err
}

func (p *play) callTool(ctx context.Context, s *step, turn docket.Turn) (docket.Filing, error) {
	t := s.Tool
	if !t.WriteCapable.or(true) {
		return docket.Filing{}, nil // A host gives the gate its write tools only.
	}
	wrapped := docket.WriteTool{Proposal: docket.Proposal{
		ToolName: t.Name, EntityType: t.EntityType, EntityID: t.EntityID, Fields: t.Fields, Label: t.OperationLabel, UseDraft: true,
	}}
	if !t.OmitExecute {
		wrapped.Execute = func(context.Context, affidavit.Value) error { panic("the gate ran the tool's own execute") }
	}
	if t.ExecutedBy == "provider" {
		wrapped.RunsAt = api.ProviderExecuted
	} else if t.HostedMCP {
		wrapped.RunsAt = api.HostedMCP
	}
	call, err := p.gate.Wrap(ctx, wrapped)
	if err != nil {
		return docket.Filing{}, err
	}
	return call(ctx, turn, s.Args)
}

func (p *play) rehydrate(ctx context.Context, s *step, turn docket.Turn) (any, error) {
	if !p.Given.Gate.Sessions.or(true) {
		return nil, errors.New("sessions is false, and Docket has no gate that cannot rehydrate")
	}
	tenantID, conversationID := s.scope(turn)
	page, err := p.gate.Open(ctx, tenantID, conversationID, docket.Paging(s.Page))
	if err != nil {
		return nil, err
	}
	statuses := each(page.Records, func(r *docket.Record) any { return r.Status })
	return view{"count": len(page.Records), "more": page.Cursor != "", "statuses": statuses}, nil
}

// scope is the step's own turn by default. One that names no conversation covers the tenant.
func (s *step) scope(turn docket.Turn) (tenantID, conversationID string) {
	within := s.Scope.or(scope{ConversationID: turn.ConversationID})
	return cmp.Or(within.TenantID, turn.TenantID), within.ConversationID
}

func (s *step) proposal(now affidavit.Instant) *docket.Proposal {
	p := &docket.Proposal{
		ToolName: s.ToolName, EntityType: s.Operation.EntityType, EntityID: s.Operation.EntityID,
		Label: s.OperationLabel, Args: s.Args, UseDraft: true,
	}
	for _, name := range s.Operation.Fields {
		p.Fields = append(p.Fields, s.spec(name))
	}
	if s.PreparedFields != nil {
		p.Prepared = []affidavit.Field{}
	}
	for _, prepared := range s.PreparedFields {
		field := affidavit.Field{Name: prepared.Name, Value: prepared.Value}
		if tag := prepared.Provenance; tag != nil {
			field.Provenance = affidavit.NewChain(affidavit.NewTag(tag.Source, tag.Confidence, tag.Note, now, tag.Binding))
		}
		p.Prepared = append(p.Prepared, field)
	}
	return p
}

func (s *step) spec(name string) docket.FieldSpec {
	spec := docket.FieldSpec{Name: name, Kind: docket.KindText}
	if i := slices.IndexFunc(s.Schema, func(f docket.FieldSpec) bool { return f.Name == name }); i >= 0 {
		spec = s.Schema[i]
	}
	if i := slices.IndexFunc(s.PreparedFields, func(f preparedField) bool { return f.Name == name }); i >= 0 {
		spec.Kind, spec.Required = s.PreparedFields[i].Kind, s.PreparedFields[i].IsMandatory
	}
	return spec
}
