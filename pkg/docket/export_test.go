package docket

import "github.com/docket/docket/pkg/api"

// Told reports which of the gate's own channels have an element for a kind of activity.
func Told(kind api.ActivityKind) map[string]bool {
	_, inTelemetry := telemetry[kind]
	_, inNotices := notices[kind]
	return map[string]bool{"telemetry": inTelemetry, "notices": inNotices}
}
