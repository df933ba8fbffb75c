// File is the Lambda that files proposals, and saves drafts, contexts and socket tickets.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/apifn"
)

func main() { lambdahost.Start(apifn.File) }
