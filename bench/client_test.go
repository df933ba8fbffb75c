package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/docket/docket/internal/text/wire"
)

// The load shares its cores with the server, so like wrk it does little: plain
// keep-alive connections, and a look at one member of each answer.

type connection struct {
	net.Conn
	reader *bufio.Reader
	buffer bytes.Buffer
}

// call sends one request, and returns the first string in the answer that has the name want.
func (d *dev) call(token, method, path string, body any, want string) (string, error) {
	c, err := d.connect()
	if err != nil {
		return "", err
	}
	content, encoded := body.([]byte)
	if body != nil && !encoded {
		if content, err = wire.Marshal(body); err != nil {
			return "", err
		}
	}
	c.buffer.Reset()
	fmt.Fprintf(&c.buffer, "%s %s HTTP/1.1\r\nHost: docket\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", method, path, token, len(content), content)
	if _, err := c.buffer.WriteTo(c); err != nil {
		return "", err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return "", err
	}
	defer func() { d.idle <- c }()
	defer response.Body.Close()
	if _, err := c.buffer.ReadFrom(response.Body); err != nil {
		return "", err
	}
	value := memberOf(c.buffer.Bytes(), want)
	if response.StatusCode >= http.StatusMultipleChoices || value == "" {
		return "", fmt.Errorf("%s %s: %s %s", method, path, response.Status, &c.buffer)
	}
	return value, nil
}

func (d *dev) connect() (*connection, error) {
	select {
	case c := <-d.idle:
		return c, nil
	default:
		conn, err := net.Dial("tcp", strings.TrimPrefix(d.url, "http://"))
		return &connection{Conn: conn, reader: bufio.NewReaderSize(conn, 16<<10)}, err
	}
}

func memberOf(answer []byte, name string) string {
	_, rest, _ := bytes.Cut(answer, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
