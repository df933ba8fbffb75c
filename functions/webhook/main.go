// Webhook is the Lambda that signs and sends the queued webhooks.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/webhookfn"
)

func main() { lambdahost.Start(webhookfn.New) }
