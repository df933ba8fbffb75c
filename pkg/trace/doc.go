// Package trace finds where each value of a tool call came from in the
// conversation that led to it. It does no I/O and asks no model, so it gives the
// same answer every time, and the text that it reads cannot talk it round.
//
// [Reading.Trace] works in four steps:
//
//  1. It lists the call's leaves, and the forms in which each may be written (leaves.go, sought.go).
//  2. It reads the conversation once, and tallies where each form stands (messages.go, results.go, sightings.go).
//  3. It gives each leaf an origin (verdict.go), and then its doubts (binding.go, calloff.go, holders.go, lookalike.go).
//  4. It cites the words that show each of those (explain.go, cite.go).
package trace
