package api

// A Problem is an error as the API reports it, in the form of RFC 9457.
// errors.Is matches it against its Code.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	// Record is the entry as it stands, on a 409.
	Record *Record `json:"record,omitzero"`
	// Pointer names an amended id, when a policy refuses the amendment because that id has no record.
	Pointer string `json:"pointer,omitzero"`
	// RetryAfter is how many seconds to wait after a 429, as in the header.
	RetryAfter int `json:"retryAfter,omitzero"`
}

func (p *Problem) Error() string { return string(p.Code) + ": " + p.Detail }

// Unwrap returns the code.
func (p *Problem) Unwrap() error { return p.Code }
