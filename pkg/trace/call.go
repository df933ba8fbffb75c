package trace

import "github.com/docket/docket/pkg/affidavit"

// A Call is a write whose values are to be traced.
type Call struct {
	// Tool is the name of the tool. It says what the call is about, as "book_hotel" does.
	Tool string
	// Args is what would be written, by field, with sensitive values already replaced by Hidden.
	Args     map[string]affidavit.Value
	EntityID string
	// Vouched holds the fields whose value is evidence, each with the name of the system or rule behind it.
	Vouched map[string]string
	// Overruled holds the fields on which the call and its evidence disagree, each with the value that lost.
	Overruled map[string]affidavit.Value
	// Secrets are traced by value, and appear nowhere in the trace.
	Secrets Secrets
	// Scrubber cleans every text that the trace keeps. If it is nil, one is made for the Secrets.
	Scrubber *Scrubber
	// Hint says what the schema knows of a leaf. It may be nil.
	Hint func(pointer string) Hint
	// Concerns each add the doubt Raised to the leaves at or under their Pointer.
	Concerns []Concern
}

// A Hint is what a schema says of one value.
type Hint struct {
	Default *affidavit.Value
	// Choice means that the value is one of an enum, or a const.
	Choice bool
	// Options are the values of the enum.
	Options []affidavit.Value
	// Title and Description are the schema's. An item of a list that has none takes those of the list.
	Title, Description string
}
