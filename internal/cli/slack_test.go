package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"testing"

	slackgo "github.com/slack-go/slack"
)

func TestTheSlackManifestPointsAtTheServiceAndAsksOnlyToWrite(t *testing.T) {
	var out bytes.Buffer
	status := Run(t.Context(), []string{"slack", "manifest", "--url", "https://docket.acme.test/"}, nil, &out, io.Discard)
	var manifest slackgo.Manifest
	if err := json.Unmarshal(out.Bytes(), &manifest); err != nil || status != exitDone {
		t.Fatalf("got status %d and %v", status, err)
	}
	if clicks := manifest.Settings.Interactivity; !clicks.IsEnabled || clicks.RequestUrl != "https://docket.acme.test/v1/slack/interactions" ||
		!slices.Equal(manifest.OAuthConfig.Scopes.Bot, []string{"chat:write"}) {
		t.Errorf("the manifest is %s", &out)
	}
	if status := Run(t.Context(), []string{"slack", "manifest", "--url", "docket.acme.test"}, nil, io.Discard, io.Discard); status != exitUsage {
		t.Errorf("an address with no scheme gives status %d", status)
	}
}
