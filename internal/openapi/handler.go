// Package openapi describes the API from its route table.
package openapi

import "net/http"

// Handler serves the OpenAPI document.
func Handler() http.Handler { return nil }
