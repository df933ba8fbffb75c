package config

import (
	"regexp"

	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/api"
)

const slackFormat = "slack"

func readWebhooks(list *yamlfile.Node) []Webhook {
	return yamlfile.Each(list, readWebhook)
}

func readWebhook(n *yamlfile.Node) Webhook {
	n.Keys("url", "urlEnv", "secretEnv", "format", "events")
	hook := Webhook{
		URL:       webURL(n.Get("url"), "url"),
		URLEnv:    variableName(n, "urlEnv"),
		SecretEnv: variableName(n, "secretEnv"),
		Format:    yamlfile.OneOf(n.Get("format"), "format", slackFormat),
		Events: distinct(someOf(n, "events"), "event", func(event *yamlfile.Node) string {
			return string(yamlfile.OneOf(event, "event", api.WebhookPending, api.WebhookReferred, api.WebhookEscalated, api.WebhookExpiring,
				api.WebhookApproved, api.WebhookRejected, api.WebhookExpired, api.WebhookWithdrawn, api.WebhookExecuted, api.WebhookFailed))
		}),
	}
	exactlyOne(n, "a webhook", "url", "urlEnv")
	if hook.SecretEnv == "" && hook.Format == "" {
		n.Get("secretEnv").Failf("a webhook needs secretEnv, unless its format is %s", slackFormat)
	}
	return hook
}

// webURL never repeats the URL in a mistake, because one may hold a secret.
func webURL(n *yamlfile.Node, key string) string {
	text := n.Filled().Text()
	if _, ok := weburl.Parse(text); n.Given() && !ok {
		n.Failf("%s must be a full URL that starts with https:// or http://", key)
	}
	return text
}

var variablePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func variableName(hook *yamlfile.Node, key string) string {
	n := hook.Get(key).Filled()
	if n.Given() && !variablePattern.MatchString(n.Text()) {
		n.Failf("%s must be the name of an environment variable, such as HOOK_SECRET, and not its value", key)
	}
	return n.Text()
}
