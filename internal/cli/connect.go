package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/oauth2"

	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/pkg/client"
)

// clientAttempts is low because a person is waiting, and can run the command again.
const clientAttempts = 3

func addServiceFlags(cmd *cobra.Command) {
	cmd.Flags().String("url", "", "the service's `address` (default $DOCKET_URL)")
	cmd.Flags().String("token", "", "the bearer `token` (default $DOCKET_TOKEN)")
}

// serviceURL returns --url, or else $DOCKET_URL.
func serviceURL(cmd *cobra.Command) string {
	return strings.TrimSpace(cmp.Or(cmd.Flag("url").Value.String(), os.Getenv("DOCKET_URL")))
}

// connect returns a client of the service that cmd names. It makes no request.
func connect(cmd *cobra.Command, signIn func(*cobra.Command) (oauth2.TokenSource, error)) (*client.Client, error) {
	if serviceURL(cmd) == "" {
		return nil, usagef("give the service's address with --url or DOCKET_URL")
	}
	tokens, err := signIn(cmd)
	if err != nil {
		return nil, usageError{err}
	}
	c, err := client.New(client.Config{URL: serviceURL(cmd), Tokens: tokens, Attempts: clientAttempts})
	if err != nil {
		return nil, usagef("--url or DOCKET_URL: %w", err)
	}
	return c, nil
}

// givenToken signs in with --token, or else $DOCKET_TOKEN.
func givenToken(cmd *cobra.Command) (oauth2.TokenSource, error) {
	switch token := strings.TrimSpace(cmp.Or(cmd.Flag("token").Value.String(), os.Getenv("DOCKET_TOKEN"))); {
	case token == "":
		return nil, errors.New("give a token with --token or DOCKET_TOKEN; `docket token` prints one for `docket dev`")
	case strings.ContainsFunc(token, plaintext.Hidden):
		return nil, errors.New("the token has a line break or a control character in it")
	default:
		return client.Token(token), nil
	}
}

// A machineSignIn lets a command that outlasts one token get its own.
type machineSignIn struct {
	tokenURL, clientID, audience string
	scopes                       []string
}

func (s *machineSignIn) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.tokenURL, "token-url", "", "get tokens from this `URL` by client credentials, with $DOCKET_CLIENT_SECRET")
	flags.StringVar(&s.clientID, "client-id", "", "the client's `id` at --token-url")
	flags.StringSliceVar(&s.scopes, "scope", nil, "the `scopes` to ask --token-url for")
	flags.StringVar(&s.audience, "audience", "", "the `audience` to ask --token-url for")
}

func (s *machineSignIn) tokens(cmd *cobra.Command) (oauth2.TokenSource, error) {
	if s.tokenURL == "" && s.clientID == "" {
		return givenToken(cmd)
	}
	secret := strings.TrimSpace(os.Getenv("DOCKET_CLIENT_SECRET"))
	if _, isURL := weburl.Parse(s.tokenURL); !isURL || s.clientID == "" || secret == "" {
		return nil, errors.New("client credentials need a URL in --token-url, --client-id and DOCKET_CLIENT_SECRET")
	}
	return client.CredentialsFor(s.audience, s.tokenURL, s.clientID, secret, s.scopes...), nil
}
