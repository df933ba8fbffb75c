// Package slackapp builds the Slack app for the two functions that use it: webhook posts, and slack answers clicks.
package slackapp

import (
	"errors"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/channel/slack"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/lambdahost/serving"
)

// A Maker returns the app with the secret's values of the moment, which may be rotated while a function runs.
type Maker func(channel.Variables) *slack.App

// Load reads the bundled config, which must have a slack section.
func Load(rt *lambdahost.Runtime) (Maker, error) {
	publicURL, err := rt.Require(lambdahost.EnvPublicURL)
	if err != nil {
		return nil, err
	}
	svc, cfg, err := serving.New(rt, nil)
	if err != nil {
		return nil, err
	}
	if cfg.Slack == nil {
		return nil, errors.New("the stack was made for Slack, but the config has no slack section")
	}
	return func(variables channel.Variables) *slack.App {
		return &slack.App{
			Config: cfg, Service: svc, Pacer: pace.Pacer{Store: rt.Store, Now: rt.Now}, Log: rt.Log,
			PublicURL: publicURL, APIURL: rt.Getenv(slack.EnvAPIURL), Lookup: variables,
		}
	}, nil
}
