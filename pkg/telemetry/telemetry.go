// Package telemetry sends a gate's events to slog and to OpenTelemetry.
package telemetry

import (
	"context"
	"log/slog"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/docket/docket/pkg/docket"
)

// Sink logs each event under its key, and adds it to the context's span if one is recording.
func Sink(logger *slog.Logger) docket.EventSink {
	return func(ctx context.Context, event docket.Event, attrs ...slog.Attr) {
		level := slog.LevelInfo
		if event == docket.EventPolicyInvalid {
			level = slog.LevelError
		}
		logger.LogAttrs(ctx, level, string(event), attrs...)
		if span := trace.SpanFromContext(ctx); span.IsRecording() {
			span.AddEvent(string(event), trace.WithAttributes(spanAttributes(attrs)...))
		}
	}
}

func spanAttributes(attrs []slog.Attr) []attribute.KeyValue {
	converted := make([]attribute.KeyValue, len(attrs))
	for i, attr := range attrs {
		switch key := attribute.Key(attr.Key); attr.Value.Kind() {
		case slog.KindBool:
			converted[i] = key.Bool(attr.Value.Bool())
		case slog.KindInt64:
			converted[i] = key.Int64(attr.Value.Int64())
		case slog.KindFloat64:
			converted[i] = key.Float64(attr.Value.Float64())
		default:
			converted[i] = key.String(attr.Value.String())
		}
	}
	return converted
}
