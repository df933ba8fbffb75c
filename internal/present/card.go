package present

import (
	"maps"
	"slices"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

// CardFrame returns the whole frame for r as it stands.
func CardFrame(r *docket.Record) api.CardFrame {
	schema := scrubbedSchema(r)
	detail := cardDetail(r, schema)
	detail.View = card.View(r, detail, schema)
	return api.CardFrame{Type: api.FrameCard, DocketID: r.EntryID, Version: r.Version(), CardDetail: detail}
}

// CardDetail returns all of a frame but its view.
func CardDetail(r *docket.Record) *api.CardDetail { return cardDetail(r, scrubbedSchema(r)) }

func cardDetail(r *docket.Record, schema affidavit.Value) *api.CardDetail {
	if !r.Schema.IsNull() && card.ShapeOf(r.Schema).FromFields() {
		schema = affidavit.Value{} // The API promises no schema for a tool that was declared with fields.
	}
	return &api.CardDetail{
		Card:            r.Card(),
		ToolName:        r.ToolName,
		UserID:          orNull(r.UserID),
		ReviewStatus:    r.ReviewStatus(),
		Utterance:       orNull(r.Utterance),
		Summary:         tool.Summarize(r),
		Description:     r.Description,
		Fields:          r.Fields,
		Schema:          schema,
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
		PreservedNulls:  preservedNulls(r),
		OfferedNulls:    r.OfferedNulled,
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

// scrubbedSchema hides any sensitive value that the schema repeats, as an enum may.
func scrubbedSchema(r *docket.Record) affidavit.Value {
	if len(r.Secrets) == 0 {
		return r.Schema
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

func preservedNulls(r *docket.Record) []string {
	if r.PreservedAmendments == nil {
		return nil
	}
	return r.Nulled
}
