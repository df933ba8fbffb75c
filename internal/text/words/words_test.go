package words_test

import (
	"testing"

	"github.com/docket/docket/internal/text/words"
)

func TestATermIsFoundAtTheStartOfAWord(t *testing.T) {
	for text, typed := range map[string]struct{ found, missed []string }{
		"Müller & Söhne":      {[]string{"muller", "MÜL", "Mu\u0308ller", "sohne"}, []string{"ller", "mullers"}},
		"Łódź, Große Straße":  {[]string{"lodz", "strasse", "GROSSE"}, []string{"odz"}},
		"İstanbul ΟΔΟΣ":       {[]string{"istanbul", "οδος"}, nil},
		"ORD-5, qty 17":       {[]string{"ord-5", "ORD", "17"}, []string{"ORD-17", "7"}},
		"O’Brien":             {[]string{"o'brien", "brien"}, nil},
		"1007.5":              {[]string{"1007.50", "$1,007.50", "1.007,50", "1007,5", "1007", "１００７"}, []string{"5", "1007.05", "1007.00"}},
		"1007.51":             {[]string{"1007.5"}, []string{"1007.50"}},
		"100":                 {[]string{"100.00", "10"}, []string{"1.00", "1000"}},
		"paid 1,250,000 USD.": {[]string{"1250000", "1,250", "usd"}, []string{"250"}},
		"10.0.0.1":            {[]string{"10.0.0"}, []string{"10.0.0.10"}},
		"東京都渋谷区":              {[]string{"渋谷", "東京"}, []string{"東渋"}},
		"किताब":               {[]string{"किता"}, []string{"कत"}},
	} {
		for want, queries := range map[bool][]string{true: typed.found, false: typed.missed} {
			for _, query := range queries {
				if words.Terms(query)[0].In(words.Split(text)) != want {
					t.Errorf("%q found in %q: want %v", query, text, want)
				}
			}
		}
	}
}
