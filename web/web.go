// Package web serves the reviewer's page, which is embedded: plain ES modules
// with no build step.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed index.html assets
var page embed.FS

// The types are fixed here because the system's table differs between machines,
// and a browser refuses a module that has the wrong one.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// Options configure the page.
type Options struct {
	// ConnectTo lists the origins besides its own that the page may call: the
	// socket's and the issuers'. A URL stands for its origin.
	ConnectTo []string
}

// Handler serves the page at / and its files at /assets/.
func Handler(opts Options) http.Handler {
	policy := contentSecurityPolicy(opts.ConnectTo)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		setSecurityHeaders(w.Header(), policy)
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
			return
		}
		serveFile(w, r)
	})
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	contentType, served := contentTypes[path.Ext(name)]
	content, err := fs.ReadFile(page, name)
	if !served || err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentType)
	// Names carry no version, so a browser asks each time and never mixes two releases.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.16x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
