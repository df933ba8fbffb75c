package lex

import (
	"strings"
	"testing"
)

func TestEveryLanguageHasWhatTheReadersNeed(t *testing.T) {
	if len(Languages()) < 9 || len(Unread().Words()) == 0 {
		t.Fatalf("there are %d languages", len(Languages()))
	}
	for _, l := range Languages() {
		var all Word
		kinds := map[Kind]bool{}
		var visit func(map[string]*Word)
		visit = func(words map[string]*Word) {
			for _, w := range words {
				for i := range all.senses {
					all.senses[i] |= w.senses[i]
				}
				kinds[w.Kind] = true
				visit(w.Then)
			}
		}
		visit(l.Words())
		for _, name := range strings.Fields("correct instead refusal leave arrive people nights oclock partOfDay source target") {
			if !all.Has(sensesByName[name]) {
				t.Errorf("%s has no word with the sense %s", l.Name, name)
			}
		}
		for _, name := range strings.Fields("cardinal scale month weekday relativeDay period dayPart") {
			if !kinds[kindsByName[name]] {
				t.Errorf("%s has no %s", l.Name, name)
			}
		}
		if !all.Has(NotVerb) && !all.Has(NotEver) {
			t.Errorf("%s has no negation", l.Name)
		}
	}
}

// BenchmarkLoad is what a process pays once, when a message first needs a language.
func BenchmarkLoad(b *testing.B) {
	for _, l := range Languages() {
		b.Run(l.Name, func(b *testing.B) {
			for b.Loop() {
				(&Language{Name: l.Name, source: l.source, Unspaced: l.Unspaced}).Words()
			}
		})
	}
}
