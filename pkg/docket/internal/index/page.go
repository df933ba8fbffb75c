package index

import (
	"slices"
	"strings"

	"github.com/docket/docket/pkg/docket"
)

// A Loader returns the latest versions of those entries that exist, in any order.
type Loader func(entryIDs []string) ([]*docket.Record, error)

// Page answers q from positions, which holds the first q.Limit of every range
// that can have a match. It loads at most q.Limit records, and lets each record
// and not its index entry say whether it matches, so a page can be short.
func Page(q docket.Query, positions []string, load Loader) (records []*docket.Record, next string, err error) {
	if len(positions) == 0 {
		return nil, "", nil
	}
	slices.Sort(positions)
	if positions = slices.Compact(positions); q.Descending {
		slices.Reverse(positions)
	}
	if len(positions) >= q.Limit {
		positions = positions[:q.Limit]
		next = positions[q.Limit-1]
	}

	ids := make([]string, len(positions))
	for i, position := range positions {
		_, ids[i], _ = strings.Cut(position, ".")
	}
	// An id shows twice if it was deleted and filed again while an index lagged.
	slices.Sort(ids)
	loaded, err := load(slices.Compact(ids))
	if err != nil {
		return nil, "", err
	}
	byPosition := make(map[string]*docket.Record, len(loaded))
	for _, r := range loaded {
		byPosition[r.Position()] = r
	}
	for _, position := range positions {
		if r, ok := byPosition[position]; ok && q.Matches(r) {
			records = append(records, r)
		}
	}
	return records, next, nil
}
