// Package trace finds where each value of a tool call came from in the
// conversation that led to it. It does no I/O and asks no model, so it gives the
// same answer every time, and the text that it reads cannot talk it round.
package trace

// Kept is the person's messages from the earliest cited one onward, oldest first.
// They let a reviewer see a correction that the tracer missed.
type Kept struct {
	Messages []KeptMessage `json:"messages,omitzero"`
	// Dropped counts the older messages that did not fit.
	Dropped int `json:"dropped,omitzero"`
}

// A KeptMessage is one message of the person's, with secrets hidden.
type KeptMessage struct {
	// Message is an index in the conversation.
	Message int `json:"message"`
	// Text has "…" where a part that did not fit was cut.
	Text string `json:"text"`
}
