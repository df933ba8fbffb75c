package hookconfig

import (
	"strings"
	"testing"

	"github.com/docket/docket/pkg/config"
)

func TestWebhooksTooLongForLambdaAreRefused(t *testing.T) {
	_, err := Environment([]config.Webhook{{URL: "https://example.com/" + strings.Repeat("a", 4096)}}, nil)
	if err == nil || !strings.Contains(err.Error(), "urlEnv") {
		t.Errorf("got %v", err)
	}
}
