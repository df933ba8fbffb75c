// Package telemetry sends a gate's events to log/slog and to OpenTelemetry.
package telemetry

import (
	"context"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/docket/docket/pkg/docket"
)

// Sink logs each event with its key as the message, and adds it to the span that the context carries.
// Refusals and faults are logged as warnings, everything else as information.
func Sink(logger *slog.Logger) docket.EventSink {
	return func(ctx context.Context, event docket.Event, attrs ...slog.Attr) {
		// The logger's own methods would look up their caller, which is always this line.
		if logger.Enabled(ctx, level(event)) {
			record := slog.NewRecord(time.Now(), level(event), string(event), 0)
			record.AddAttrs(attrs...)
			_ = logger.Handler().Handle(ctx, record) // A logger drops this error too.
		}
		if span := trace.SpanFromContext(ctx); span.IsRecording() {
			span.AddEvent(string(event), trace.WithAttributes(spanAttributes(attrs)...))
		}
	}
}

func level(event docket.Event) slog.Level {
	switch event {
	case docket.EventSubstanceRefused, docket.EventCoverageRefused, docket.EventUnauthorized, docket.EventPolicyInvalid, docket.EventPolicyDenied:
		return slog.LevelWarn
	default:
		return slog.LevelInfo
	}
}

func spanAttributes(attrs []slog.Attr) []attribute.KeyValue {
	out := make([]attribute.KeyValue, len(attrs))
	for i, attr := range attrs {
		key := attribute.Key(attr.Key)
		switch value := attr.Value.Resolve().Any().(type) {
		case bool:
			out[i] = key.Bool(value)
		case int64:
			out[i] = key.Int64(value)
		case float64:
			out[i] = key.Float64(value)
		case []string:
			out[i] = key.StringSlice(value)
		default:
			out[i] = key.String(attr.Value.Resolve().String())
		}
	}
	return out
}
