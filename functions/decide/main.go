// Decide is the Lambda that records decisions, withdrawals, claims and reports.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/apifn"
)

func main() { lambdahost.Start(apifn.Decide) }
