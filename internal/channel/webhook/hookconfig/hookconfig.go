// Package hookconfig takes the webhooks of docket.yaml to the hosts. It stands
// apart from package webhook so that notify does not link CEL.
package hookconfig

import (
	"fmt"

	"github.com/docket/docket/internal/channel/webhook"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/config"
)

// maxEnvironment leaves room for the other variables within Lambda's 4 KB.
const maxEnvironment = 3 << 10

// Endpoints returns a config's webhooks as package webhook takes them, and then its Slack app, if it has one.
func Endpoints(hooks []config.Webhook, app *config.Slack) []webhook.Endpoint {
	endpoints := make([]webhook.Endpoint, len(hooks))
	for i, hook := range hooks {
		endpoints[i] = webhook.Endpoint{URL: hook.URL, URLEnv: hook.URLEnv, SecretEnv: hook.SecretEnv, Format: hook.Format, Events: hook.Events}
	}
	if app != nil {
		endpoints = append(endpoints, webhook.Endpoint{SlackTenant: app.Tenant})
	}
	return endpoints
}

// Environment returns the value of lambdahost.EnvWebhooks.
func Environment(hooks []config.Webhook, app *config.Slack) (string, error) {
	value, err := wire.Marshal(Endpoints(hooks, app))
	if len(value) > maxEnvironment {
		return "", fmt.Errorf("the config's webhooks take %d bytes, and a Lambda's environment has room for %d; move long URLs to urlEnv", len(value), maxEnvironment)
	}
	return string(value), err
}
