// Package exportfile is the JSON Lines form of an export: what it holds of a record, and how it is read back.
package exportfile

import (
	"math"

	"github.com/docket/docket/internal/present"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/trace"
)

// A Line is a record as the API returns it, all that its card shows, and what else a policy could have seen.
type Line struct {
	api.Record
	card
	// FiledTrace is the trace before an amendment changed it.
	FiledTrace    trace.Trace `json:"filedTrace,omitzero"`
	Delegate      string      `json:"delegate,omitzero"`
	EarlierFilers []string    `json:"earlierFilers,omitzero"`
	// SensitivePatterns are the pointers that the tool declared sensitive. Any other hidden value repeats one.
	SensitivePatterns []string        `json:"sensitivePatterns,omitzero"`
	Concerns          []trace.Concern `json:"concerns,omitzero"`
}

// card embeds the detail one level deeper than the record. Where both have a JSON key, the record's is then the one written.
type card struct{ api.CardDetail }

// LineOf leaves out the sensitive values of r.
func LineOf(r *docket.Record) *Line {
	line := &Line{
		Record: present.Record(r, ""), card: card{*present.CardDetail(r)},
		Delegate: r.Delegate, EarlierFilers: r.EarlierFilers, SensitivePatterns: r.Sensitive, Concerns: r.Concerns,
	}
	if r.AmendedAffidavit != nil {
		filed := *r
		filed.AmendedAffidavit = nil
		line.FiledTrace = filed.Trace()
	}
	return line
}

// Traced reports whether l has a trace, which an export by an earlier release does not.
func (l *Line) Traced() bool { return l.Trace != nil }

// AsFiled returns what l's entry proposed, for Gate.Refile.
func (l *Line) AsFiled() *docket.Record {
	r := &docket.Record{
		Entry: l.Entry, FiledBy: l.FiledBy, EarlierFilers: l.EarlierFilers, Delegate: l.Delegate,
		Fields: l.Fields, Schema: l.Schema, Untouched: l.Untouched, PreviouslyNull: l.PreviouslyNull,
		Revises: l.Revises, Repeats: l.Repeats, Concerns: l.Concerns, Sensitive: l.SensitivePatterns, Observed: l.Observed,
	}
	if l.Sensitive != nil {
		r.Secrets = trace.Secrets{}
		for _, at := range l.Sensitive {
			r.Secrets[at] = affidavit.Text(trace.Hidden)
		}
		if r.Sensitive == nil {
			r.Sensitive = l.Sensitive // An earlier release did not export the patterns.
		}
	}
	r.AmendedAffidavit = nil
	if l.UserID != nil {
		r.UserID = *l.UserID
	}
	if !l.Traced() && l.Policy == nil && l.ReviewerUserID != nil {
		r.Delegate = *l.ReviewerUserID
	}
	if l.Traced() {
		r.FiledTrace = new(trace.Pack(l.TraceAsFiled(), math.MaxInt))
	}
	return r
}

// TraceAsFiled returns the trace from before any amendment.
func (l *Line) TraceAsFiled() trace.Trace {
	if l.FiledTrace != nil {
		return l.FiledTrace
	}
	return l.Trace
}

// RejectedOrAmended reports whether a person turned the call down as it was filed, even if their edits came after the deadline.
func (l *Line) RejectedOrAmended() bool {
	return l.ReviewStatus == api.ReviewRejected || l.ReviewStatus == api.ReviewAmended || l.Entry.PreservedAmendments != nil
}
