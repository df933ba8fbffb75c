// Package serving builds the service for the functions that answer callers.
package serving

import (
	"fmt"

	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/receipt"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/config"
)

// New loads the bundled config, adds the environment's issuers, and builds the service.
// keys is nil for a function that neither signs receipts nor publishes their keys.
func New(rt *lambdahost.Runtime, keys receipt.Keys) (*service.Service, *config.Config, error) {
	path, err := rt.Require(lambdahost.EnvConfig)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := config.LoadChecked(path)
	if err != nil {
		return nil, nil, err
	}
	if encoded := rt.Getenv(lambdahost.EnvAuth); encoded != "" {
		var issuers []config.Issuer
		if err := wire.UnmarshalClosed([]byte(encoded), &issuers); err != nil {
			return nil, nil, fmt.Errorf("%s: %s", lambdahost.EnvAuth, wire.Explain(err))
		}
		cfg.Auth = append(cfg.Auth, issuers...)
	}
	svc, err := service.New(service.Options{
		Config:    cfg,
		Store:     rt.Store,
		Log:       rt.Log,
		PublicURL: rt.Getenv(lambdahost.EnvPublicURL),
		SocketURL: rt.Getenv(lambdahost.EnvSocketURL),
		Keys:      keys,
		Count:     rt.Count,
		Now:       rt.Now,
	})
	return svc, cfg, err
}
