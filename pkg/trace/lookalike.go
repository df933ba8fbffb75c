package trace

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docket/docket/pkg/trace/internal/mention"
	"github.com/docket/docket/pkg/trace/internal/near"
)

// longestID is the length past which text is no identifier that a model would copy by mistake.
const longestID = 256

// identifiers holds each id, account and address of the users' words and the results once.
type identifiers struct {
	sightings []identifier
	seen      map[string]struct{}
	// shortest is the length of the shortest value that is to be compared with them.
	shortest int
}

type identifier struct {
	folded string
	sighting
}

func isID(form mention.Form, text, key string) bool {
	switch form {
	case mention.Email, mention.Account:
		return true
	case mention.Digits:
		return len(text) >= 6 || namesID(key)
	case mention.Identifier:
		isPath := slices.ContainsFunc(wordsOf(key), func(word string) bool {
			return slices.Contains([]string{"path", "file", "filename", "dir", "directory", "folder"}, word)
		})
		return namesID(key) || !isPath && strings.ContainsAny(text, "0123456789")
	}
	return false
}

func namesID(key string) bool {
	words := wordsOf(key)
	return len(words) > 0 && slices.Contains([]string{"id", "ids", "uuid", "identifier", "no", "number", "ref", "reference", "sku", "account", "iban", "phone", "pnr"},
		words[len(words)-1]) && (len(words) > 1 || words[0] != "number")
}

func compact(folded string) string {
	kept := make([]byte, 0, 64)
	for _, c := range []byte(folded) {
		if c != '-' && c != '(' && c != ')' && c != '+' {
			kept = append(kept, c)
		}
	}
	return string(kept)
}

// suspect has the search collect the identifiers that v may turn out to be a garbled copy of.
func (s *search) suspect(v *sought, folded string) {
	if id := compact(folded); len(id) >= 3 && len(id) <= longestID {
		v.id, s.kinds = id, s.kinds|mention.Name
		first(&s.known.shortest, len(id))
	}
}

// noteIdentifiers keeps the id that a string is, without reading the string. It is false if the string must be read to find its ids.
func (s *search) noteIdentifiers(p passage) bool {
	if s.kinds&mention.Name == 0 {
		return true
	}
	digits, capitals, parted, joined := 0, 0, false, false
	for _, c := range []byte(p.text) {
		digits, capitals = digits+btoi('0' <= c && c <= '9'), capitals+btoi('A' <= c && c <= 'Z')
		parted, joined = parted || c == ' ' || c == ',' || c == '.' || c == ':' || c == '#', joined || c == '-' || c == '_'
	}
	if parted || digits == 0 {
		return digits < 4 && capitals < 2 && !joined
	}
	if s.at, s.kept = p, nil; p.text[0] > '9' || digits == len(p.text) || len(p.text) != len(time.DateOnly) {
		s.noteIdentifier(mention.Value{Key: mention.Key{Text: strings.ToLower(p.text)}, Form: mention.Identifier})
	}
	return true
}

func (s *search) noteIdentifier(v mention.Value) {
	if v.Form < mention.Identifier && v.Form != mention.Digits || v.Form > mention.Email || s.at.voice != person && !s.isResult() {
		return
	}
	folded := v.Text
	if v.To > 0 {
		folded = s.text.Folded(v.Span)
	}
	fits := len(folded) >= max(s.known.shortest-2, 3) && len(folded) <= longestID && (v.Form != mention.Digits || len(folded) > 3)
	if !fits || s.Messages[s.at.message].Role == RoleSystem {
		return
	}
	if s.known.seen == nil {
		// Growing these costs more than filling them, and a result of rows has an id in every 150 bytes or so.
		expected := s.size / 150
		s.known.seen, s.known.sightings = make(map[string]struct{}, expected), make([]identifier, 0, expected)
	}
	if s.known.seen[folded] = struct{}{}; len(s.known.seen) > len(s.known.sightings) {
		s.known.sightings = append(s.known.sightings, identifier{folded, s.sighting(mention.Value{Span: v.Span})})
	}
}

// findLookalikes compares the identifiers that were found nowhere with those that were.
func (s *search) findLookalikes(leaves []leaf) {
	var suspects []*leaf
	for i := range leaves {
		if l := &leaves[i]; l.sought != nil && l.id != "" && l.origin == Model && l.negated == nil && l.mismatch == nil && !l.isDefault {
			suspects = append(suspects, l)
		}
	}
	if len(suspects) == 0 || len(s.known.sightings) == 0 {
		return
	}
	texts := make([]string, len(s.known.sightings))
	for i, known := range s.known.sightings {
		texts[i] = compact(known.folded)
	}
	index, inRow, byDouble := near.New(texts, len(suspects)), map[*step][]int{}, map[float64]int{}
	for i, known := range s.known.sightings {
		if row := known.path.parent; len(inRow[row]) < mostHolders && len(leaves) > 1 && row != nil {
			inRow[row] = append(inRow[row], i)
		}
		if double, isLong := asDouble(texts[i]); isLong {
			byDouble[double] = i + 1
		}
	}
	families := map[string][]*leaf{}
	for _, siblings := range siblingsOf(leaves) {
		families[siblings[0].parent] = siblings[:min(len(siblings), mostHolders)]
	}
	for _, l := range suspects {
		// A result that only hands the value back is not something that it could be mistaken for.
		itself := func(i int) bool {
			return texts[i] == l.id && (l.echoed || strings.EqualFold(s.known.sightings[i].words(), l.text))
		}
		var original int
		if double, isLong := asDouble(l.id); isLong && byDouble[double] > 0 && !itself(byDouble[double]-1) {
			original = byDouble[double] - 1
		} else if strings.HasPrefix(l.text, "+") {
			original = nearestPhone(l.id, texts, itself)
		} else if original = likeliest(l, families[l.parent], inRow, texts); original < 0 {
			original = index.Nearest(l.id, itself)
		}
		if original >= 0 {
			l.lookalike = &s.known.sightings[original].sighting
		}
	}
}

// asDouble returns what a long id becomes in a program that keeps it as a floating-point number, and loses its last digits.
func asDouble(id string) (double float64, isLong bool) {
	const mostExact = 15
	if len(id) <= mostExact || strings.Trim(id, "0123456789") != "" {
		return 0, false
	}
	double, err := strconv.ParseFloat(id, 64)
	return double, err == nil
}

// nearestPhone compares a number that has a country code by its national digits. It returns -1 if one of the texts is that very number.
func nearestPhone(phone string, texts []string, skip func(int) bool) int {
	const shortest, longestCode = 7, 3
	nearest := -1
	for i, text := range texts {
		national := strings.TrimLeft(text, "0")
		code := len(phone) - len(national)
		switch {
		case skip(i) || len(national) < shortest || code < -1 || code > longestCode:
		case code > 0 && phone[code:] == national:
			return -1
		case nearest < 0 && (near.Within(phone[max(code, 0):], national) || near.Within(phone, national)):
			nearest = i
		}
	}
	return nearest
}

// likeliest returns the near id whose row holds most of the values beside l, or -1.
func likeliest(l *leaf, siblings []*leaf, inRow map[*step][]int, texts []string) int {
	votes, best := map[int]int{}, -1
	for _, beside := range siblings {
		for _, t := range beside.tallies {
			for _, row := range t.rows {
				for _, i := range inRow[row] {
					// A value that many rows share says little of which one was meant.
					if texts[i] != l.id && near.Within(l.id, texts[i]) {
						if votes[i] += mostHolders / len(t.rows); best < 0 || votes[i] > votes[best] {
							best = i
						}
					}
				}
			}
		}
	}
	return best
}
