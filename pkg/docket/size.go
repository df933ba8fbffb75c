package docket

import (
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/trace"
)

// A DynamoDB item takes 400 KB. These bounds leave a record room there for an
// amendment or for twenty approvals, and for the report.
const (
	maxFiledBytes     = 200 << 10
	maxAmendmentBytes = 128 << 10
	// A trace takes the room that its record leaves, within these bounds.
	minTraceBytes = 8 << 10
	maxTraceBytes = 96 << 10
)

// fit gives r as much of its trace as there is room for, and refuses r only if
// the proposal itself is too large.
func (r *Record) fit(t trace.Trace) error {
	if t != nil {
		r.FiledTrace = new(trace.Pack(t, maxTraceBytes))
	}
	if fits, err := wire.Fits(r.stored(), maxFiledBytes); fits || err != nil {
		return err
	}
	// What only explains a proposal never makes it too large.
	bare := *r
	bare.FiledTrace, bare.MessageID, bare.Description, bare.ReviewerNamed, bare.PreviouslyNull = nil, "", "", false, nil
	bare.Kept = trace.Kept{}
	size, err := bare.size()
	if err == nil && size > maxFiledBytes {
		return Refuse(ErrTooLarge, "the entry would take %d bytes with its evidence; the limit is %d", size, maxFiledBytes)
	}
	if kept, _ := wire.Marshal(r.Kept); size+len(kept)+minTraceBytes > maxFiledBytes {
		r.Kept = trace.Kept{Dropped: r.Kept.Dropped + len(r.Kept.Messages)}
	} else {
		size += len(kept)
	}
	if t != nil {
		r.FiledTrace = new(trace.Pack(t, max(maxFiledBytes-size, minTraceBytes)))
	}
	return err
}

func (r *Record) size() (size int, err error) {
	err = wire.Borrow(r.stored(), func(encoded []byte) { size = len(encoded) })
	return size, err
}
