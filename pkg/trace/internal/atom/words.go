package atom

import (
	"slices"

	"github.com/docket/docket/pkg/trace/internal/lex"
)

// longest returns the longest word or phrase of l that starts at piece i.
func (t *Text) longest(l *lex.Language, i, limit int) (w *lex.Word, end int) {
	if w = t.At(i).Word; l != lex.English() && t.At(i).Char == 0 || t.At(i).IsDigits() && t.At(i+1).IsUnspaced() {
		w = l.Word(t.Word(i))
	}
	end = i + 1
	for at, next, spaced := w, end, false; at.Then != nil; next++ {
		if t.Is(next, '-', '\'', '`', '"') && t.Glued(next) && t.Glued(next+1) || t.GluedSign(next, '.') && len(t.Word(next-1)) == 1 {
			next++
		}
		if at = at.Then[t.Word(next)]; at == nil || next >= limit || t.At(next).StartsLine() {
			break
		}
		if spaced = spaced || !t.Glued(next); at.Known && (!spaced || !t.inIdentifier(span{i, next + 1}) && !t.GluedSign(next+1, '-')) {
			w, end = at, next+1
		}
	}
	return w, end
}

// compound returns a word such as "zweihundertdrei" with the number words that it is made of, or else lex.Unknown.
func (t *Text) compound(l *lex.Language, word string) *lex.Word {
	const shortest, longest = 7, 96
	if len(word) < shortest || len(word) > longest || !l.Has(lex.Compounds) {
		return lex.Unknown
	}
	// partsTo holds one way to spell each start of the word, which ends in as long a part as it can.
	partsTo := map[int][]*lex.Word{0: nil}
	for from := range len(word) {
		parts, reached := partsTo[from]
		for to := from + 1; reached && to <= len(word); to++ {
			w := l.Word(word[from:to])
			if _, taken := partsTo[to]; !taken && from > 0 && to == len(word) && len(w.Parts) == 2 && w.Parts[1].Has(lex.Half) {
				partsTo[to] = slices.Concat(parts, w.Parts)
			} else if !taken && (w.Kind == lex.Cardinal || w.Kind == lex.Scale || w.Has(lex.And) && from > 0 && to < len(word) && parts[len(parts)-1].Kind == lex.Scale) {
				partsTo[to] = append(slices.Clip(parts), w)
			}
		}
	}
	if parts := partsTo[len(word)]; parts != nil {
		return &lex.Word{Parts: parts}
	}
	return lex.Unknown
}

// takeWord adds the atoms for the word at piece i, in the first language that knows it, and returns the piece after it.
func (t *Text) takeWord(i, limit int, languages []uint8) int {
	a, end := t.Pieces[i], i+1
	a.Word, a.Language = lex.Unknown, languages[0]
	for _, n := range languages {
		l := lex.Languages()[n]
		w, to := t.longest(l, i, limit)
		if !w.Known {
			w = t.compound(l, t.Word(i))
		}
		if w != lex.Unknown && (a.Word == lex.Unknown || to > end) {
			a.Word, a.Language, end = w, n, to
		}
	}
	if shared, to := t.longest(lex.English(), i, limit); (!shared.Own || shared.Kind == lex.Month || shared.Has(lex.AM)) && (a.Word == lex.Unknown || to > end) {
		a.Word, end = shared, to
	}
	if a.AfterDigits != nil && t.At(i-1).IsDigits() {
		a.Word = a.AfterDigits
	}
	if a.Has(lex.Elided) || end > i+1 && t.Pieces[end-1].End-t.Pieces[end-1].Start <= 3 {
		end = t.takeApostrophe(i, end)
	}
	if end > i+1 {
		a.End, a.FoldedEnd, a.Marks, a.class = t.Pieces[end-1].End, t.Pieces[end-1].FoldedEnd, Joined, max(a.class, t.Pieces[end-1].class%sign)
	}
	if last := len(t.spare) - 1; last >= 0 && a.Gap == NoGap && t.Original[t.spare[last].End-1] > ' ' && t.spare[last].Marks&Joined != 0 && t.Is(i-1, '\'') {
		a.Gap = SpaceGap
	}
	t.addAtom(a)
	return end
}

// takeApostrophe gives an elided word its apostrophe, which then parts it from the next word as a space does.
func (t *Text) takeApostrophe(i, end int) int {
	isName := t.Capitalised(i) && t.Capitalised(end+1)
	return end + btoi(t.GluedSign(end, '\'') && t.Glued(end+1) && t.Alphanumeric(end+1) && !t.Is(end+1, lex.Possessive) && !isName)
}

func (t *Text) addAtom(a Atom) {
	t.Notable = t.Notable || a.Notable
	for _, part := range a.Parts {
		a.Word = part
		t.spare = append(t.spare, a)
		// The parts of a number stay glued, so that no reader can stop half way through it.
		if a.Gap, a.FoldedStart = SpaceGap, a.FoldedEnd; a.Parts == nil && (part.Kind == lex.Cardinal || part.Kind == lex.Scale) {
			a.Gap = NoGap
		}
	}
	if a.FoldedStart == a.FoldedEnd {
		return
	}
	// The readers expect "next" before its noun, so "lundi prochain" is turned round.
	last := len(t.spare) - 1
	if last >= 0 && (a.Has(lex.Next) || a.Has(lex.Last)) && (t.spare[last].Kind == lex.Weekday || t.spare[last].Kind == lex.Period) && lex.Languages()[a.Language].Has(lex.StepsFollow) {
		a.Word, t.spare[last].Word = t.spare[last].Word, a.Word
	}
	t.spare = append(t.spare, a)
}
