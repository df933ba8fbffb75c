package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/internal/auth/devtoken"
	"github.com/docket/docket/internal/auth/oidcauth"
	"github.com/docket/docket/internal/exampleconfig"
	"github.com/docket/docket/internal/host/local"
	"github.com/docket/docket/internal/host/stores"
	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
)

const (
	defaultConfigFile = "docket.yaml"
	defaultDataDir    = ".docket"
)

func devCommand() *cobra.Command {
	var flags hostFlags
	cmd := &cobra.Command{
		Use:   "dev",
		Short: "Run the whole service on loopback, with its own token issuer",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return runDev(cmd, &flags) },
	}
	flags.addTo(cmd)
	return cmd
}

func runDev(cmd *cobra.Command, flags *hostFlags) error {
	if addr, err := net.ResolveTCPAddr("tcp", flags.addr); err == nil && !addr.IP.IsLoopback() {
		return usagef("dev listens on loopback only, and %s is not; docket serve takes any address", flags.addr)
	}
	cfg, err := config.Load(flags.config)
	if errors.Is(err, fs.ErrNotExist) && !cmd.Flags().Changed("config") {
		cmd.PrintErrf("There is no %s here, so this is the example config.\n", defaultConfigFile)
		cfg, err = exampleconfig.Load(), nil
	}
	if err != nil {
		return usageError{err}
	}
	issuer, err := devtoken.Open(flags.data)
	if err != nil {
		return err
	}
	token, err := issuer.Sign(auth.Identity{
		TenantID: "acme", UserID: "ana", Roles: []api.Role{api.RoleReviewer}, ExpiresAt: time.Now().Add(defaultTokenLife),
	})
	if err != nil {
		return err
	}
	return flags.host(cmd, cfg, hosting{
		open:         stores.OpenOrCreate,
		followsFiles: true,
		setup: func(cfg *config.Config) (local.Options, error) {
			return local.Options{Config: cfg, Verifier: issuer, Keys: receipt.InData(flags.data)}, nil
		},
		announce: func(url string) {
			fmt.Fprintf(cmd.OutOrStdout(), "Review as ana, of the tenant acme: %s/#token=%s\n", url, token)
		},
	})
}

func serveCommand() *cobra.Command {
	var flags hostFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the whole service on any address, with the config's issuers",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := config.Load(flags.config)
			if err != nil {
				return usageError{err}
			}
			return flags.host(cmd, cfg, hosting{open: stores.Open, setup: flags.setupServe, announce: func(string) {}})
		},
	}
	flags.addTo(cmd)
	return cmd
}

func (f *hostFlags) setupServe(cfg *config.Config) (local.Options, error) {
	if len(cfg.Auth) == 0 {
		return local.Options{}, fmt.Errorf("%s has no auth section, so nobody could sign in; docket dev needs none", f.config)
	}
	opts := local.Options{Config: cfg, Verifier: oidcauth.New(cfg.Auth)}
	opts.SignIn, opts.IssuerOrigins = oidcauth.SignIn(cfg.Auth)
	// A service whose tools ask for no receipt has no key.
	if cfg.SignsReceipts() {
		opts.Keys = receipt.InData(f.data)
	}
	return opts, nil
}
