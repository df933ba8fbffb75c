package hookconfig

import (
	"slices"
	"strings"
	"testing"

	"github.com/docket/docket/pkg/config"
)

func TestVariablesAreListedOnce(t *testing.T) {
	got := Variables([]config.Webhook{{URLEnv: "URL", SecretEnv: "KEY"}, {URL: "https://example.com", SecretEnv: "KEY"}})
	if !slices.Equal(got, []string{"KEY", "URL"}) {
		t.Errorf("got %q", got)
	}
}

func TestWebhooksTooLongForLambdaAreRefused(t *testing.T) {
	_, err := Environment([]config.Webhook{{URL: "https://example.com/" + strings.Repeat("a", 4096)}})
	if err == nil || !strings.Contains(err.Error(), "urlEnv") {
		t.Errorf("got %v", err)
	}
}
