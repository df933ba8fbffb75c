package fakeslack

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"
)

// A Message is what a post, or its latest update, shows.
type Message struct {
	// To is the channel or the member that it was sent to. Channel differs from it for a member.
	To, Channel, Timestamp string
	// Text is all its plain text, and Raw its notification and its blocks as they were sent.
	Text, Raw string
	// Buttons has the value of each action id.
	Buttons map[string]string
	Updates int
}

type text struct{ Type, Text string }

type block struct {
	Type     string
	BlockID  string `json:"block_id"`
	Text     text
	Element  element
	Elements []element
}

type element struct {
	Type     string
	ActionID string `json:"action_id"`
	Value    string
	// Text is a string in a context, and an object on a button.
	Text any
}

var onlyALink = regexp.MustCompile(`^<https?://[^<>|\s]+\|[\w ]+>$`)

// readMessage is stricter than Slack in one way: it refuses any markup but a lone link, and previews of links.
func readMessage(fields url.Values) (Message, error) {
	m := Message{
		To: fields.Get("channel"), Channel: fields.Get("channel"), Timestamp: fields.Get("ts"),
		Raw: fields.Get("text") + fields.Get("blocks"), Buttons: map[string]string{},
	}
	var blocks []block
	switch err := json.Unmarshal([]byte(fields.Get("blocks")), &blocks); {
	case err != nil:
		return m, err
	case len(blocks) > 50:
		return m, fmt.Errorf("it has %d blocks", len(blocks))
	case fields.Get("unfurl_links") != "false" || fields.Get("unfurl_media") != "false":
		return m, errors.New("its links would be unfurled")
	case fields.Get("mrkdwn") != "false" || strings.ContainsAny(fields.Get("text"), "<>"):
		return m, errors.New("its notification could hold markup")
	}
	for _, b := range blocks {
		if err := m.read(b); err != nil {
			return m, err
		}
	}
	return m, nil
}

func (m *Message) read(b block) error {
	if b.Type == "section" {
		if size := utf8.RuneCountInString(b.Text.Text); b.Text.Type != "plain_text" || size == 0 || size > 3000 {
			return fmt.Errorf("a section has %d characters of %s", size, b.Text.Type)
		}
		m.Text += b.Text.Text + "\n"
		return nil
	}
	if len(b.Elements) == 0 {
		return fmt.Errorf("a block of type %s is empty", b.Type)
	}
	for _, e := range b.Elements {
		switch {
		case b.Type == "actions" && e.Type == "button" && len(e.Value) <= 2000:
			m.Buttons[e.ActionID] = e.Value
		case b.Type != "context" || !onlyALink.MatchString(fmt.Sprint(e.Text)):
			return fmt.Errorf("a block of type %s holds %+v", b.Type, e)
		}
	}
	return nil
}
