package lex

import "strings"

// An inflection replaces the ending of a noun, to turn its singular into its plural or the other way round.
type inflection struct {
	from, to string
	// whole means that from must be the whole word.
	whole bool
}

// addPlurals reads rules such as "y/ies", which replaces an ending, and "=man/men", which replaces a whole word.
func (l *Language) addPlurals(list string) {
	for rule := range strings.FieldsSeq(list) {
		rule, whole := strings.CutPrefix(rule, "=")
		one, many, _ := strings.Cut(rule, "/")
		l.inflections = append(l.inflections, inflection{many, one, whole}, inflection{one, many, whole})
	}
}

// inflect finds the first rule that fits a word. If there is none, stem and ending together are the word itself.
func (l *Language) inflect(word string) (stem, ending string) {
	for _, rule := range l.inflections {
		stem := len(word) - len(rule.from)
		if stem >= 0 && (stem == 0) == rule.whole && (rule.whole || stem+len(rule.to) > 2) && word[stem:] == rule.from {
			return word[:stem], rule.to
		}
	}
	return word, ""
}

// OtherNumber returns the singular of a plural, or the plural of a singular, or "" if the word has neither.
func (l *Language) OtherNumber(word string) string {
	l.once.Do(l.load)
	stem, ending := l.inflect(word)
	if other := stem + ending; other != word {
		return other
	}
	return ""
}

// Singular returns the singular of a plural, and any other word as it is.
func (l *Language) Singular(word string) string {
	l.once.Do(l.load)
	if stem, ending := l.inflect(word); len(stem)+len(ending) < len(word) {
		return stem + ending
	}
	return word
}
