package mcpproxy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/internal/toolschema"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/api"
	"github.com/docket/docket/pkg/tool"
)

const (
	// channel tells the card that the person's own words are not in the conversation.
	channel = "mcp"
	// maxDescriptionRunes keeps a tool's long description from crowding its arguments out of the filing.
	maxDescriptionRunes = 4000
	// maxCallAndSchemaBytes leaves room in a filing's body for the description and the identifiers.
	maxCallAndSchemaBytes = api.MaxBodyBytes - 20<<10
)

var errSchemaTooLarge = errors.New("it is too large to file with this call")

// fileRequest describes a write to Docket, with the conversation so far.
func (c *call) fileRequest(args affidavit.Value) api.FileRequest {
	description := fmt.Sprintf("%.*s", maxDescriptionRunes, strings.ToValidUTF8(c.listed.description, "\uFFFD"))
	write := tool.Call{Args: maps.Collect(args.Members()), Description: description}
	write.Messages, write.Truncated = c.conversation.snapshot()
	var err error
	if write.Schema, err = usableSchema(c.listed.schema, args); err != nil {
		leaveOutSchema(&write, err)
	}
	return api.FileRequest{
		Tool: c.conversation.prefix + c.req.tool(), ConversationID: c.conversation.id, UserID: c.User, Channel: channel, Call: write,
	}
}

// usableSchema returns a listed schema, or the reason why Docket would refuse the call because of it.
// Many servers list flawed schemas, such as one with a dangling $ref, and their tools work all the same.
func usableSchema(listed wire.Raw, args affidavit.Value) (affidavit.Value, error) {
	if !isSet(listed) {
		return affidavit.Value{}, nil
	}
	schema, err := affidavit.ParseValue(wellFormed(listed))
	if err != nil {
		return schema, err
	}
	if len(schema.String())+len(args.String()) > maxCallAndSchemaBytes {
		return schema, errSchemaTooLarge
	}
	compiled, err := toolschema.Cached(schema)
	// A $ref that leads back to itself compiles, and shows only when a value is checked against it.
	if err == nil && slices.ContainsFunc(compiled.Check(args), toolschema.Fault.BlamesSchema) {
		err = errors.New("it refers to itself without end")
	}
	return schema, err
}

// leaveOutSchema drops the schema from a filing, and tells the reviewer so in the tool's description.
// The warning is not put in the filing's "concerns" field, because anything there holds back every Standing Order.
// That would stop even a tool that the config declares, for which Docket ignores the server's schema anyway.
func leaveOutSchema(write *tool.Call, cause error) {
	write.Schema = affidavit.Value{}
	write.Description = strings.TrimSpace(fmt.Sprintf(
		"The arguments were not checked, because the server's schema for this tool cannot be used (%.200s). %s", cause.Error(), write.Description))
}
