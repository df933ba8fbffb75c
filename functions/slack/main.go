// Slack is the Lambda that answers clicks in Slack.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/slackfn"
)

func main() { lambdahost.Start(slackfn.New) }
