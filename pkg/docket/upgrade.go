package docket

// This file is the one place that knows how earlier releases stored a record.
// The samples in internal/host/stores pin what each step makes of them.

// upgrade brings a record that was decoded from an earlier format up to today's.
// Format 3 only added keys to format 2, whose absence means what it should.
func (r *Record) upgrade(format int) {
	if format < 2 {
		r.upgradeFormat1()
	}
}

// upgradeFormat1 works out what format 1 did not store.
func (r *Record) upgradeFormat1() {
	// Where a policy matched, it may have chosen the reviewer, so only an admin hands the entry over.
	r.ReviewerNamed = r.Policy != nil && r.Reviewer != Reviewer{}
	if len(r.Amendments) > 0 && r.Decision != nil {
		r.AmendedAffidavit, _ = r.Affidavit.Amend(r.Amendments, r.Decision.By, r.actAt(r.Decision.At))
	}
}
