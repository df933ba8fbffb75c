package httpapi

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// Long filings take turns, so that any number of them at once fit in bounded memory. Tracing one
// can take 70 MB, so few are traced at once. More may be read at once, since a slow sender holds a turn for long.
var (
	longReads  = &turns{total: 8, perTenant: 4}
	longTraces = &turns{total: 2, perTenant: 1}
)

// An upload that holds a turn must keep moving: each progressBytes of it must arrive within progressTime, and
// all of it within uploadTime. progressTime is less than requestTimeout, so a filing that waits outlasts a stalled one.
const (
	progressBytes = 64 << 10
	progressTime  = 5 * time.Second
	uploadTime    = time.Minute
)

const maxFilingBytes = api.MaxBodyBytes + api.MaxMessagesBytes

// decodeBody reads a body into v. The call's clock starts again once the body
// is there, because the time that a caller takes to send it is not the store's.
func (c *call) decodeBody(v any) error {
	filing, isFiling := v.(*api.FileRequest)
	length := c.request.ContentLength
	if length > maxFilingBytes || length > api.MaxBodyBytes && !isFiling {
		return tooLarge(isFiling)
	}
	// A length is only the caller's word, so it does not get much memory in advance.
	room := min(length, api.MaxBodyBytes)
	if length < 0 {
		room = api.MaxBodyBytes
	}
	body := bytes.NewBuffer(make([]byte, 0, room+1+bytes.MinRead))
	err := c.readUpTo(body, api.MaxBodyBytes)
	switch {
	case err != nil:
	case body.Len() == 0:
		err = docket.Refuse(docket.ErrInvalidRequest, "the body is empty, and must be a JSON object")
	case body.Len() > api.MaxBodyBytes && !isFiling:
		err = tooLarge(false)
	case body.Len() > api.MaxBodyBytes:
		if err = c.readLong(body); err == nil {
			return decodeLong(body, filing)
		}
	}
	if err != nil {
		return err
	}
	return malformed(wire.UnmarshalClosed(withoutBOM(body), v))
}

// readUpTo stops one byte past the limit.
func (c *call) readUpTo(body *bytes.Buffer, limit int) error {
	defer c.startClock()
	switch _, err := body.ReadFrom(io.LimitReader(c.request.Body, int64(limit+1-body.Len()))); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return docket.Refuse(docket.ErrInvalidRequest, "the body did not arrive whole: the upload stalled, or was too slow")
	case err != nil:
		return docket.Refuse(docket.ErrInvalidRequest, "the body did not arrive whole")
	default:
		return nil
	}
}

// readSteadily reads the rest of a long filing, and gives up on a sender that stalls.
func (c *call) readSteadily(body *bytes.Buffer) error {
	// Setting a deadline fails only on Lambda, where the whole body has already arrived.
	connection, began := http.NewResponseController(c.response), time.Now()
	for limit := 0; body.Len() > limit && limit < maxFilingBytes; {
		limit = min(body.Len()+progressBytes, maxFilingBytes)
		_ = connection.SetReadDeadline(time.Now().Add(min(progressTime, uploadTime-time.Since(began))))
		if err := c.readUpTo(body, limit); err != nil {
			return err
		}
	}
	if body.Len() <= maxFilingBytes {
		// A deadline that passed later would make net/http cancel the request.
		_ = connection.SetReadDeadline(time.Time{})
	}
	return nil
}

// readLong reads the rest of a filing, which only its messages may make long.
func (c *call) readLong(body *bytes.Buffer) error {
	if err := c.takeTurn(longReads); err != nil {
		return err
	}
	length := int(c.request.ContentLength)
	if length < 0 {
		length = maxFilingBytes
	}
	// Growing in place would double the buffer.
	*body = *bytes.NewBuffer(append(make([]byte, 0, length+1+bytes.MinRead), body.Bytes()...))
	if err := c.readSteadily(body); err != nil {
		return err
	}
	if body.Len() > maxFilingBytes {
		return tooLarge(true)
	}
	return c.takeTurn(longTraces)
}

// decodeLong decodes a long filing, and holds its messages and the rest of it each to their own limit.
func decodeLong(body *bytes.Buffer, filing *api.FileRequest) error {
	fault := malformed(wire.UnmarshalClosed(withoutBOM(body), filing))
	contents := 0
	for _, m := range filing.Messages {
		contents += len(m.Content) + len(m.Args)
	}
	// Most filings are clear of both limits, and need no second reading to measure their parts exactly.
	if fault == nil && body.Len() <= api.MaxMessagesBytes && body.Len()-contents <= api.MaxBodyBytes {
		return nil
	}
	var members map[string]wire.Raw
	switch err := wire.Unmarshal(withoutBOM(body), &members); {
	case err == nil:
		return cmp.Or(checkFilingSize(members, body.Len()), fault)
	case bytes.Contains(body.Bytes(), []byte(`"messages"`)):
		return malformed(err)
	default:
		return tooLarge(true) // Without messages it is too large, whatever else is wrong with it.
	}
}

// takeTurn holds one of the turns until the call ends.
func (c *call) takeTurn(turns *turns) error {
	release, err := turns.take(c.ctx, c.who.TenantID)
	if err != nil {
		return docket.Refuse(api.ErrUnavailable, "too many long conversations are being read; the request is safe to repeat")
	}
	c.releases = append(c.releases, release)
	c.startClock()
	return nil
}

func withoutBOM(body *bytes.Buffer) []byte { return bytes.TrimPrefix(body.Bytes(), []byte("\uFEFF")) }

func malformed(err error) error {
	if err == nil {
		return nil
	}
	return docket.Refuse(docket.ErrInvalidRequest, "%s", wire.Explain(err))
}
