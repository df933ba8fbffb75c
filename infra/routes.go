package infra

import (
	"net/http"
	"strings"

	gateway "github.com/aws/aws-cdk-go/awscdk/v2/awsapigatewayv2"
	integrations "github.com/aws/aws-cdk-go/awscdk/v2/awsapigatewayv2integrations"

	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/service/httpapi"
)

// httpRoutes adds the page, and catches the rest so that it gets a problem
// document. A $default route would also catch the preflights of CORS.
func httpRoutes() []httpapi.Route {
	routes := append(httpapi.Routes(), httpapi.Route{Method: http.MethodGet, Path: httpapi.PagePath, Function: httpapi.FunctionRead})
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		routes = append(routes, httpapi.Route{Method: method, Path: "/{rest+}", Function: httpapi.FunctionRead})
	}
	return routes
}

func (b *builder) addRoutes() {
	routes := httpRoutes()
	if b.needs.Slack {
		routes = append(routes, httpapi.Route{Method: http.MethodPost, Path: slack.InteractionsPath, Function: "slack"})
	}
	served := map[string]gateway.HttpRouteIntegration{}
	for _, route := range routes {
		name := string(route.Function)
		if served[name] == nil {
			served[name] = integrations.NewHttpLambdaIntegration(&name, b.Functions[name], &integrations.HttpLambdaIntegrationProps{ScopePermissionToRoute: new(false)})
		}
		b.httpAPI.AddRoutes(&gateway.AddRoutesOptions{Path: &route.Path, Methods: &[]gateway.HttpMethod{gateway.HttpMethod(route.Method)}, Integration: served[name]})
	}
	explain(b.httpAPI, "APIG4", "The functions verify each bearer token, and Slack's signature, themselves. API Gateway's authorizer flattens list claims and takes one issuer.")

	for _, key := range []string{"$connect", "$disconnect", "$default"} {
		b.socketAPI.AddRoute(&key, &gateway.WebSocketRouteOptions{
			Integration: integrations.NewWebSocketLambdaIntegration(new(strings.TrimPrefix(key, "$")), b.Functions["socket"], nil),
		})
	}
	explain(b.socketAPI, "APIG4", "The socket function admits a connection only for a one-use ticket, which a verified reviewer fetched.")
}
