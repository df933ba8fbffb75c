package notifyfn

import (
	"context"
	"sync"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/api"
)

// A tally is the channel that counts, for the metrics of one invocation.
type tally struct {
	mu       sync.Mutex
	byMetric map[metric.Name]int
}

func newTally() *tally { return &tally{byMetric: map[metric.Name]int{}} }

func (*tally) Handles(kind api.ActivityKind) bool { return metric.OfActivity.Handles(kind) }

func (t *tally) Tell(_ context.Context, e channel.Event) error {
	t.add(metric.OfActivity[e.Kind]...)
	return nil
}

func (t *tally) add(each ...metric.Name) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, name := range each {
		t.byMetric[name]++
	}
}
