package trace

import (
	"slices"

	"github.com/docket/docket/pkg/affidavit"
)

// Packed is a Trace as it is stored. Leaves that are alike share an entry, and each
// place and each excerpt stands once. Only its JSON is fixed: read it with Unpack.
type Packed struct {
	Leaves   []packedLeaf  `json:"l,omitzero"`
	Places   []packedPlace `json:"p,omitzero"`
	Excerpts []string      `json:"x,omitzero"`
	Records  []Record      `json:"r,omitzero"`
}

// A reference to a place or an excerpt counts from one, so that zero means none.
type packedLeaf struct {
	Pointers []string `json:"k"`
	packedFacts
	Doubts []packedDoubt `json:"d,omitzero"`
}

type packedFacts struct {
	Origin    Origin `json:"o"`
	Tool      string `json:"t,omitzero"`
	Shown     bool   `json:"s,omitzero"`
	Default   bool   `json:"e,omitzero"`
	Choice    bool   `json:"c,omitzero"`
	Place     int    `json:"p,omitzero"`
	Said      string `json:"w,omitzero"`
	Folded    int    `json:"f,omitzero"`
	Record    int    `json:"r,omitzero"`
	IfTrusted Origin `json:"i,omitzero"`
	Prose     bool   `json:"n,omitzero"`
}

type packedDoubt struct {
	Kind    DoubtKind       `json:"k"`
	Other   affidavit.Value `json:"o,omitzero"`
	Part    string          `json:"w,omitzero"`
	Place   int             `json:"p,omitzero"`
	Pointer string          `json:"a,omitzero"`
	Text    string          `json:"t,omitzero"`
	By      string          `json:"b,omitzero"`
}

type packedPlace struct {
	Message   int    `json:"m,omitzero"`
	MessageID string `json:"i,omitzero"`
	Role      Role   `json:"r"`
	Speaker   string `json:"s,omitzero"`
	Quoted    bool   `json:"q,omitzero"`
	Path      string `json:"a,omitzero"`
	Excerpt   int    `json:"x,omitzero"`
	// Start and Length are those of the mention in the excerpt, in bytes.
	Start  int `json:"b,omitzero"`
	Length int `json:"n,omitzero"`
}

// Unpack returns the trace, which is nil if p has no leaves.
func (p Packed) Unpack() Trace {
	if len(p.Leaves) == 0 {
		return nil
	}
	t := make(Trace, max(len(p.Leaves), len(p.Leaves[0].Pointers)))
	for _, l := range p.Leaves {
		for _, at := range l.Pointers {
			leaf := Leaf{
				Origin: l.Origin, Tool: l.Tool, Shown: l.Shown, Default: l.Default, Choice: l.Choice,
				Doubts: make([]Doubt, len(l.Doubts)), Place: p.place(l.Place), Said: l.Said, Folded: l.Folded,
				IfTrusted: l.IfTrusted, Prose: l.Prose,
			}
			if 0 < l.Record && l.Record <= len(p.Records) {
				leaf.Record = &p.Records[l.Record-1]
			}
			for i, d := range l.Doubts {
				leaf.Doubts[i] = Doubt{Kind: d.Kind, Other: d.Other, Part: d.Part, Place: p.place(d.Place), Pointer: d.Pointer, Text: d.Text, By: d.By}
			}
			t[at] = leaf
		}
	}
	return t
}

func (p Packed) place(reference int) *Place {
	if reference < 1 || reference > len(p.Places) {
		return nil
	}
	at := p.Places[reference-1]
	place := &Place{Message: at.Message, MessageID: at.MessageID, Role: at.Role, Speaker: at.Speaker, Quoted: at.Quoted, Path: at.Path}
	if at.Excerpt < 1 || at.Excerpt > len(p.Excerpts) {
		return place
	}
	if text, end := p.Excerpts[at.Excerpt-1], at.Start+at.Length; slices.IsSorted([]int{0, at.Start, end, len(text)}) {
		place.Before, place.Mention, place.After = text[:at.Start], text[at.Start:end], text[end:]
	}
	return place
}
