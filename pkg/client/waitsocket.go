package client

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coder/websocket"

	"github.com/docket/docket/pkg/api"
)

const (
	// defaultPing is under the ten idle minutes after which API Gateway closes a socket. Each ping is billed.
	defaultPing = 8 * time.Minute
	// linger keeps a socket for the next wait, since an idle minute costs less than connecting.
	linger = time.Minute
	// answerTime finds a socket that died with no close.
	answerTime = 10 * time.Second
	// renewalLead is less than the ten seconds before its end at which oauth2 replaces a token.
	renewalLead = 5 * time.Second
	maxWatchIDs = 100
)

// keepSocket has a socket open for as long as anyone waits. It drops the reason
// why one failed, since the waiters then poll, and meet any refusal themselves.
func (ws *waits) keepSocket() {
	pauses := newPauses()
	pauses.MaxInterval = time.Minute
	for !ws.retire() {
		began := time.Now()
		_ = ws.useSocket()
		ws.lose()
		if time.Since(began) > answerTime {
			pauses.Reset()
		}
		time.Sleep(pauses.NextBackOff())
	}
}

// useSocket runs one socket until it fails, its token is about to end, or nobody wants it.
func (ws *waits) useSocket() error {
	life, err := ws.client.tokenLife()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), life-renewalLead)
	defer cancel()
	socket, err := ws.client.withAttempts(1).dial(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	return (&waitSocket{waits: ws, conn: socket}).run(ctx)
}

// A waitSocket has one question out at a time, so waits that begin meanwhile share the next watch.
type waitSocket struct {
	*waits
	conn *websocket.Conn
	// silence is set while an answer is due, and asked if it is a watch's. idle is set while nobody waits.
	silence, idle <-chan time.Time
	asked         []*waiter
}

func (s *waitSocket) run(ctx context.Context) error {
	frames, broken := readFrames(ctx, s.conn)
	pings := time.NewTicker(cmp.Or(s.client.cfg.KeepAlive, defaultPing))
	defer pings.Stop()
	for {
		err := s.watchNew(ctx)
		if err != nil {
			return err
		}
		select {
		case <-s.changed:
		case frame := <-frames:
			err = s.receive(frame)
		case <-pings.C:
			if s.silence == nil {
				err = s.ask(ctx, api.ClientFrame{Action: api.ActionPing})
			}
		case <-s.silence:
			err = errSilent
		case err = <-broken:
		case <-s.idle:
			return s.conn.Close(websocket.StatusNormalClosure, "")
		}
		if err != nil {
			return err
		}
	}
}

func (s *waitSocket) watchNew(ctx context.Context) error {
	if s.silence != nil {
		return nil
	}
	var wanted bool
	if s.asked, wanted = s.unasked(maxWatchIDs); wanted {
		s.idle = nil
	} else if s.idle == nil {
		s.idle = time.After(linger)
	}
	if len(s.asked) == 0 {
		return nil
	}
	watch := api.ClientFrame{Action: api.ActionWatch}
	for _, w := range s.asked {
		watch.DocketIDs = append(watch.DocketIDs, w.id)
	}
	return s.ask(ctx, watch)
}

func (s *waitSocket) ask(ctx context.Context, frame api.ClientFrame) error {
	s.silence = time.After(answerTime)
	return writeFrame(ctx, s.conn, frame)
}

func (s *waitSocket) receive(frame *serverFrame) error {
	switch frame.Type {
	case api.FrameWatching:
		s.cover(s.asked, frame.Missing)
		s.silence = nil
	case api.FramePong:
		s.nudge(func(*waiter) bool { return true }) // A notice may have been dropped.
		s.silence = nil
	case api.FrameNotice:
		s.nudge(func(w *waiter) bool { return w.id == frame.DocketID && settles(&frame.Notification) })
	case api.FrameError, "":
		return errors.New("the watch was refused")
	}
	return nil
}

func settles(n *api.Notification) bool {
	return n.Kind == api.NoticeExpired || n.Kind == api.NoticeTransition && n.To != api.Pending
}
