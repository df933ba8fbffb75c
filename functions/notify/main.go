// Notify is the Lambda that turns the table's stream into cards and notices.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/notifyfn"
)

func main() { lambdahost.Start(notifyfn.New) }
