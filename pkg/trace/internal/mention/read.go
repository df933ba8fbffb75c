package mention

import "github.com/docket/docket/pkg/trace/internal/lex"

// Read reads source, and calls found with each value of the wanted kinds.
func (t *Text) Read(source string, c Context, found func(Value)) {
	t.Cut(source, c.Personal, c.Topic.language)
	t.Context, t.found = c, found
	t.Topic.language = t.Language
	t.values, t.days, t.clocks = t.values[:0], t.days[:0], t.clocks[:0]
	t.zone, t.sentence, t.currencyEnd, t.base = zone{}, 0, 0, -1
	if t.HasQuotes {
		t.markCode()
		t.markNames()
	}
	t.adoptStatedDate()
	for i := 0; i < len(t.Atoms); {
		if t.Atoms[i].StartsLine() || t.Atoms[i-1].IsSign() && t.endsSentence(i-1) {
			t.sentence++
		}
		if t.isPlainWord(i) {
			i++
			continue
		}
		i = t.readMention(i)
		t.flush(batch)
	}
	t.bindClocks()
	t.flush(0)
}

// isPlainWord is true of a word in lower case that starts no mention, and has a space after it or after its punctuation.
// Most of any prose is such words, and the readers need not look at them.
func (t *Text) isPlainWord(i int) bool {
	a := &t.Atoms[i]
	return a.Kind == 0 && a.Key == "" && !a.Has(lex.Region) && t.Original[a.Start]-'a' <= 'z'-'a' && (!t.Glued(i+1) || !t.Glued(i+2) && t.Is(i+1, ',', '.', '?', '!'))
}

// batch is how many values are held before they are handed over. A short text is read
// to its end first, so that Fills can see all of it, and a long one needs little memory.
const batch = 256

func (t *Text) flush(atLeast int) {
	if len(t.values) >= atLeast {
		for _, v := range t.values {
			t.found(v)
		}
		t.values = t.values[:0]
	}
}

// readMention reads the longest mention that starts at atom i.
func (t *Text) readMention(i int) (end int) {
	a := &t.Atoms[i]
	if t.Is(i, lex.Zone, lex.Winter, lex.Place, lex.Region) {
		t.noteZone(i)
	}
	switch {
	case a.IsDigits():
		return t.firstOf(i, (*Text).readDate, (*Text).readClock, (*Text).readPhone, (*Text).readNumber)
	case a.IsSign() && (a.Char == '+' || a.Char == '('):
		return t.firstOf(i, (*Text).readPhone, (*Text).readNumber)
	case a.IsSign() && a.Char != '-' && a.Char != '.' && a.Char != '$' && a.Char != 0:
		return t.readIdentifier(i)
	case a.Char == '.' && !t.Glued(i+1):
		return i + 1
	case a.Kind == lex.Period && a.N != days && a.N != weeks, a.Kind == lex.DayPart && !t.Is(i, lex.Tonight):
		return t.readIdentifier(i)
	case a.Kind == lex.Opener && a.Has(lex.Function) && t.At(i+1).Kind == 0 && t.At(i+1).IsLetters() && !t.Is(i, lex.Minus):
		return t.readIdentifier(i) // "a" or "this" before an ordinary word
	case a.IsSign() || a.Kind == lex.Money:
		return t.firstOf(i, (*Text).readDate, (*Text).readNumber, (*Text).readCurrency)
	case a.Kind != 0:
		return t.firstOf(i, (*Text).readDate, (*Text).readClock, (*Text).readNumber, (*Text).readArticle, (*Text).readCurrency)
	case a.IsLetters() && t.GluedDigits(i+1) && t.isPrefix(i):
		return i + 1
	case a.IsLetters() && t.mayLeadNumber(i):
		return t.firstOf(i, (*Text).readIBAN, (*Text).readNumber, (*Text).readCurrency)
	}
	return t.readIdentifier(i)
}

// mayLeadNumber reports whether a word outside the vocabulary may be a currency, a sign or an account's country.
func (t *Text) mayLeadNumber(i int) bool {
	if len(t.Word(i)) > 3 {
		return false
	}
	return t.Glued(i+1) && t.At(i+1).Char != '-' || t.UpperCase(i) && !t.Glued(i+1)
}

// isPrefix reports whether atom i is the x of "x3" or "1920x1080", or the v of "v1.2.3".
func (t *Text) isPrefix(i int) bool {
	return !t.Capitalised(i) && t.Spelled(i, "x") && (t.has(i-1, typed) || len(t.Word(i+1)) == 1) && t.ends(i+2) ||
		t.Spelled(i, "v") && t.GluedSign(i+2, '.') && t.GluedDigits(i+3)
}

// firstOf tries the readers in turn, and returns the end of the first mention found. If none finds one, atom i starts a word or an identifier.
func (t *Text) firstOf(i int, readers ...func(*Text, int) int) int {
	for _, read := range readers {
		if end := read(t, i); end > i {
			return end
		}
	}
	return t.readIdentifier(i)
}

func (t *Text) endsSentence(i int) bool {
	switch a := t.At(i); {
	case !a.IsSign() || a.Marks&inner != 0:
		return false
	case a.Char == 0:
		return a.Has(lex.SentenceEnd)
	default:
		return a.Char == '.' && !t.abbreviation(i-1) || a.Char == '!' || a.Char == '?'
	}
}

// abbreviation reports whether a full stop after atom i leaves its sentence open.
func (t *Text) abbreviation(i int) bool {
	return t.Is(i, lex.Abbreviation) || t.Is(i, lex.No) && t.At(i+2).IsDigits() && t.ContentWord(i-1)
}
