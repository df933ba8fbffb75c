package docket

import (
	"context"
	"log/slog"

	"github.com/docket/docket/pkg/api"
)

// An Event is a key of the protocol's telemetry registry. Keys are never renamed or removed.
type Event string

// The events that a gate emits.
const (
	EventFiled                Event = "affidavit.filed"
	EventSubstanceRefused     Event = "affidavit.refused.substance"
	EventCoverageRefused      Event = "coverage.refused"
	EventTransition           Event = "docket.transition"
	EventExpired              Event = "docket.expired"
	EventUnauthorized         Event = "decision.unauthorized"
	EventStandingOrderFired   Event = "standing-order.fired"
	EventStandingOrderBlocked Event = "standing-order.blocked"
	EventPolicyInvalid        Event = "policy.invalid"
)

// Docket's own events, which the registry does not have.
const (
	EventPolicyDenied Event = "docket.policy.denied"
	EventRerouted     Event = "docket.rerouted"
)

// An EventSink receives events. Attributes may name fields, but never hold their values.
type EventSink func(ctx context.Context, event Event, attrs ...slog.Attr)

const (
	attrEntry        = "entry.id"
	attrTool         = "gen_ai.tool.name"
	attrConversation = "gen_ai.conversation.id"
)

func (g *Gate) emit(ctx context.Context, event Event, attrs ...slog.Attr) {
	if g.cfg.Events != nil {
		g.cfg.Events(ctx, event, attrs...)
	}
}

func proposalAttrs(r *Record) []slog.Attr {
	return []slog.Attr{
		slog.String(attrTool, r.ToolName),
		slog.String(attrConversation, r.ConversationID),
		slog.Int("affidavit.field_count", len(r.Affidavit.Fields)),
	}
}

func policyAttrs(policy PolicyInfo) []slog.Attr {
	return []slog.Attr{slog.String("policy.id", policy.ID), slog.String("policy.version", policy.Version)}
}

func (g *Gate) emitFiled(ctx context.Context, r *Record, created bool) {
	g.emit(ctx, EventFiled, append(proposalAttrs(r),
		slog.String(attrEntry, r.EntryID),
		slog.String("docket.requirement", string(r.Requirement.Kind)),
		slog.String("docket.status", string(r.Status)),
		slog.Bool("created", created),
	)...)
}

func (g *Gate) emitRuling(ctx context.Context, r *Record, ru *ruling) {
	if r.Blocked != nil && r.Blocked.Code == ErrCoverageRefused {
		g.emitCoverageRefused(ctx, r.ToolName, r.Blocked.Category, "proposal")
	}
	switch {
	case ru.degraded != nil:
		attrs := append(policyAttrs(ru.order), slog.String("blocked.reason", ru.degraded.reason), slog.String("reason", ru.degraded.warning))
		g.emit(ctx, EventStandingOrderBlocked, append(attrs, ru.degraded.attrs...)...)
	case ru.hold != nil:
		g.emit(ctx, EventStandingOrderBlocked, append(policyAttrs(ru.order), slog.String("blocked.reason", string(ru.hold.Kind)))...)
	case r.Status == Approved:
		attrs := append(policyAttrs(ru.policy), slog.String(attrEntry, r.EntryID))
		if ru.score != nil {
			attrs = append(attrs, slog.Float64("risk.score", *ru.score))
		}
		g.emit(ctx, EventStandingOrderFired, attrs...)
	}
}

func (g *Gate) emitCoverageRefused(ctx context.Context, toolName string, gap api.CoverageGap, phase string) {
	g.emit(ctx, EventCoverageRefused, slog.String(attrTool, toolName), slog.String("coverage.category", string(gap)), slog.String("phase", phase))
}

// telemetry has an element for every kind of activity, which is nil if it is not told.
var telemetry = map[api.ActivityKind]func(*Gate, context.Context, *Record){
	api.ActivityFiled: (*Gate).emitCreated, api.ActivityFiledApproved: (*Gate).emitCreated,
	api.ActivityReferred: (*Gate).emitRerouted, api.ActivityEscalated: (*Gate).emitRerouted,
	api.ActivityApproved: (*Gate).emitTransition, api.ActivityRejected: (*Gate).emitTransition,
	api.ActivityExpired: (*Gate).emitTransition, api.ActivityWithdrawn: (*Gate).emitTransition,
	api.ActivityExecuted: (*Gate).emitTransition, api.ActivityFailed: (*Gate).emitTransition,
	api.ActivityRevoked: (*Gate).emitTransition, api.ActivityErased: nil, api.ActivityObserved: nil,
	api.ActivityVoted: nil, api.ActivityOffered: nil, api.ActivityExpiring: nil, api.ActivityPreserved: nil, api.ActivitySuperseded: nil, api.ActivityClaimed: nil,
}

func (g *Gate) emitActivity(ctx context.Context, r *Record) {
	if tell := telemetry[r.LastActivity().Kind]; tell != nil {
		tell(g, ctx, r)
	}
}

func (g *Gate) emitCreated(ctx context.Context, r *Record) { g.emitFiled(ctx, r, true) }

func (g *Gate) emitRerouted(ctx context.Context, r *Record) {
	g.emit(ctx, EventRerouted, slog.String(attrEntry, r.EntryID), slog.String("reason", string(r.LastActivity().Kind)))
}

func (g *Gate) emitTransition(ctx context.Context, r *Record) {
	if r.Status == Expired {
		g.emit(ctx, EventExpired, slog.String(attrEntry, r.EntryID))
	}
	attrs := []slog.Attr{
		slog.String(attrEntry, r.EntryID),
		slog.String(attrConversation, r.ConversationID),
		slog.String("from", string(r.cameFrom())),
		slog.String("to", string(r.Status)),
		slog.Bool("amended", r.AmendedAffidavit != nil),
	}
	if r.Execution != nil {
		attrs = append(attrs, slog.String("execution", string(*r.Execution)))
	}
	if r.Decision != nil {
		attrs = append(attrs, slog.String("decision.kind", string(r.Decision.Kind)))
	}
	if r.Attestation != nil {
		attrs = append(attrs, slog.String("attestation.kind", string(r.Attestation.By.Kind)))
	}
	g.emit(ctx, EventTransition, attrs...)
}

func (g *Gate) emitUnauthorized(ctx context.Context, caller Caller, act Act, id, reason string, attrs ...slog.Attr) {
	attrs = append(attrs, slog.String("reason", reason), slog.String("path", string(act)))
	if id, ok := normalID(id); ok {
		attrs = append(attrs, slog.String(attrEntry, id))
	}
	if caller.Principal != nil {
		attrs = append(attrs, slog.String("principal.kind", string(caller.Principal.Kind)))
	}
	g.emit(ctx, EventUnauthorized, attrs...)
}
