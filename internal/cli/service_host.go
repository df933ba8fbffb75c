package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/host/local"
	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// hostFlags are the flags that dev and serve share.
type hostFlags struct {
	config, data, addr, metricsAddr, store, publicURL string
	logLevel                                          slog.Level
}

func (f *hostFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.config, "config", defaultConfigFile, "the tools and policies")
	flags.StringVar(&f.data, "data", defaultDataDir, "the folder for the SQLite file, the receipts' keys, and dev's token key")
	flags.StringVar(&f.addr, "addr", "127.0.0.1:8080", "where to listen, as HOST:PORT")
	flags.StringVar(&f.metricsAddr, "metrics-addr", "", "where to serve GET /metrics for Prometheus, as HOST:PORT (default: nowhere)")
	flags.StringVar(&f.store, "store", "", "memory:, sqlite:PATH, postgres://… or dynamodb:TABLE (default: SQLite in the data folder)")
	flags.StringVar(&f.publicURL, "public-url", "", "how people reach the service, if not at --addr")
	flags.TextVar(&f.logLevel, "log-level", slog.LevelInfo, "debug, info, warn or error")
}

// hosting is what dev and serve do differently.
type hosting struct {
	open  func(ctx context.Context, url string) (docket.Store, func() error, error)
	setup setup
	// followsFiles reloads the config when it changes, and not only on SIGHUP.
	followsFiles bool
	announce     func(url string)
}

// host serves until the command is interrupted.
func (f *hostFlags) host(cmd *cobra.Command, cfg *config.Config, how hosting) (err error) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	reloads := &reloader{path: f.config, setup: how.setup, schemaFiles: cfg.SchemaFiles}
	loaded := reloads.contents()
	opts, err := how.setup(cfg)
	if err != nil {
		return usageError{err}
	}
	if err := f.check(); err != nil {
		return err
	}
	if f.store == "" {
		if err := os.MkdirAll(f.data, 0o700); err != nil {
			return err
		}
		f.store = "sqlite:" + filepath.Join(f.data, "docket.db")
	}
	store, closeStore, err := how.open(cmd.Context(), f.store)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeStore()) }()

	if opts.Listener, err = net.Listen("tcp", f.addr); err != nil {
		return err
	}
	defer opts.Listener.Close()
	if f.metricsAddr != "" {
		if opts.MetricsListener, err = net.Listen("tcp", f.metricsAddr); err != nil {
			return fmt.Errorf("--metrics-addr: %w", err)
		}
		defer opts.MetricsListener.Close()
	}
	opts.Store, opts.PublicURL = store, f.publicURL
	opts.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: f.logLevel}))
	server, err := local.New(opts)
	if err != nil {
		return usageError{err}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Docket is listening at %s\n", server.URL)
	how.announce(server.URL)
	if opts.MetricsListener != nil {
		fmt.Fprintf(cmd.OutOrStdout(), "Metrics are at http://%s/metrics\n", opts.MetricsListener.Addr())
	}

	ctx, stop := context.WithCancel(cmd.Context())
	var reloading sync.WaitGroup
	defer reloading.Wait()
	defer stop()
	reloads.server, reloads.log = server, opts.Log
	reloading.Go(func() { reloads.run(ctx, hangups, how.followsFiles, loaded) })
	return server.Serve(ctx)
}

func (f *hostFlags) check() error {
	if _, err := net.ResolveTCPAddr("tcp", f.addr); err != nil {
		return usagef("--addr: %w", err)
	}
	if _, err := net.ResolveTCPAddr("tcp", f.metricsAddr); err != nil {
		return usagef("--metrics-addr: %w", err)
	}
	if f.publicURL == "" {
		return nil
	}
	if u, ok := weburl.Parse(f.publicURL); !ok || !strings.EqualFold(strings.TrimSuffix(f.publicURL, "/"), u.Scheme+"://"+u.Host) {
		return usagef("--public-url must be an origin, such as https://docket.example.com")
	}
	return nil
}
