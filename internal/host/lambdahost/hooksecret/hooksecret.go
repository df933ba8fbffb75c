// Package hooksecret reads the secret that holds the variables of the webhooks and of Slack.
package hooksecret

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/text/wire"
)

const (
	// secretLife is how long a rotation can go unnoticed.
	secretLife  = time.Minute
	readTimeout = 5 * time.Second
)

// A Secret holds what docket serve reads from its environment. It needs no lock,
// since a Lambda process handles one event at a time.
type Secret struct {
	rt     *lambdahost.Runtime
	client *secretsmanager.Client
	id     string

	cached map[string]string
	readAt time.Time
}

// Open returns the secret that the environment names. It makes no request.
func Open(rt *lambdahost.Runtime) (*Secret, error) {
	id, err := rt.Require(lambdahost.EnvWebhookSecret)
	if err != nil {
		return nil, err
	}
	return &Secret{rt: rt, client: secretsmanager.NewFromConfig(rt.AWS), id: id}, nil
}

// Variables has none if the secret cannot be read. Messages then wait, and are
// not sent with a key or to a URL that may have been revoked.
func (s *Secret) Variables(ctx context.Context) channel.Variables {
	if now := s.rt.Now(); now.Sub(s.readAt) >= secretLife {
		variables, err := s.read(ctx)
		if err != nil {
			s.rt.Log.ErrorContext(ctx, "the webhooks' secret cannot be read", "error", err)
			return func(string) string { return "" }
		}
		s.cached, s.readAt = variables, now
	}
	variables := s.cached
	return func(name string) string { return variables[name] }
}

func (s *Secret) read(ctx context.Context) (variables map[string]string, _ error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	value, err := s.client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &s.id})
	if err != nil {
		return nil, err
	}
	// The parser's own error could quote the secret.
	if wire.Unmarshal([]byte(aws.ToString(value.SecretString)), &variables) != nil {
		return nil, errors.New("it must be a JSON object of strings")
	}
	return variables, nil
}
