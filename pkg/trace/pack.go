package trace

import (
	"fmt"
	"slices"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/pkg/affidavit"
)

// maxRecordBytes bounds the JSON of one record.
const maxRecordBytes = 2 << 10

// A detail is how much of each leaf is stored.
type detail int

const (
	kindsOnly    detail = iota // origins and the kinds of doubt
	noPlaces                   // also tools, and what each doubt is about
	noExcerpts                 // also the message and the path of each value
	doubtedOnly                // also the excerpts of untrusted and doubted values
	everyExcerpt               // everything
)

// Pack returns the stored form of t. To fit its JSON in maxBytes, excerpts go first and
// then subtrees fold, down to one entry for each field. Origins and the kinds of doubt
// never go, so the result may still be larger.
func Pack(t Trace, maxBytes int) Packed {
	for level := everyExcerpt; level >= noPlaces; level-- {
		if p := pack(t, level); p.fits(maxBytes) {
			return p
		}
	}
	for limit := len(t) / 2; limit > 0; limit /= 2 {
		if p := pack(folded(t, limit), noPlaces); p.fits(maxBytes) {
			return p
		}
	}
	return pack(folded(t, 0), kindsOnly)
}

func (p Packed) fits(maxBytes int) bool {
	// Most traces are far below the limit, which a generous estimate shows without encoding them.
	const worstEscape, overhead = len(`\u0000`), 256
	estimate := overhead
	for _, l := range p.Leaves {
		estimate += overhead + worstEscape*(len(l.Origin)+len(l.Tool)+len(l.Said))
		for _, at := range l.Pointers {
			estimate += worstEscape * (1 + len(at))
		}
		for _, d := range l.Doubts {
			estimate += overhead + worstEscape*(len(d.Kind)+len(d.Other.String())+len(d.Part)+len(d.Pointer)+len(d.Text)+len(d.By))
		}
	}
	for _, at := range p.Places {
		estimate += overhead + worstEscape*(len(at.MessageID)+len(at.Role)+len(at.Speaker)+len(at.Path))
	}
	for _, text := range p.Excerpts {
		estimate += worstEscape * (1 + len(text))
	}
	if estimate += len(p.Records) * worstEscape * 2 * maxRecordBytes; estimate <= maxBytes {
		return true
	}
	data, err := wire.Marshal(p)
	return err == nil && len(data) <= maxBytes
}

type packer struct {
	Packed
	level    detail
	places   index[packedPlace]
	excerpts index[string]
	records  index[string]
}

func pack(t Trace, level detail) Packed {
	pointers := make([]string, 0, len(t))
	for at := range t {
		pointers = append(pointers, at)
	}
	slices.Sort(pointers)
	p := packer{level: level}
	// plain holds the facts of the leaves that have no doubts, and entries where each of those is in p.Leaves.
	var plain index[packedFacts]
	entries := make([]int, 0, 8)
	for n, at := range pointers {
		facts, doubts := p.leaf(t[at])
		if doubts == nil {
			if i := plain.intern(facts) - 1; i < len(entries) {
				alike := &p.Leaves[entries[i]]
				alike.Pointers = append(alike.Pointers, at)
				continue
			}
			entries = append(entries, len(p.Leaves))
		}
		p.Leaves = append(p.Leaves, packedLeaf{pointers[n : n+1 : n+1], facts, doubts})
	}
	p.Places, p.Excerpts = p.places.items, p.excerpts.items
	return p.Packed
}

func (p *packer) leaf(l Leaf) (facts packedFacts, doubts []packedDoubt) {
	facts = packedFacts{Origin: l.Origin, Shown: l.Shown, Default: l.Default, Choice: l.Choice, Folded: l.Folded}
	quote := p.level == everyExcerpt || p.level == doubtedOnly && (l.Origin == Untrusted || len(l.Doubts) > 0)
	if facts.Place = p.place(l.Place, quote); quote {
		facts.Said = l.Said
	}
	if p.level > kindsOnly {
		facts.Tool, facts.IfTrusted, facts.Prose, facts.Record = l.Tool, l.IfTrusted, l.Prose, p.record(l.Record)
	}
	for _, d := range l.Doubts {
		if p.level > kindsOnly {
			doubts = append(doubts, packedDoubt{d.Kind, d.Other, d.Part, p.place(d.Place, quote), d.Pointer, d.Text, d.By})
		} else if kind := (packedDoubt{Kind: d.Kind}); !slices.Contains(doubts, kind) {
			doubts = append(doubts, kind)
		}
	}
	return facts, doubts
}

func (p *packer) place(at *Place, quote bool) int {
	if at == nil || p.level <= noPlaces {
		return 0
	}
	packed := packedPlace{Message: at.Message, MessageID: at.MessageID, Role: at.Role, Speaker: at.Speaker, Quoted: at.Quoted, Path: at.Path, NumericKeys: at.NumericKeys}
	if text := at.Before + at.Mention + at.After; quote && text != "" {
		packed.Excerpt, packed.Start, packed.Length = p.excerpts.intern(text), len(at.Before), len(at.Mention)
	}
	return p.places.intern(packed)
}

// record stores each record once, however many ids have it.
func (p *packer) record(r *Record) int {
	if r == nil {
		return 0
	}
	position := p.records.intern(fmt.Sprintf("%q %s %s %q %d %q", r.Tool, r.Values, r.Parent, r.LeftOut, r.Others, r.Differs))
	if position > len(p.Records) {
		p.Records = append(p.Records, *r)
	}
	return position
}

// An index is a list in which no item stands twice.
type index[T comparable] struct {
	items []T
	// later holds the positions of the items after the first few, which are quicker to search than to hash.
	later map[T]int
}

// intern adds item unless it is there, and returns its position counting from one.
func (x *index[T]) intern(item T) int {
	const few = 8
	if at := slices.Index(x.items[:min(len(x.items), few)], item); at >= 0 {
		return at + 1
	}
	if at := x.later[item]; at > 0 {
		return at
	}
	if x.items = append(x.items, item); len(x.items) > few {
		if x.later == nil {
			x.later = map[T]int{}
		}
		x.later[item] = len(x.items)
	}
	return len(x.items)
}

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
	Message     int    `json:"m,omitzero"`
	MessageID   string `json:"i,omitzero"`
	Role        Role   `json:"r"`
	Speaker     string `json:"s,omitzero"`
	Quoted      bool   `json:"q,omitzero"`
	Path        string `json:"a,omitzero"`
	NumericKeys bool   `json:"nk,omitzero"`
	Excerpt     int    `json:"x,omitzero"`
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
	place := &Place{Message: at.Message, MessageID: at.MessageID, Role: at.Role, Speaker: at.Speaker, Quoted: at.Quoted, Path: at.Path, NumericKeys: at.NumericKeys}
	if at.Excerpt < 1 || at.Excerpt > len(p.Excerpts) {
		return place
	}
	if text, end := p.Excerpts[at.Excerpt-1], at.Start+at.Length; slices.IsSorted([]int{0, at.Start, end, len(text)}) {
		place.Before, place.Mention, place.After = text[:at.Start], text[at.Start:end], text[end:]
	}
	return place
}
