package httpapi_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/docket/docket/internal/auth"
	"github.com/docket/docket/pkg/api"
)

func longRefund(amount string) string {
	return refund(amount, `"messages":[{"role":"assistant","content":"`+strings.Repeat(" ", 2*api.MaxBodyBytes)+`"}]`)
}

// stall sends all but the end of a long filing.
func (w *world) stall(t *testing.T, token string) net.Conn {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(w.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	body := longRefund("400")
	fmt.Fprintf(conn, "POST /v1/entries HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s", token, len(body), body[:len(body)*2/3])
	return conn
}

func TestStalledUploadsAreEndedAndBlockNoOtherTenant(t *testing.T) {
	w := start(t)
	token := w.Token(auth.Identity{TenantID: "stalling", UserID: "bot", Roles: []api.Role{api.RoleAgent}})
	answers := make(chan string, 8)
	var stalled []net.Conn
	for range cap(answers) {
		conn := w.stall(t, token)
		stalled = append(stalled, conn)
		go func() {
			response, err := http.ReadResponse(bufio.NewReader(conn), nil)
			if err != nil {
				answers <- err.Error()
				return
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			answers <- string(body)
		}()
	}
	w.file(longRefund("401"))
	if answer := <-answers; !strings.Contains(answer, "the upload stalled") {
		t.Errorf("a stalled upload got %s", answer)
	}
	for _, conn := range stalled {
		conn.Close()
	}
	w.bearer(token).Post("/v1/entries", longRefund("402")).Is(201)
}

func TestACallThatIsTooLargeIsToldWhichArgumentAndTheLimit(t *testing.T) {
	w := start(t)
	long := strings.Repeat("a", 300<<10)
	call := `{"tool":"refund","conversationId":"c","args":{"amount":400,"attachment":"` + long + `"}`
	for body, want := range map[string]string{
		call + `}`:                              `argument is "attachment"`,
		call + `,"messages":[]}`:                `argument is "attachment"`,
		refund("400", `"rationale":"`+long+`"`): `member is "rationale"`,
	} {
		detail := w.agent.Post("/v1/entries", body).IsProblem(413, "too-large").Get("detail")
		if !strings.Contains(detail, want) || !strings.Contains(detail, fmt.Sprint(api.MaxBodyBytes)) || strings.Contains(detail, "messages") {
			t.Errorf("got %q, want %s and the limit", detail, want)
		}
	}
}
