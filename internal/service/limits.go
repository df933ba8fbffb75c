package service

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

func identifier(name, value string) error { return key(name, value, api.MaxIdentifierBytes) }

func key(name, value string, maxBytes int) error {
	switch {
	case len(value) > maxBytes:
		return docket.Refuse(docket.ErrInvalidRequest, "%s is longer than %d bytes", name, maxBytes)
	case !utf8.ValidString(value):
		return docket.Refuse(docket.ErrInvalidRequest, "%s is not valid UTF-8", name)
	case value != "" && strings.TrimSpace(value) == "":
		return docket.Refuse(docket.ErrInvalidRequest, "%s is only white space", name)
	default:
		return nil
	}
}

func requiredIdentifier(name, value string) error {
	if value == "" {
		return docket.Refuse(docket.ErrInvalidRequest, "%s is required", name)
	}
	return identifier(name, value)
}

func note(name, text string) error {
	if len(text) > api.MaxNoteBytes {
		return docket.Refuse(docket.ErrTooLarge, "%s is larger than %d bytes", name, api.MaxNoteBytes)
	}
	return nil
}

func checkFiling(req *api.FileRequest) error {
	if t := req.Metadata.Type(); t != affidavit.TypeNull && t != affidavit.TypeObject {
		return docket.Refuse(docket.ErrInvalidRequest, "metadata must be an object")
	}
	return cmp.Or(
		requiredIdentifier("tool", req.Tool),
		requiredIdentifier("conversationId", req.ConversationID),
		identifier("userId", req.UserID),
		identifier("reviewerUserId", req.ReviewerUserID),
		identifier("entityId", req.EntityID),
		key("idempotencyKey", req.IdempotencyKey, api.MaxNoteBytes),
		identifier("revises", req.Revises),
		identifier("repeats", req.Repeats),
		identifier("messageId", req.MessageID),
		identifier("channel", req.Channel),
		identifier("claimToken", req.ClaimToken),
		note("metadata", req.Metadata.String()),
	)
}

const maxSearchBytes = 1 << 10

func checkFilter(f *docket.Filter) error {
	if !f.To.IsZero() && f.To.Before(f.From) {
		return docket.Refuse(docket.ErrInvalidRequest, "to is before from")
	}
	return cmp.Or(
		identifier("conversationId", f.ConversationID),
		identifier("tool", f.ToolName),
		identifier("filedBy", f.FiledBy),
		identifier("userId", f.UserID),
		identifier("decidedBy", f.DecidedBy),
		key("q", f.Search, maxSearchBytes),
		key("field", f.Field, maxSearchBytes),
		key("equals", f.Equals, maxSearchBytes),
	)
}

func checkRelay(relay *docket.Relay) error {
	return cmp.Or(
		identifier("relay.memberId", relay.MemberID),
		identifier("relay.channelIdentity", relay.ChannelIdentity),
		identifier("relay.messageId", relay.MessageID),
	)
}
