// Package prom keeps one process's metrics, for Prometheus to scrape. No Lambda links it.
// Its labels come only from the route table and from status codes, so no caller can add a series or put a value in one.
package prom

import (
	"context"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/pkg/api"
)

const namespace = "docket"

// Metrics is also the channel that counts the writes of its own process.
type Metrics struct {
	registry  *prometheus.Registry
	counts    map[metric.Name]prometheus.Counter
	requests  *prometheus.HistogramVec
	decisions prometheus.Histogram
}

// New returns Metrics in which every count is zero.
func New() *Metrics {
	m := &Metrics{registry: prometheus.NewRegistry(), counts: map[metric.Name]prometheus.Counter{}}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	register := promauto.With(m.registry)
	wordStart := regexp.MustCompile(`\B[A-Z]`)
	for name, meaning := range metric.Meanings {
		snakeCase := strings.ToLower(wordStart.ReplaceAllString(string(name), "_$0"))
		m.counts[name] = register.NewCounter(prometheus.CounterOpts{Namespace: namespace, Name: snakeCase + "_total", Help: meaning})
	}
	m.requests = register.NewHistogramVec(prometheus.HistogramOpts{
		Namespace: namespace, Name: "request_duration_seconds", Help: "The time to answer an HTTP request, with any wait that it asked for.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10, 30},
	}, []string{"route", "status"})
	m.decisions = register.NewHistogram(prometheus.HistogramOpts{
		Namespace: namespace, Name: "decision_duration_seconds", Help: "The time from a filing until people approved or rejected it.",
		Buckets: []float64{2, 5, 15, 60, 300, 900, 3600, 4 * 3600, 24 * 3600},
	})
	return m
}

// Handler serves GET /metrics.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// Count is a metric.Counter.
func (m *Metrics) Count(_ context.Context, counts map[metric.Name]int) {
	for name, n := range counts {
		m.counts[name].Add(float64(n))
	}
}

// Answered records one request. route is the pattern that matched it, never its own path.
func (m *Metrics) Answered(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Observe(took.Seconds())
}

// Handles implements channel.Channel.
func (m *Metrics) Handles(kind api.ActivityKind) bool { return metric.Counter(m.Count).Handles(kind) }

// Tell implements channel.Channel.
func (m *Metrics) Tell(ctx context.Context, e channel.Event) error {
	if e.Kind == api.ActivityApproved || e.Kind == api.ActivityRejected {
		m.decisions.Observe(e.At.Time().Sub(e.Record.FiledAt.Time()).Seconds())
	}
	return metric.Counter(m.Count).Tell(ctx, e)
}
