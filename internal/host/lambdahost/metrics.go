package lambdahost

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"

	"github.com/docket/docket/internal/metric"
)

// Every metric is a count in this namespace, with the table's name as its one dimension.
const (
	MetricNamespace = "Docket"
	MetricDimension = "Table"
)

// Count logs metrics in CloudWatch's embedded format, which costs no request.
func (rt *Runtime) Count(ctx context.Context, counts map[metric.Name]int) {
	if len(counts) == 0 {
		return
	}
	attrs := []slog.Attr{slog.String(MetricDimension, rt.Getenv(EnvTable))}
	var definitions []map[string]string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		definitions = append(definitions, map[string]string{"Name": string(name), "Unit": "Count"})
		attrs = append(attrs, slog.Int(string(name), counts[name]))
	}
	directive := map[string]any{"Namespace": MetricNamespace, "Dimensions": [][]string{{MetricDimension}}, "Metrics": definitions}
	metadata := map[string]any{"Timestamp": rt.Now().UnixMilli(), "CloudWatchMetrics": []any{directive}}
	rt.Log.LogAttrs(ctx, slog.LevelInfo, "metrics", append(attrs, slog.Any("_aws", metadata))...)
}

// Tally sums the counts of one invocation, from any goroutine, so that flush logs them as one line.
func (rt *Runtime) Tally(ctx context.Context) (count metric.Counter, flush func()) {
	var mu sync.Mutex
	sums := map[metric.Name]int{}
	count = func(_ context.Context, counts map[metric.Name]int) {
		mu.Lock()
		defer mu.Unlock()
		for name, n := range counts {
			sums[name] += n
		}
	}
	return count, func() { rt.Count(ctx, sums) }
}
