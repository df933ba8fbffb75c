package present

import (
	"maps"
	"slices"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/internal/value/pointer"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// CardFrame returns the whole frame for r as it stands.
func CardFrame(r *docket.Record) api.CardFrame {
	detail := CardDetail(r)
	detail.View = card.View(r, detail)
	return api.CardFrame{Type: api.FrameCard, DocketID: r.EntryID, Version: r.Version(), CardDetail: detail}
}

// CardDetail returns all of a frame but its view.
func CardDetail(r *docket.Record) *api.CardDetail {
	return &api.CardDetail{
		Card:            r.Card(),
		ToolName:        r.ToolName,
		UserID:          orNull(r.UserID),
		ReviewStatus:    r.ReviewStatus(),
		Utterance:       orNull(r.Utterance),
		Summary:         tool.Summarize(r),
		Description:     r.Description,
		Fields:          r.Fields,
		Schema:          declaredSchema(r),
		Sensitive:       slices.Sorted(maps.Keys(r.Secrets)),
		Trace:           r.Trace(),
		Truncated:       r.Truncated,
		Rationale:       r.Rationale,
		Unrated:         r.Unrated,
		Untouched:       r.Untouched,
		PreviouslyNull:  r.PreviouslyNull,
		BeforeAmendment: beforeAmendment(r),
		Revises:         r.Revises,
		Repeats:         r.Repeats,
		Lineage:         r.Lineage,
		Preserved:       r.PreservedAmendments,
		Offered:         r.Offered,
		ConversationID:  r.ConversationID,
		Channel:         r.Channel,
		FiledBy:         r.FiledBy,
		Requirement:     r.Requirement,
		Policy:          r.Policy,
		Hold:            r.Hold,
		RequireReason:   r.RequireReason,
		ReviewerUserID:  orNull(r.Reviewer.UserID),
		ReviewerGroup:   orNull(r.Reviewer.Group),
		ReviewerNamed:   r.ReviewerNamed,
		Escalations:     r.Escalations,
		Steps:           r.Steps(),
		History:         r.History(),
		Execution:       r.Execution,
		ExecutionDetail: r.ExecutionDetail,
	}
}

// declaredSchema is null for a tool that was declared with fields.
func declaredSchema(r *docket.Record) affidavit.Value {
	if _, fromFields := pointer.Get(r.Schema, pointer.To("", toolschema.FieldsKeyword)); fromFields {
		return affidavit.Value{}
	}
	return r.Scrubber().Repeats().ScrubValue(r.Schema)
}

func beforeAmendment(r *docket.Record) (fields []affidavit.Field) {
	for _, field := range r.Affidavit.Fields {
		if _, edited := r.Amendments[field.Name]; edited {
			fields = append(fields, field)
		}
	}
	return fields
}
