package docket

import "fmt"

// A Refusal is a definite no, as opposed to a failure of a store or a port,
// after which the same call may be made again.
type Refusal struct {
	Code Code
	// Detail names the cause and is safe to show to the caller.
	Detail string
	// Record is the entry as it stands, when its state is the cause.
	Record *Record
	// Policy is the id of the policy that refused, if one did.
	Policy string
	// Pointer names an amended id, when the refusal is for want of that id's record.
	Pointer string
}

// Refuse returns a Refusal with a formatted detail.
func Refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}

func (r *Refusal) Error() string { return string(r.Code) + ": " + r.Detail }

// Unwrap returns the code.
func (r *Refusal) Unwrap() error { return r.Code }

func (r *Refusal) about(record *Record) *Refusal {
	r.Record = record
	return r
}
