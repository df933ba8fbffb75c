package service

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const (
	insightDays = 30
	// insightEntries is about how many entries one page of insights reads.
	insightEntries = 2000
)

var decisionSeconds = []int{5, 15, 30, 60, 300, 900, 3600, 4 * 3600, 24 * 3600}

// Insights counts the tenant's entries that were filed from one time to another, a page at a time.
func (s *Service) Insights(ctx context.Context, who *auth.Identity, from, to time.Time, cursor string) (*api.Insights, error) {
	if to.IsZero() {
		to = s.gate.Now().Add(time.Millisecond)
	}
	if from.IsZero() {
		from = to.AddDate(0, 0, -insightDays)
	}
	filter := docket.Filter{TenantID: who.TenantID, From: from, To: to}
	if err := cmp.Or(s.Allow(who, OpInsights), checkFilter(&filter)); err != nil {
		return nil, err
	}
	answer := &api.Insights{From: affidavit.At(from), To: affidavit.At(to), DecisionSeconds: decisionSeconds, Items: []api.Insight{}}
	rows := map[[2]string]int{}
	for read := 0; read == 0 || read < insightEntries && cursor != ""; {
		page, err := s.gate.List(ctx, filter, docket.Paging{Limit: docket.MaxPageSize, Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, r := range page.Records {
			key := [2]string{r.ToolName, r.FiledAt.Time().UTC().Format(time.DateOnly)}
			if _, seen := rows[key]; !seen {
				rows[key] = len(answer.Items)
				answer.Items = append(answer.Items, api.Insight{
					Tool: key[0], Day: key[1], Outcomes: map[api.Outcome]int{}, Holds: map[api.HoldKind]int{}, Decisions: make([]int, len(decisionSeconds)+1),
				})
			}
			countIn(answer.Items[rows[key]], r)
		}
		cursor, read = page.Cursor, read+max(page.Examined, 1)
	}
	if cursor != "" {
		answer.NextCursor = &cursor
	}
	return answer, nil
}

func countIn(row api.Insight, r *docket.Record) {
	if row.Outcomes[r.Outcome()]++; r.Hold != nil {
		row.Holds[r.Hold.Kind]++
	}
	if took, decided := r.TimeToDecide(); decided {
		bucket, _ := slices.BinarySearch(decisionSeconds, int(math.Ceil(took.Seconds())))
		row.Decisions[bucket]++
	}
}
