package mcpproxy

import (
	"fmt"

	"github.com/docket/docket/internal/text/wire"
)

// JSON-RPC's error codes, and MCP's.
const (
	codeParse             = -32700
	codeInvalidRequest    = -32600
	codeMethodNotFound    = -32601
	codeInvalidParams     = -32602
	codeInternal          = -32603
	codeHeaderMismatch    = -32020
	codeMissingCapability = -32021
	codeUnknownRevision   = -32022
	// codeAskUser means that the client is to send the user to a URL, and then make the same call again.
	codeAskUser = -32042
	// The SDKs give these two codes to a request that they stopped waiting for.
	codeTimedOut  = -32001
	codeCancelled = -32800
)

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func notification(method string, params any) *message {
	return compose(object{}.with("method", method).with("params", params))
}

func success(req *message, result object) *message {
	if req.revision() != "" {
		result = result.with("resultType", "complete")
	}
	return compose(object{"id": req.id()}.with("result", result))
}

func failure(id wire.Raw, code int, format string, args ...any) *message {
	return compose(object{}.with("id", id).with("error", rpcError{code, fmt.Sprintf(format, args...)}))
}

// undelivered stands in for the answer to a request that the server did not get, or turned away.
func undelivered(req *message, cause error) *message {
	m := failure(req.id(), codeInternal, "the MCP server did not take the request: %v", cause)
	m.standIn = true
	return m
}

// unanswered stands in for the answer to a request that the server may have acted on.
func unanswered(req *message, cause error) *message {
	m := failure(req.id(), codeInternal, "the MCP server did not answer: %v", cause)
	m.standIn, m.lost = true, true
	return m
}

// toolError has no structuredContent, which a client would check against the tool's output schema.
func toolError(text string) object {
	return object{}.with("content", []textBlock{{"text", text}}).with("isError", true)
}

// withNote adds a last block of text to a tool's result.
func withNote(result object, note string) object {
	return result.with("content", append(as[[]wire.Raw](result["content"]), encode(textBlock{"text", note})))
}
