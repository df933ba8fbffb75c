package service

import (
	"cmp"
	"context"
	"slices"

	"github.com/docket/docket/internal/service/access"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/tool"
)

const maxRelated = 10

// related returns the entries of the same conversation and user that were filed nearest to r.
func (s *Service) related(ctx context.Context, p *docket.Principal, r *docket.Record) (related []api.Related, err error) {
	filed := r.FiledAt.Time()
	keep := func(other *docket.Record) bool {
		return other.EntryID != r.EntryID && other.UserID == r.UserID && !s.agents.Hides(p, other)
	}
	var near []*docket.Record
	for _, side := range []docket.Filter{{To: filed, NewestFirst: true}, {From: filed}} {
		side.TenantID, side.ConversationID, side.Keep = r.TenantID, r.ConversationID, keep
		page, err := s.gate.List(ctx, side, docket.Paging{Limit: maxRelated})
		if err != nil {
			return nil, err
		}
		near = append(near, page.Records...)
	}
	distance := func(other *docket.Record) int64 { return max(other.Sequence-r.Sequence, r.Sequence-other.Sequence) }
	slices.SortStableFunc(near, func(a, b *docket.Record) int { return cmp.Compare(distance(a), distance(b)) })
	related = []api.Related{}
	for _, other := range near[:min(len(near), maxRelated)] {
		item := api.Related{DocketID: other.EntryID, ToolName: other.ToolName, ReviewStatus: other.ReviewStatus(), Execution: other.Execution}
		if access.MayRead(p, other) {
			item.Summary = tool.Summarize(other)
		}
		related = append(related, item)
	}
	return related, nil
}
