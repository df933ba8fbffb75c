package slack

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	slackgo "github.com/slack-go/slack"

	"github.com/docket/docket/internal/card"
	"github.com/docket/docket/internal/present"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/config"
	"github.com/docket/docket/pkg/docket"
)

// A drawing is an entry's card as Slack shows it.
type drawing struct {
	record *docket.Record
	detail *api.CardDetail
	sheet  sheet
}

func decidedInSlack(r *docket.Record) bool { return slices.Contains(r.DecideIn, config.InSlack) }

// draw shows values only if the entry's policy lets people decide in Slack.
func draw(r *docket.Record, related []api.Related) *drawing {
	d := &drawing{record: r, detail: present.CardFrame(r).CardDetail}
	v := d.detail.View
	if !decidedInSlack(r) {
		d.sheet.begin(card.ToolInWords(r.ToolName), flagsOf(v))
		return d
	}
	card.Relate(v, related)
	d.sheet.begin(v.Heading(), flagsOf(v))
	drawValues(&d.sheet, v)
	return d
}

func flagsOf(v *api.View) string {
	var words []string
	count := 0
	for _, flag := range v.Flags {
		words, count = append(words, flag.Words), count+flag.Count
	}
	if count == 0 {
		return "No flags"
	}
	return card.Counted(count, "flag") + ": " + strings.Join(words, ", ")
}

// whyNotApprove says why the entry can be approved only on the page, or returns "".
func (d *drawing) whyNotApprove() string {
	switch {
	case d.detail.View.Alarm != "":
		return d.detail.View.Alarm + ", so it can be approved only on the page."
	case d.sheet.overflowed:
		return "It does not all fit here, so it can be approved only on the page."
	default:
		return ""
	}
}

// A message is what is posted, or what replaces an earlier post.
type message struct {
	// Text is for notifications. Slack looks for links in it, so it holds nobody's words but Docket's.
	Text   string
	Blocks []slackgo.Block
}

// storyLines and storyLength keep the latest events of a long story within one section.
const storyLines, storyLength = 4, 300

// message has buttons only if open, which means that its readers are the ones who may decide now.
func (d *drawing) message(publicURL string, open bool) message {
	status, blocks := card.Status(d.detail), d.sheet.blocks()
	if open = open && decidedInSlack(d.record); open && d.whyNotApprove() != "" {
		blocks = append(blocks, section(alarmMark+d.whyNotApprove()))
	} else if d.sheet.overflowed {
		blocks = append(blocks, section("It does not all fit here."))
	}
	var standing sheet
	standing.begin(status + ". " + card.Shortened(d.detail.View.Review, storyLength))
	story := d.detail.View.Story
	for _, event := range story[max(len(story)-storyLines, 0):] {
		if !decidedInSlack(d.record) {
			event.Reason = "" // A reason may quote the values.
		}
		standing.add(card.Shortened(event.Text+card.Because(event.Reason), storyLength))
	}
	standing.add("Tool: " + d.record.ToolName)
	blocks = append(blocks, standing.blocks()...)
	if open {
		blocks = append(blocks, d.buttons())
	}
	return message{"Docket review: " + status, append(blocks, link(api.ReviewURL(publicURL, d.record.EntryID)))}
}

func (d *drawing) buttons() slackgo.Block {
	var buttons []slackgo.BlockElement
	if d.whyNotApprove() == "" {
		buttons = append(buttons, slackgo.NewButtonBlockElement(string(docket.Approve), d.record.EntryID, plain("Approve")).WithStyle(slackgo.StylePrimary))
	}
	buttons = append(buttons, slackgo.NewButtonBlockElement(string(docket.Reject), d.record.EntryID, plain("Reject")).WithStyle(slackgo.StyleDanger))
	return slackgo.NewActionBlock("decision", buttons...)
}

// link is the only markup in a message. It holds the operator's address and the entry's id.
func link(url string) slackgo.Block {
	url = strings.NewReplacer("&", "&amp;", "<", "%3C", ">", "%3E", "|", "%7C").Replace(url)
	return slackgo.NewContextBlock("", slackgo.NewTextBlockObject(slackgo.MarkdownType, "<"+url+"|Open the card>", false, true))
}

// digest tells whether a posted message is out of date, without storing its values a second time.
func (m message) digest() string {
	encoded, _ := json.Marshal(m) // Blocks hold only strings and booleans.
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:16])
}

func (m message) content() slackgo.MsgOption {
	return slackgo.MsgOptionCompose(
		slackgo.MsgOptionText(m.Text, true), slackgo.MsgOptionBlocks(m.Blocks...),
		slackgo.MsgOptionDisableMarkdown(), slackgo.MsgOptionParse(false),
		slackgo.MsgOptionDisableLinkUnfurl(), slackgo.MsgOptionDisableMediaUnfurl(),
	)
}
