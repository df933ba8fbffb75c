// Package fakeaws plays the parts of AWS that moto lacks: API Gateway's two
// kinds of API, and the poller that takes a table's stream to a function.
package fakeaws

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// maxPayload is Lambda's limit on an event, and on its answer.
const maxPayload = 6 << 20

// An HTTPAPI is the default stage of an HTTP API. The zero value has no routes.
// It is a handler, and also a transport for a client in the same process.
type HTTPAPI struct{ mux http.ServeMux }

// An Integration invokes the function behind a route, with payload format 2.0.
type Integration func(events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error)

// Route adds a route by its key, such as "GET /v1/entries/{id}" or "GET /{rest+}".
func (a *HTTPAPI) Route(key string, invoke Integration) {
	pattern := strings.Replace(key, "+}", "...}", 1)
	if strings.HasSuffix(pattern, "/") {
		pattern += "{$}"
	}
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, req *http.Request) {
		event, err := eventOf(req, key)
		if err != nil || !fitsLambda(event) {
			http.Error(w, `{"message":"Request Entity Too Large"}`, http.StatusRequestEntityTooLarge)
			return
		}
		answer, err := invoke(event)
		if err != nil || !fitsLambda(answer) {
			answer = events.APIGatewayV2HTTPResponse{StatusCode: http.StatusInternalServerError, Body: `{"message":"Internal Server Error"}`}
		}
		write(w, answer)
	})
}

// ServeHTTP decodes the path before it routes it, as API Gateway does. So %2F divides a path, and %3F ends it.
func (a *HTTPAPI) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	decoded := req.Clone(req.Context())
	decoded.URL.Path, _, _ = strings.Cut(req.URL.Path, "?")
	decoded.URL.RawPath = ""
	a.mux.ServeHTTP(w, decoded)
}

// RoundTrip implements http.RoundTripper.
func (a *HTTPAPI) RoundTrip(req *http.Request) (*http.Response, error) {
	reply, served := httptest.NewRecorder(), req.Clone(req.Context())
	if served.Body == nil {
		served.Body = http.NoBody
	}
	defer served.Body.Close()
	a.ServeHTTP(reply, served)
	return reply.Result(), nil
}

var pathParameter = regexp.MustCompile(`\{(\w+)\+?\}`)

func eventOf(req *http.Request, routeKey string) (events.APIGatewayV2HTTPRequest, error) {
	body, err := io.ReadAll(req.Body)
	event := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RouteKey: routeKey, RawQueryString: req.URL.RawQuery,
		// Despite the member's name, an HTTP API hands the path over decoded.
		RawPath: req.URL.Path, PathParameters: map[string]string{},
		Headers: map[string]string{}, Body: base64.StdEncoding.EncodeToString(body), IsBase64Encoded: true,
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			Stage: "$default", DomainName: req.Host, RouteKey: routeKey,
			HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{Method: req.Method, Path: req.URL.Path},
		},
	}
	for _, parameter := range pathParameter.FindAllStringSubmatch(routeKey, -1) {
		event.PathParameters[parameter[1]] = req.PathValue(parameter[1])
	}
	for name, values := range req.Header {
		event.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	return event, err
}

func fitsLambda(payload any) bool {
	encoded, err := json.Marshal(payload)
	return err == nil && len(encoded) <= maxPayload
}

func write(w http.ResponseWriter, answer events.APIGatewayV2HTTPResponse) {
	for name, value := range answer.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(answer.StatusCode)
	var body io.Reader = strings.NewReader(answer.Body)
	if answer.IsBase64Encoded {
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	_, _ = io.Copy(w, body) // The client reports a broken reply.
}
