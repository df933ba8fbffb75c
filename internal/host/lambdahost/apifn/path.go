package apifn

import (
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// escapedPath rebuilds the path from the route that matched. An HTTP API's
// rawPath is already decoded, and parsing it again would turn the conversation
// "a%41" into "aA", and cut "a#b" short.
func escapedPath(request *events.APIGatewayV2HTTPRequest) string {
	if len(request.PathParameters) == 0 {
		return request.RawPath
	}
	_, route, _ := strings.Cut(request.RouteKey, " ")
	var parameters []string
	for name, value := range request.PathParameters {
		parameters = append(parameters, "{"+name+"}", url.PathEscape(value), "{"+name+"+}", (&url.URL{Path: value}).EscapedPath())
	}
	return strings.NewReplacer(parameters...).Replace(route)
}
