package lambdahost

// The environment that the CDK construct gives the functions.
const (
	// EnvTable names the DynamoDB table. Every function needs it.
	EnvTable = "DOCKET_TABLE"
	// EnvConfig is the path of the bundled docket.yaml, for file, decide, read, socket and slack, and for webhook if it posts to Slack.
	EnvConfig = "DOCKET_CONFIG"
	// EnvAuth is optional: more issuers than the config has, as a JSON array of config.Issuer.
	EnvAuth = "DOCKET_AUTH"
	// EnvPublicURL is where the API and the page are, for file, decide and read, and for those that send webhooks or serve Slack.
	EnvPublicURL = "DOCKET_PUBLIC_URL"
	// EnvSocketURL is the WebSocket stage as clients dial it, for file and read.
	EnvSocketURL = "DOCKET_SOCKET_URL"
	// EnvConnectionsURL is the same stage over HTTPS, without /@connections, for socket and notify.
	EnvConnectionsURL = "DOCKET_CONNECTIONS_URL"
	// EnvSweepQueueURL is the queue of half-minute ticks, for sweep.
	EnvSweepQueueURL = "DOCKET_SWEEP_QUEUE_URL"
	// EnvWebhooks is from hookconfig.Environment, for notify and webhook. It is unset with neither webhooks nor Slack.
	EnvWebhooks = "DOCKET_WEBHOOKS"
	// EnvWebhookQueueURL is the queue from notify to webhook, for both.
	EnvWebhookQueueURL = "DOCKET_WEBHOOK_QUEUE_URL"
	// EnvWebhookSecret is the ARN of a secret, for webhook and slack: a JSON object with a string for each variable that the config names.
	EnvWebhookSecret = "DOCKET_WEBHOOK_SECRET"
	// EnvReceiptKeys lists the ARNs of KMS keys, oldest first and with commas between them, for decide and read.
	// It is unset if no tool asks for a receipt.
	EnvReceiptKeys = "DOCKET_RECEIPT_KEYS"
)

// WebhookReceives is the maxReceiveCount of the webhooks' queue. A message is
// received again only if it could not be postponed, or has had its last attempt.
const WebhookReceives = 5
