package client

import (
	"fmt"
	"net/http"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
)

// problemOf reads a problem document, or makes one for a gateway that answered without.
func problemOf(status int, body []byte) *api.Problem {
	var problem api.Problem
	if wire.Unmarshal(body, &problem) == nil && problem.Code != "" && problem.Status == status {
		return &problem
	}
	title := http.StatusText(status)
	detail := fmt.Sprintf("the server answered %d %s, with no problem document", status, title)
	return &api.Problem{Title: title, Status: status, Code: codeOf(status), Detail: detail}
}

func codeOf(status int) api.Code {
	switch {
	case isTransient(status):
		return api.ErrUnavailable
	case status == http.StatusUnauthorized:
		return api.ErrUnauthenticated
	case status == http.StatusForbidden:
		return api.ErrForbidden
	case status == http.StatusNotFound:
		return api.ErrNotFound
	case status == http.StatusRequestEntityTooLarge:
		return api.ErrTooLarge
	default:
		return api.ErrInvalidRequest
	}
}

func isTransient(status int) bool {
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError
}

func unavailable(cause error) error { return fmt.Errorf("%w: %w", api.ErrUnavailable, cause) }
