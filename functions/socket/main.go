// Socket is the Lambda behind the reviewers' WebSocket API.
package main

import (
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/socketfn"
)

func main() { lambdahost.Start(socketfn.New) }
