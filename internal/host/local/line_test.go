package local_test

import (
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/docket/docket/internal/test/rawapi"
	"github.com/docket/docket/internal/test/testserver"
)

// A writeCounter counts the writes to every connection that it accepts.
type writeCounter struct {
	net.Listener
	writes atomic.Int32
}

type countedConn struct {
	net.Conn
	writes *atomic.Int32
}

func (l *writeCounter) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return countedConn{conn, &l.writes}, err
}

func (c countedConn) Write(data []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(data)
}

func TestAnAnswerOfSeveralKilobytesIsSentWholeInOneWrite(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	counter := &writeCounter{Listener: listener}
	o := office{testserver.Start(t, testserver.Options{Listener: counter}), t}
	for size := 0; size < 4000; size += 250 {
		metadata := strings.Repeat("x", size)
		before := counter.writes.Load()
		filing := rawapi.Refund(fmt.Sprint(400+size), `"metadata":{"note":"`+metadata+`"}`)
		o.bearer(o.Agent()).Post("/v1/entries", filing).Is(201).Has("metadata.note", metadata)
		if writes := counter.writes.Load() - before; writes != 1 {
			t.Errorf("an answer with %d bytes of metadata took %d writes", size, writes)
		}
	}
}
