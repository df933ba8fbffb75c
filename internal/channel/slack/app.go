// Package slack is Docket's app in one Slack workspace. It keeps a message up to
// date for each addressee of an entry, and takes the decisions that people click.
package slack

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/service"
	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/pkg/config"
)

const (
	// InteractionsPath is where Slack posts clicks and filled-in forms.
	InteractionsPath = "/v1/slack/interactions"
	// EnvAPIURL names the variable that replaces Slack's own address, for tests.
	EnvAPIURL = "SLACK_API_URL"
)

// An App holds no state of its own, so any number of them can share a store.
type App struct {
	// Config must have a slack section.
	Config  *config.Config
	Service *service.Service
	// Pacer also gives the App its store and its clock.
	Pacer pace.Pacer
	Log   *slog.Logger
	// PublicURL is where the reviewer's page is. APIURL is the value of EnvAPIURL.
	PublicURL, APIURL string
	// Lookup returns the value of the config's tokenEnv or signingSecretEnv.
	Lookup channel.Variables
}

// Check reports every variable that is missing or malformed.
func (a *App) Check() error {
	_, noClient := a.client()
	_, noSecret := a.Lookup.Require(a.Config.Slack.SigningSecretEnv)
	if err := errors.Join(noClient, noSecret); err != nil {
		return fmt.Errorf("slack: %w", err)
	}
	return nil
}

// httpClient follows no redirect, which would send the token on to another address.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func (a *App) client() (*slackgo.Client, error) {
	token, err := a.Lookup.Require(a.Config.Slack.TokenEnv)
	if err != nil {
		return nil, err
	}
	address := cmp.Or(a.APIURL, slackgo.APIURL)
	if _, ok := weburl.Parse(address); !ok || !strings.HasSuffix(address, "/api/") {
		return nil, fmt.Errorf("%s must be a full URL that ends in /api/", EnvAPIURL)
	}
	return slackgo.New(token, slackgo.OptionAPIURL(address), slackgo.OptionHTTPClient(httpClient)), nil
}
