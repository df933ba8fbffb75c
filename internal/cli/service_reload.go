package cli

import (
	"context"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/docket/docket/internal/host/local"
	"github.com/docket/docket/pkg/config"
)

const filePoll = 200 * time.Millisecond

// A setup turns a config into a server's options, or says why the command cannot run with that config.
type setup func(*config.Config) (local.Options, error)

// A reloader gives a running server the config that is now in its file.
type reloader struct {
	path   string
	setup  setup
	server *local.Server
	log    *slog.Logger

	// schemaFiles are those of the config in force.
	schemaFiles []string
	// refusal is why the file is not in force, if it is not.
	refusal string
}

// run reloads on each hangup. With follow, it also does once a changed file has
// stood still for a moment, so that it does not read half of a save.
func (r *reloader) run(ctx context.Context, hangups <-chan os.Signal, follow bool, loaded map[string]string) {
	var ticks <-chan time.Time
	if follow {
		ticks = time.Tick(filePoll)
	}
	for previous := loaded; ; {
		select {
		case <-ctx.Done():
			return
		case <-hangups:
			loaded = r.reload(ctx, true)
		case <-ticks:
			current := r.contents()
			// A refused config may be waiting for a schema file that the one in force does not name.
			if changed := !maps.Equal(current, loaded); maps.Equal(current, previous) && (changed || r.refusal != "") {
				loaded = r.reload(ctx, changed)
			}
			previous = current
		}
	}
}

// reload returns the files as they were before it read them. Unless it was asked for, it does not repeat a refusal.
func (r *reloader) reload(ctx context.Context, asked bool) (contents map[string]string) {
	contents = r.contents()
	switch err := r.apply(); {
	case err == nil:
		r.refusal = ""
		r.log.InfoContext(ctx, "the config was reloaded", "file", r.path)
	case asked || err.Error() != r.refusal:
		r.refusal = err.Error()
		r.log.ErrorContext(ctx, "the config was not reloaded, and the old one stays", "error", err)
	}
	return contents
}

func (r *reloader) apply() error {
	cfg, err := config.Load(r.path)
	if err != nil {
		return err
	}
	opts, err := r.setup(cfg)
	if err != nil {
		return err
	}
	if err := r.server.Reload(opts); err != nil {
		return err
	}
	r.schemaFiles = cfg.SchemaFiles
	return nil
}

// contents returns the config's files by path. One that cannot be read is empty here, and loading says why.
func (r *reloader) contents() map[string]string {
	contents := map[string]string{r.path: ""}
	for _, name := range r.schemaFiles {
		contents[filepath.Join(filepath.Dir(r.path), filepath.FromSlash(name))] = ""
	}
	for path := range contents {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			data, _ := os.ReadFile(path)
			contents[path] = string(data)
		}
	}
	return contents
}
