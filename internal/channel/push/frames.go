package push

import (
	"github.com/docket/docket/internal/present"
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

// maxCardBytes stays under the frame limit whether a KB is 1,000 bytes or 1,024.
const maxCardBytes = 32_000

// CardFrame encodes the card of r, or only its id and version if it would not fit in a frame.
func CardFrame(r *docket.Record) ([]byte, error) {
	frame := present.CardFrame(r)
	encoded, err := wire.Marshal(frame)
	if err != nil || len(encoded) <= maxCardBytes {
		return encoded, err
	}
	frame.CardDetail = nil
	return wire.Marshal(frame)
}

// NoticeFrame returns the notice that brings a client up to r, or nil if there
// is none. A write without one of its own, such as a claim, does not hide the
// decision before it.
func NoticeFrame(r *docket.Record) *api.NoticeFrame {
	n := r.Notification()
	switch {
	case n != nil:
	case r.Status == docket.Pending:
		return nil
	case r.Status == docket.Expired:
		n = &api.Notification{ProtocolVersion: r.ProtocolVersion, Kind: api.NoticeExpired, DocketID: r.EntryID}
	default:
		n = &api.Notification{
			ProtocolVersion: r.ProtocolVersion, Kind: api.NoticeTransition, DocketID: r.EntryID,
			From: docket.Pending, To: r.Status, Execution: r.Execution,
		}
	}
	return &api.NoticeFrame{Type: api.FrameNotice, DocketID: r.EntryID, Version: r.Version(), Notification: *n}
}

// Finished reports whether r has had its last notice.
func Finished(r *docket.Record) bool { return r.Status != docket.Pending && !r.AwaitsExecution() }
