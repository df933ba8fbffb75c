package docket

import (
	"maps"
	"time"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/trace"
)

// A Subject is what a policy looks at.
type Subject struct {
	Caller
	ConversationID, Channel string
	ToolName, UserID        string
	// FiledBy is who first filed the call, whoever has resubmitted it since.
	FiledBy   string
	Now       time.Time
	Affidavit *affidavit.Affidavit
	// Untouched holds the entity's values that the write does not propose.
	Untouched map[string]affidavit.Value
	// Trace is nil if the gate does not trace.
	Trace trace.Trace
	// RecordsUnknown means that an entry is being checked again, and that it was filed before the records of ids were kept.
	RecordsUnknown bool
	// Observed means that the call is only being recorded.
	Observed bool
}

// laterSubject returns a stored record as the policies see it at an approval, an amendment or a claim.
func (g *Gate) laterSubject(r *Record, by *Principal) Subject {
	subject := g.subject(r, by, g.traceOf(r))
	subject.RecordsUnknown = !r.KeptRecords
	return subject
}

// subject returns r as it would be written. t is its trace.
func (g *Gate) subject(r *Record, by *Principal, t trace.Trace) Subject {
	return Subject{
		Observed:       r.Observed != nil,
		Caller:         Caller{TenantID: r.TenantID, Principal: by},
		ConversationID: r.ConversationID,
		Channel:        r.Channel,
		ToolName:       r.ToolName,
		UserID:         r.UserID,
		FiledBy:        r.Filers()[0],
		Now:            g.Now(),
		Affidavit:      r.Accepted(),
		Untouched:      r.untouchedBy(r.Accepted()),
		Trace:          t,
	}
}

// untouchedBy returns the entity's values that a does not propose. A field that
// was dropped from the write still holds its previous value, and policies must see it.
func (r *Record) untouchedBy(a *affidavit.Affidavit) map[string]affidavit.Value {
	if len(a.Fields) == len(r.Affidavit.Fields) {
		return r.Untouched
	}
	untouched := maps.Clone(r.Untouched)
	for _, field := range r.Affidavit.Fields {
		if a.Field(field.Name) == nil && !field.PreviousValue.IsNull() {
			put(&untouched, field.Name, field.PreviousValue)
		}
	}
	return untouched
}
