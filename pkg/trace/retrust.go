package trace

import (
	"maps"
	"slices"

	"github.com/docket/docket/internal/text/glob"
)

// Retrusted returns t as it would have been under another Trust. known is false if t
// is from before traces recorded what trusting a tool would change, and that matters here.
func Retrusted(t Trace, trust Trust) (changed Trace, known bool) {
	changed, known = maps.Clone(t), true
	for at, leaf := range t {
		trusted := leaf.Tool != "" && glob.Any(trust.Tools, leaf.Tool)
		switch {
		case leaf.Origin == Untrusted && trusted && leaf.IfTrusted == "":
			known = false
		case leaf.Origin == Untrusted && trusted:
			leaf.Origin = leaf.IfTrusted
		case leaf.Origin == System && !trusted && leaf.Place != nil && leaf.Place.Role == RoleTool:
			leaf.Origin = Untrusted
		}
		if leaf.Record != nil && !trust.keepsRecordsOf(leaf.Record.Tool) {
			leaf.Record = nil
		}
		changed[at] = leaf
	}
	return changed, known
}

func (t Trust) keepsRecordsOf(tool string) bool {
	return glob.Any(t.Tools, tool) && slices.ContainsFunc(t.Records, func(s RecordSource) bool { return glob.Match(s.Tool, tool) })
}
