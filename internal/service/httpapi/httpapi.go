// Package httpapi is the HTTP face of the service: routes, tokens and problem
// documents. The Lambda host and the one-process host serve the same handler.
package httpapi

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A store that hangs becomes a 503, before a gateway gives up at 30 seconds.
const (
	requestTimeout  = 10 * time.Second
	longPollTimeout = service.MaxWait + 3*time.Second
)

// Options are what the handler is built from.
type Options struct {
	Service  *service.Service
	Verifier auth.Verifier
	SignIn   api.SignIn
	// Only, if set, leaves out the routes of the other functions.
	Only Function
	// Page and OpenAPI are left out if nil.
	Page, OpenAPI http.Handler
}

// New returns the router.
func New(opts Options) *http.ServeMux {
	mux := http.NewServeMux()
	methods := map[string][]string{}
	for _, route := range Routes() {
		if opts.Only == "" || opts.Only == route.Function {
			mux.Handle(route.Method+" "+route.Path, opts.serve(route))
			methods[route.Path] = append(methods[route.Path], route.Method)
		}
	}
	for path, allowed := range methods {
		mux.Handle(path, wrongMethod(strings.Join(allowed, ", ")))
	}
	if opts.Page != nil {
		mux.Handle("GET "+PagePath+"{$}", opts.Page)
		mux.Handle("GET "+AssetsPath, opts.Page)
	}
	if opts.OpenAPI != nil {
		mux.Handle("GET "+OpenAPIPath, opts.OpenAPI)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		WriteProblem(w, opts.Service.Problem(r.Context(), docket.Refuse(api.ErrNotFound, "there is no such route; GET %s lists them", OpenAPIPath)))
	})
	return mux
}

func (o *Options) serve(route Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		answer, err := o.run(route, w, r)
		status := http.StatusOK
		if filing, ok := answer.(*api.Filing); err == nil && ok && !filing.Replayed {
			status = http.StatusCreated
			w.Header().Set("Location", "/v1/entries/"+filing.Entry.EntryID)
		}
		if err == nil {
			err = write(w, status, "application/json", answer)
		}
		if err != nil {
			WriteProblem(w, o.Service.Problem(r.Context(), err))
		}
	}
}

func (o *Options) run(route Route, w http.ResponseWriter, r *http.Request) (answer any, err error) {
	c := &call{Options: o, request: r, response: w}
	var badQuery error
	if !route.Public() {
		badQuery = c.parseQuery(route.Query)
	}
	c.startClock()
	defer c.end()
	if route.Public() {
		return route.run(c)
	}
	if c.who, err = o.authenticate(c.ctx, r); err != nil {
		return nil, err
	}
	if err := cmp.Or(o.Service.Allow(c.who, route.Needs), badQuery); err != nil {
		return nil, err
	}
	return route.run(c)
}

func wrongMethod(allowed string) http.HandlerFunc {
	const status = http.StatusMethodNotAllowed
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Allow", allowed)
		WriteProblem(w, &api.Problem{Title: http.StatusText(status), Status: status, Code: docket.ErrInvalidRequest, Detail: "this route takes " + allowed})
	}
}

// WriteProblem answers with a problem document.
func WriteProblem(w http.ResponseWriter, problem *api.Problem) {
	switch problem.Code {
	case api.ErrUnauthenticated:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case api.ErrUnavailable:
		w.Header().Set("Retry-After", "1")
	case api.ErrRateLimited:
		w.Header().Set("Retry-After", strconv.Itoa(problem.RetryAfter))
	}
	if write(w, problem.Status, "application/problem+json", problem) != nil {
		w.WriteHeader(problem.Status)
	}
}

// write fails only before it has sent anything.
func write(w http.ResponseWriter, status int, contentType string, body any) error {
	return wire.Borrow(body, func(encoded []byte) {
		header := w.Header()
		header.Set("Content-Type", contentType)
		header.Set("Content-Length", strconv.Itoa(len(encoded)))
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		w.WriteHeader(status)
		_, _ = w.Write(encoded) // A caller that has gone cannot be told.
	})
}
