package rehearsal

import (
	"encoding/base64"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// routesOf returns the function behind each route key of an API.
func (r *Rig) routesOf(api string) map[string]*function {
	targets := map[string]*function{}
	for name, integration := range each[struct{ IntegrationURI string }](r, "ApiGatewayV2::Integration") {
		for _, fn := range r.functions {
			if strings.Contains(integration.IntegrationURI, fn.name) {
				targets["integrations/"+name] = fn
			}
		}
	}
	routes := map[string]*function{}
	for _, route := range each[struct{ APIID, RouteKey, Target string }](r, "ApiGatewayV2::Route") {
		if route.APIID == api && r.mayInvoke(api, targets[route.Target]) {
			routes[route.RouteKey] = targets[route.Target]
		}
	}
	return routes
}

// muxPattern turns a route key into the pattern of net/http that matches the same requests.
func muxPattern(routeKey string) string {
	return regexp.MustCompile(`/$`).ReplaceAllLiteralString(strings.Replace(routeKey, "+}", "...}", 1), "/{$}")
}

func (r *Rig) serveAPIs(httpAPI, socketAPI *http.ServeMux) {
	for _, stage := range each[struct{ APIID, StageName string }](r, "ApiGatewayV2::Stage") {
		routes := r.routesOf(stage.APIID)
		if stage.StageName != "$default" {
			r.serveSockets(socketAPI, stage.APIID, stage.StageName, routes)
			continue
		}
		for key, fn := range routes {
			httpAPI.HandleFunc(muxPattern(key), func(w http.ResponseWriter, req *http.Request) { r.forward(w, req, key, fn) })
		}
	}
}

// forward turns a request into an event of payload format 2.0, and the answer back.
func (r *Rig) forward(w http.ResponseWriter, req *http.Request, routeKey string, fn *function) {
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return
	}
	event := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RouteKey: routeKey, RawQueryString: req.URL.RawQuery,
		// An HTTP API hands the path over decoded.
		RawPath: req.URL.Path, PathParameters: map[string]string{},
		Headers: map[string]string{}, Body: base64.StdEncoding.EncodeToString(body), IsBase64Encoded: true,
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			Stage: "$default", DomainName: req.Host, RouteKey: routeKey,
			HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{Method: req.Method, Path: req.URL.Path},
		},
	}
	for _, name := range []string{"id", "rest"} {
		if value := req.PathValue(name); value != "" {
			event.PathParameters[name] = value
		}
	}
	for name, values := range req.Header {
		event.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	var answer events.APIGatewayV2HTTPResponse
	if !r.invoke(fn, event, &answer) {
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	for name, value := range answer.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(answer.StatusCode)
	var reply io.Reader = strings.NewReader(answer.Body)
	if answer.IsBase64Encoded {
		reply = base64.NewDecoder(base64.StdEncoding, reply)
	}
	_, _ = io.Copy(w, reply) // the client reports a broken reply
}
