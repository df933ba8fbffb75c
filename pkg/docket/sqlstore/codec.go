package sqlstore

import (
	"bytes"
	"hash/maphash"
	"sync/atomic"

	"github.com/docket/docket/pkg/docket"
)

const (
	rememberedRecords = 128
	maxRememberedBody = 32 << 10
)

var slotSeed = maphash.MakeSeed()

// A codec remembers the last few records that it encoded, since a write is often
// read straight back and decoding costs more than the read. It answers only for
// the very bytes that the database returned, so it can never be stale.
type codec struct {
	slots [rememberedRecords]atomic.Pointer[encoded]
}

type encoded struct {
	record *docket.Record
	body   []byte
}

func (c *codec) slot(body []byte) *atomic.Pointer[encoded] {
	return &c.slots[maphash.Bytes(slotSeed, body)%rememberedRecords]
}

func (c *codec) encode(r *docket.Record) ([]byte, error) {
	body, err := r.MarshalBinary()
	if err == nil && len(body) <= maxRememberedBody {
		c.slot(body).Store(&encoded{r, body})
	}
	return body, err
}

func (c *codec) decode(body []byte) (*docket.Record, error) {
	if known := c.slot(body).Load(); known != nil && bytes.Equal(known.body, body) {
		return known.record, nil
	}
	r := new(docket.Record)
	return r, r.UnmarshalBinary(body)
}
