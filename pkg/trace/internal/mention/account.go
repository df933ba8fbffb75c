package mention

import "strings"

// longCode is the length from which the dashes in an id only group its characters, as in a card number.
const longCode = 12

// codeKey returns the key of an identifier of letters and digits, which is the same however it is grouped.
func (t *Text) codeKey(s Span) (Key, bool) {
	if t.Wanted&Code == 0 {
		return Key{}, false
	}
	digits := 0
	for i := s.From; i < s.To; i++ {
		if !t.Alphanumeric(i) && t.At(i).Char != '-' {
			return Key{}, false
		}
		if t.At(i).IsDigits() {
			digits += len(t.Word(i))
		}
	}
	folded := t.Folded(s)
	length := len(folded) - strings.Count(folded, "-")
	if (length < longCode || digits*3 < length) && (length != len(folded) || length < 5) {
		return Key{}, false
	}
	return Key{Kind: Code, Text: strings.ReplaceAll(folded, "-", "")}, true
}

// group returns the end of the letters and digits that are written together at atom i.
func (t *Text) group(i int) (end int, hasDigit, capitals bool) {
	for end, capitals = i, true; end < i+8 && t.Alphanumeric(end) && (end == i || t.Glued(end)); end++ {
		hasDigit = hasDigit || t.At(end).IsDigits()
		capitals = capitals && (t.At(end).IsDigits() || t.UpperCase(end))
	}
	return end, hasDigit, capitals
}

// readIBAN reads an account that is printed in groups of four.
func (t *Text) readIBAN(i int) int {
	const shortest, longest = 15, 34
	if len(t.Word(i)) != 2 || !t.GluedDigits(i+1) || len(t.Word(i+1)) != 2 || t.Glued(i+2) {
		return 0
	}
	end, checked := 0, 0
	for next, length := i+2, 4; length%4 == 0 && length < longest && t.Alphanumeric(next); {
		to, hasDigit, capitals := t.group(next)
		size := len(t.Folded(Span{next, to}))
		if size > 4 || !hasDigit && !capitals && length > 4 || !t.ends(to) {
			break
		}
		if next, length = to, length+size; length >= shortest && passesCheck(t.Folded(Span{i, to})) {
			checked = to
		} else if length >= longCode && hasDigit {
			end = to
		}
	}
	// In "LT60 … 8901 500", only the check digits show that 500 is an amount and not one more group.
	if checked > 0 {
		end = checked
	}
	if end == 0 {
		return 0
	}
	t.report(Value{Key: Key{Kind: Code, Text: t.Folded(Span{i, end})}, Span: Span{i, end}, Form: Account})
	return t.claim(i, end, valued)
}

// passesCheck applies the check of ISO 13616.
func passesCheck(iban string) bool {
	remainder := 0
	for i := range len(iban) {
		if c := int(iban[(i+4)%len(iban)]); c <= '9' {
			remainder = (remainder*10 + c - '0') % 97
		} else {
			remainder = (remainder*100 + c - 'a' + 10) % 97
		}
	}
	return remainder == 1
}

// noteCapitals reports a word in capitals, which may be a code or the start of one.
func (t *Text) noteCapitals(i int) {
	t.report(Value{Key: Key{Kind: Name}, Span: Span{i, i + 1}, Form: Identifier})
	t.noteSpacedCode(i)
}

// noteSpacedCode reports capitals and digits in groups, such as "SW1A 1AA" or "GB 123 4567 89". The groups stay mentions too.
func (t *Text) noteSpacedCode(i int) {
	if t.Wanted&Code == 0 || !t.At(i).IsLetters() {
		return
	}
	end, digit, groups := i, false, 0
	for ; groups < 8 && (end == i || t.oneSpace(end)); groups++ {
		to, hasDigit, capitals := t.group(end)
		if to == end || !capitals || !t.ends(to) || t.At(to).Char == ',' && t.GluedDigits(to+1) {
			break
		}
		end, digit = to, digit || hasDigit
	}
	if groups > 1 && groups < 8 && digit {
		t.report(Value{Key: Key{Kind: Code, Text: t.Folded(Span{i, end})}, Span: Span{i, end}})
	}
}
