package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/text/plaintext"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/client"
	"github.com/docket/docket/pkg/docket"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "watch", Short: "Draw your cards as they arrive", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions}
	return callsAPI(cmd, func(ctx context.Context, t *terminal, _ []string) error {
		w := watcher{terminal: t, drawn: map[string]*api.CardFrame{}}
		for event, err := range t.api.Watch(ctx) {
			if err == nil {
				err = w.print(event)
			}
			if err != nil && !errors.Is(err, context.Canceled) {
				return err
			}
		}
		return nil
	})
}

type watcher struct {
	*terminal
	// drawn has the cards on the screen that are still open. A card is not drawn again when it changes, since a
	// notice says what happened. The exception is a card that gains late edits, which send no notice.
	drawn map[string]*api.CardFrame
}

func (w *watcher) print(event client.Event) error {
	if event.Kind == client.EventOffline {
		fmt.Fprintln(w.cmd.ErrOrStderr(), "Offline, and trying again:", plaintext.Line(event.Cause.Error()))
	}
	switch id := event.EntryID; {
	case w.json:
		return w.printJSON(event)
	case event.Kind == client.EventCard && (w.drawn[id] == nil || w.drawn[id].Offered == nil && event.Card.Offered != nil):
		w.drawn[id] = event.Card
		w.screen.Card(event.Card, time.Now())
	case event.Kind == client.EventNotice:
		w.printNotice(event.Notice)
	case event.Kind == client.EventRerouted:
		w.say("%s: %s", id, card.Told(*event.Activity)+card.Because(event.Activity.Reason))
	case event.Kind == client.EventGone && w.drawn[id] != nil:
		delete(w.drawn, id)
		w.say("%s is no longer yours to decide.", id)
	case event.Kind == client.EventSynced:
		w.say("Watching, with %d waiting. Ctrl-C ends it.", len(w.drawn))
	}
	return nil
}

func (w *watcher) printNotice(n *api.Notification) {
	switch {
	case n.Kind == api.NoticeExpiring:
		w.say("%s is about to expire.", n.DocketID)
	case n.To == docket.Pending:
		w.say("%s has one more approval.", n.DocketID)
	case n.From == docket.Approved && n.Execution != nil:
		w.say("%s: %s.", n.DocketID, card.Outcome(*n.Execution))
	case n.To == "" || n.To == docket.Expired:
		delete(w.drawn, n.DocketID)
		w.say("%s has expired.", n.DocketID)
	default:
		delete(w.drawn, n.DocketID)
		w.say("%s is %s.", n.DocketID, n.To)
	}
}
