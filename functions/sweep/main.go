// Sweep is the Lambda that expires entries, every 30 seconds.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/sweepfn"
)

func main() { lambdahost.Start(sweepfn.New) }
