package slack

import "strings"

// Manifest describes the app, for Slack's "Create an app from a manifest". Its one
// scope lets it write to the channels that it is invited to, and read none.
func Manifest(publicURL string) map[string]any {
	type object = map[string]any
	return object{
		"display_information": object{"name": "Docket", "description": "Review the writes that AI agents propose"},
		"features": object{
			"bot_user": object{"display_name": "Docket"},
			// Direct messages appear in this tab.
			"app_home": object{"messages_tab_enabled": true, "messages_tab_read_only_enabled": true},
		},
		"oauth_config": object{"scopes": object{"bot": []string{"chat:write"}}},
		"settings":     object{"interactivity": object{"is_enabled": true, "request_url": strings.TrimRight(publicURL, "/") + InteractionsPath}},
	}
}
