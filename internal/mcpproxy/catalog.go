package mcpproxy

import (
	"maps"
	"sync/atomic"
	"time"

	"github.com/docket/docket/internal/text/wire"
)

const (
	// A listing is kept for maxListingAge, since not every server says when its tools change.
	// A server may ask for less, down to what lets the calls of one turn share a listing.
	maxListingAge = time.Minute
	minListingAge = 100 * time.Millisecond

	maxListingPages = 1000
	listTimeout     = 30 * time.Second
)

// A listedTool is what the server says of a tool. The zero value, of a tool that it does not list, is gated.
type listedTool struct {
	description string
	schema      wire.Raw
	readOnly    bool
}

// A catalog is the server's current listing. Only forget may be called concurrently.
type catalog struct {
	tools   map[string]listedTool
	expires time.Time
	// The listing is current while no change has come since it was asked for.
	changes  atomic.Int64
	listedAt int64
}

func (c *catalog) forget() { c.changes.Add(1) }

// lookUp finds the tool that req calls, and lists the tools again if it has to.
func (c *catalog) lookUp(req *message, ask func(*message) *message) listedTool {
	tool, known := c.tools[req.tool()]
	if known && c.listedAt == c.changes.Load() && time.Now().Before(c.expires) {
		return tool
	}
	// A server may change its tools while they are being listed, as it does at its start.
	// If that happens three times in a row, the hint cannot be relied on, and the call is gated.
	for range 3 {
		c.listedAt = c.changes.Load()
		c.tools, c.expires = listTools(req, ask)
		if tool = c.tools[req.tool()]; c.listedAt == c.changes.Load() {
			return tool
		}
	}
	tool.readOnly = false
	return tool
}

// listTools reads the listing page by page. If the listing breaks off, the tools that were read are kept, and the rest are gated.
func listTools(on *message, ask func(*message) *message) (tools map[string]listedTool, expires time.Time) {
	tools, params, age := map[string]listedTool{}, object{}, maxListingAge
	if on.revision() != "" {
		meta := on.meta()
		maps.DeleteFunc(meta, func(key string, _ wire.Raw) bool { return !describesClient[key] })
		params = params.with("_meta", meta)
	}
	followed := map[string]bool{}
	for range maxListingPages {
		response := ask(compose(object{}.with("id", newID()).with("method", methodListTools).with("params", params)))
		if response == nil || !isSet(response.fields["result"]) {
			break
		}
		page := response.result()
		addTools(tools, page)
		if on.revision() != "" && isSet(page["ttlMs"]) {
			age = time.Duration(min(float64(age), as[float64](page["ttlMs"])*float64(time.Millisecond)))
		}
		// An empty cursor is a cursor like any other. Some servers repeat the last one in place of leaving it out.
		cursor := page["nextCursor"]
		if !isSet(cursor) || followed[keyOf(cursor)] {
			break
		}
		followed[keyOf(cursor)] = true
		params = params.with("cursor", cursor)
	}
	return tools, time.Now().Add(max(age, minListingAge))
}

// describesClient has the keys of _meta that stand in for a session.
var describesClient = map[string]bool{metaPrefix + "protocolVersion": true, metaPrefix + "clientInfo": true, metaPrefix + "clientCapabilities": true}

func addTools(tools map[string]listedTool, page object) {
	for _, raw := range as[[]wire.Raw](page["tools"]) {
		tool := as[object](raw)
		earlier, twice := tools[tool.text("name")]
		tools[tool.text("name")] = listedTool{
			description: tool.text("description"),
			schema:      tool["inputSchema"],
			readOnly:    as[bool](tool.object("annotations")["readOnlyHint"]) && (!twice || earlier.readOnly),
		}
	}
}
