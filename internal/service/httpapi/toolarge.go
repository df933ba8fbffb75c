package httpapi

import (
	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/docket"
)

const fewerMessages = "to send fewer messages, leave the oldest out and set truncated"

// checkFilingSize names the part of a filing that is past its limit. members are those of a body of size bytes.
func checkFilingSize(members map[string]wire.Raw, size int) error {
	messages := len(members["messages"])
	if size-messages <= api.MaxBodyBytes {
		if messages <= api.MaxMessagesBytes {
			return nil
		}
		return docket.Refuse(docket.ErrTooLarge, "messages takes %d bytes, and the limit is %d; %s", messages, api.MaxMessagesBytes, fewerMessages)
	}
	delete(members, "messages")
	kind, name := "member", largest(members)
	var args map[string]wire.Raw
	if name == "args" && wire.Unmarshal(members[name], &args) == nil && len(args) > 0 {
		kind, name, members = "argument", largest(args), args
	}
	if name == "" {
		return tooLarge(true)
	}
	return docket.Refuse(docket.ErrTooLarge, "the body takes %d bytes without the conversation, and the limit is %d; its largest %s is %.64q, with %d bytes",
		size-messages, api.MaxBodyBytes, kind, name, len(members[name]))
}

// largest returns the name of the longest member, and the first by name among equals.
func largest(members map[string]wire.Raw) (name string) {
	for each, value := range members {
		if longer := len(value) - len(members[name]); longer > 0 || longer == 0 && each < name {
			name = each
		}
	}
	return name
}

// tooLarge refuses a body that was not read, so it cannot say which part is at fault.
func tooLarge(isFiling bool) error {
	if !isFiling {
		return docket.Refuse(docket.ErrTooLarge, "the body is larger than %d bytes", api.MaxBodyBytes)
	}
	return docket.Refuse(docket.ErrTooLarge, "the body is too large: the call with its arguments may take %d bytes, and its messages %d more; %s",
		api.MaxBodyBytes, api.MaxMessagesBytes, fewerMessages)
}
