package web

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// plainOrigin has no character with a meaning in a policy.
var plainOrigin = regexp.MustCompile(`^(https?|wss?)://[A-Za-z0-9.:\[\]-]+$`)

// contentSecurityPolicy allows only the page's own files, and no way to turn
// text into markup or code.
func contentSecurityPolicy(connectTo []string) string {
	sources := []string{"'self'"}
	for _, address := range connectTo {
		if origin, ok := originOf(address); ok && !slices.Contains(sources, origin) {
			sources = append(sources, origin)
		}
	}
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self'",
		"style-src 'self'",
		"img-src 'self'",
		"connect-src " + strings.Join(sources, " "),
		"base-uri 'none'",
		"form-action 'none'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
		"trusted-types 'none'",
	}, "; ")
}

func originOf(address string) (origin string, ok bool) {
	parsed, err := url.Parse(address)
	if err != nil {
		return "", false
	}
	origin = parsed.Scheme + "://" + parsed.Host
	return origin, plainOrigin.MatchString(origin)
}

func setSecurityHeaders(h http.Header, policy string) {
	h.Set("Content-Security-Policy", policy)
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")
}
