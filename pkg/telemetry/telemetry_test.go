package telemetry_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"go.opentelemetry.io/otel/attribute"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/telemetry"
)

func TestRefusalsAreLoggedAsWarnings(t *testing.T) {
	var log strings.Builder
	sink := telemetry.Sink(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn})))

	sink(t.Context(), docket.EventFiled, slog.String("entry.id", "first"))
	sink(t.Context(), docket.EventUnauthorized, slog.String("entry.id", "second"))

	if _, got, _ := strings.Cut(log.String(), " "); got != "level=WARN msg=decision.unauthorized entry.id=second\n" {
		t.Errorf("logged %q", log.String())
	}
}

func TestAnEventReachesTheSpanWithTypedAttributes(t *testing.T) {
	spans := tracetest.NewSpanRecorder()
	ctx, span := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)).Tracer("test").Start(t.Context(), "file")

	telemetry.Sink(slog.New(slog.DiscardHandler))(ctx, docket.EventFiled,
		slog.String("s", "text"), slog.Int("n", 3), slog.Bool("b", true), slog.Float64("f", 0.5), slog.Any("l", []string{"x"}))
	span.End()

	want := []attribute.KeyValue{
		attribute.String("s", "text"), attribute.Int("n", 3), attribute.Bool("b", true),
		attribute.Float64("f", 0.5), attribute.StringSlice("l", []string{"x"}),
	}
	events := spans.Ended()[0].Events()
	if len(events) != 1 || events[0].Name != "affidavit.filed" || !slices.Equal(events[0].Attributes, want) {
		t.Errorf("the span has %+v, want one affidavit.filed with %+v", events, want)
	}
}
