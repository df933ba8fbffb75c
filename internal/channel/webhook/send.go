package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/docket/docket/internal/channel"
	"github.com/docket/docket/internal/channel/pace"
	"github.com/docket/docket/internal/text/weburl"
	"github.com/docket/docket/pkg/docket"
)

const (
	sendTimeout = 15 * time.Second
	// maxReply is read, and thrown away, so that the connection can be used again.
	maxReply = 4 << 10
)

var client = &http.Client{
	Timeout:       sendTimeout,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// A Sender posts messages to the configured endpoints. A URL can be a secret, so
// its errors name an endpoint by its place in the config, and quote no value.
type Sender struct {
	Endpoints []Endpoint
	// Lookup returns the value of a urlEnv or a secretEnv.
	Lookup channel.Variables
	Pacer  pace.Pacer
	// UpdateSlack is needed if an endpoint is the Slack app.
	UpdateSlack SlackUpdater
}

// Check reports every endpoint whose variables are missing or malformed.
func (s Sender) Check() (failure error) {
	for i, endpoint := range s.Endpoints {
		_, err := s.resolve(endpoint)
		failure = errors.Join(failure, about(i, err))
	}
	return failure
}

// Send makes one attempt, which succeeds if the receiver answers with a 2xx.
// While the receiver is paused it makes none, and returns a *pace.NotYet.
func (s Sender) Send(ctx context.Context, m Message) error {
	i := slices.IndexFunc(s.Endpoints, func(e Endpoint) bool { return e.ID() == m.EndpointID })
	if i < 0 {
		return errors.New("its endpoint is no longer in the config")
	}
	if s.Endpoints[i].IsSlackApp() {
		return s.UpdateSlack(ctx, docket.Key{TenantID: m.TenantID, EntryID: m.EntryID})
	}
	return about(i, s.sendTo(ctx, s.Endpoints[i], m))
}

func (s Sender) sendTo(ctx context.Context, e Endpoint, m Message) error {
	to, err := s.resolve(e)
	if err != nil {
		return err
	}
	if err := s.checkPause(ctx, to); err != nil {
		return err
	}
	req, err := to.request(ctx, m)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return withoutURL(err)
	}
	defer resp.Body.Close()
	_, _ = io.CopyN(io.Discard, resp.Body, maxReply)
	return s.heed(ctx, to, resp)
}

func about(endpoint int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("webhook %d of the config: %w", endpoint+1, err)
}

// A receiver is an endpoint with its variables filled in.
type receiver struct {
	// id changes with the URL or a secret, so that mending either one ends a pause.
	id, url string
	// There are several signers while a secret is being rotated.
	signers []*standardwebhooks.Webhook
}

func (s Sender) resolve(e Endpoint) (to receiver, err error) {
	if to.url = e.URL; e.URLEnv != "" {
		if to.url, err = s.Lookup.Require(e.URLEnv); err != nil {
			return to, err
		}
		if _, ok := weburl.Parse(to.url); !ok {
			return to, fmt.Errorf("%s must be a full URL that starts with https:// or http://", e.URLEnv)
		}
	}
	var secrets string
	if e.SecretEnv != "" {
		if secrets, err = s.Lookup.Require(e.SecretEnv); err != nil {
			return to, err
		}
	}
	for secret := range strings.FieldsSeq(secrets) {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return to, fmt.Errorf("%s must be whsec_ and then base64, such as whsec_$(openssl rand -base64 32)", e.SecretEnv)
		}
		to.signers = append(to.signers, signer)
	}
	to.id = digest(to.url, secrets)
	return to, nil
}

func (to receiver) request(ctx context.Context, m Message) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, to.url, bytes.NewReader(m.Body))
	if err != nil {
		return nil, withoutURL(err)
	}
	now := time.Now()
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "Docket")
	req.Header.Set(standardwebhooks.HeaderWebhookID, m.ID)
	req.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	signatures := make([]string, len(to.signers))
	for i, signer := range to.signers {
		if signatures[i], err = signer.Sign(m.ID, now, m.Body); err != nil {
			return nil, err
		}
	}
	if len(signatures) > 0 {
		req.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))
	}
	return req, nil
}

// withoutURL keeps only the kind of a failure. The errors of net/http quote the
// URL, its host, or a reply that may echo them.
func withoutURL(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the receiver's name did not resolve")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the receiver's certificate did not verify")
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return errors.New("the receiver did not answer in time")
	}
	return errors.New("the receiver gave no valid HTTP answer")
}
