package notifyfn

import (
	"testing"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/push"
	"github.com/docket/docket/internal/channel/webhook/outbox"
	"github.com/docket/docket/internal/metric"
	"github.com/docket/docket/internal/test/testenv"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// The test is here because this package has one of the channels, and can see the others.
func TestEveryChannelHandlesEveryKindOfActivity(t *testing.T) {
	kinds := testenv.StringConstants(t, "api")["api.ActivityKind"]
	if len(kinds) == 0 {
		t.Fatal("no kind was found in the source")
	}
	for name, c := range map[string]channel.Channel{
		"push":                  push.Sockets(nil),
		"the webhooks' outbox":  outbox.New(outbox.Options{}),
		"the webhooks' queue":   &webhookQueue{},
		"the functions' counts": metric.Counter(nil),
	} {
		for _, kind := range kinds {
			if !c.Handles(api.ActivityKind(kind)) {
				t.Errorf("%s does not handle %q", name, kind)
			}
		}
		if channel.Tell(t.Context(), channel.Event{Activity: docket.Activity{Kind: "unheard-of"}}, c) == nil {
			t.Errorf("%s let an unknown kind pass in silence", name)
		}
	}
}
