// Package template fills text such as "{total} to {/payee/name}", in which braces
// hold the name of an argument or a JSON Pointer.
package template

import (
	"regexp"

	"github.com/docket/docket/internal/value/pointer"
)

var placeholder = regexp.MustCompile(`\{[^{}]+\}`)

// Fill replaces each placeholder with what value returns for its pointer.
func Fill(text string, value func(at string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(braced string) string {
		at := braced[1 : len(braced)-1]
		if !pointer.Valid(at) {
			at = pointer.To("", at)
		}
		return value(at)
	})
}
