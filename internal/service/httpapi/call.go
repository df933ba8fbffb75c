package httpapi

import (
	"context"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// A call is one request, past the checks that every route shares.
type call struct {
	*Options
	ctx       context.Context
	stopClock context.CancelFunc
	request   *http.Request
	response  http.ResponseWriter
	who       *auth.Identity
	query     url.Values
	// releases give back the turns that the call holds.
	releases []func()
}

// startClock gives the call its whole time from now.
func (c *call) startClock() {
	timeout := requestTimeout
	if c.param(waitParameter) != "" {
		timeout = longPollTimeout
	}
	if c.stopClock != nil {
		c.stopClock()
	}
	c.ctx, c.stopClock = context.WithTimeout(c.request.Context(), timeout)
}

func (c *call) end() {
	c.stopClock()
	for _, release := range c.releases {
		release()
	}
}

func (c *call) id() string { return c.request.PathValue("id") }

// conversationID prefers the query to the path. API Gateway decodes a path before it
// routes it, so an id with a slash or a question mark can only come in the query.
func (c *call) conversationID() string {
	if c.query.Has(anyConversationParameter.Name) {
		return c.param(anyConversationParameter)
	}
	return c.id()
}

func (c *call) param(p Parameter) string { return c.query.Get(p.Name) }

// parseQuery refuses what the route does not declare: a mistyped filter that
// was ignored would return entries that the caller did not ask for.
func (c *call) parseQuery(declared []Parameter) (err error) {
	if c.request.URL.RawQuery == "" {
		return nil
	}
	if c.query, err = url.ParseQuery(c.request.URL.RawQuery); err != nil {
		return docket.Refuse(docket.ErrInvalidRequest, "the query is not URL-encoded")
	}
	for name, values := range c.query {
		i := slices.IndexFunc(declared, func(p Parameter) bool { return p.Name == name })
		switch {
		case i < 0:
			return docket.Refuse(docket.ErrInvalidRequest, "unknown query parameter %.64q", name)
		case len(values) > 1:
			return docket.Refuse(docket.ErrInvalidRequest, "%s is given more than once", name)
		case values[0] != "" && declared[i].Enum != nil && !slices.Contains(declared[i].Enum, values[0]):
			return docket.Refuse(docket.ErrInvalidRequest, "%s must be one of %s", name, strings.Join(declared[i].Enum, ", "))
		}
	}
	return nil
}

func noBody[Out any](run func(*call) (*Out, error)) Operation {
	return Operation{Response: reflect.TypeFor[Out](), run: func(c *call) (any, error) { return run(c) }}
}

func withBody[In, Out any](run func(*call, *In) (*Out, error)) Operation {
	return Operation{Request: reflect.TypeFor[In](), Response: reflect.TypeFor[Out](), run: func(c *call) (any, error) {
		var in In
		if err := c.decodeBody(&in); err != nil {
			return nil, err
		}
		return run(c, &in)
	}}
}

func listing(run func(*call, docket.Paging) (*service.Page, error)) Operation {
	return Operation{Response: reflect.TypeFor[api.Page[api.Record]](), run: func(c *call) (any, error) {
		paging := docket.Paging{Cursor: c.param(cursorParameter)}
		if text := c.param(limitParameter); text != "" {
			var err error
			if paging.Limit, err = strconv.Atoi(text); err != nil || paging.Limit < 1 {
				return nil, docket.Refuse(docket.ErrInvalidRequest, "limit must be a whole number from 1 to %d", docket.MaxPageSize)
			}
		}
		return run(c, paging)
	}}
}
