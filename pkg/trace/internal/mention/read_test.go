package mention

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/docket/docket/pkg/trace/internal/quote"
)

// readSoundly fails unless every value lies inside the text, and can be asked about.
func readSoundly(t *testing.T, source string) {
	var text Text
	text.Read(source, Context{Now: time.Date(2026, 3, 4, 18, 30, 0, 0, time.UTC), Wanted: ^Kind(0), Personal: true}, func(v Value) {
		if v.From < 0 || v.From >= v.To || v.To > text.Len() || v.Kind == Number && strings.Trim(v.Text, "-.0123456789") != "" {
			t.Fatalf("%q has the value %+v", source, v)
		}
		text.RuledOut(v)
		text.InName(v.Span)
		text.Fills(v)
		text.CueOf(v)
	})
	text.Shape(source)
	var joined strings.Builder
	for part := range quote.Parts(source) {
		joined.WriteString(part.Text)
	}
	if joined.String() != source {
		t.Fatalf("the parts of %q make %q", source, joined.String())
	}
}

// pieces are what the readers look for, so that a jumble of them reaches what random bytes seldom do.
var pieces = strings.Fields(`0 1 2 5 12 30 31 007 100 2026 1200 20260304 99999999999999999999 . , : - / + ( ) [ ] ' " $ € % @ _ \ # > ½ ² T Z k m e h st th am pm a p o
	one two twenty hundred thousand million dozen half quarter third and point minus of the to at on in from between past after before ago next last this end
	day days week month year hours minutes May march Dec Friday sat tomorrow today is tonight noon midnight evening Christmas new eve UTC EST London time America
	USD dollars cents us not no t instead or but LT60 NWBK http www com 万 十 五 年 月 日 元 不 要 에 박 ٤ é İ wrote From Sent
	nicht halb Uhr März zweihundert und pasado mañana y menos l' soir prochain 明日 時 半 ではなく nie Replying` + " \u200b \u0301")

func jumble(random *rand.Rand) string {
	var text strings.Builder
	for range 1 + random.IntN(12) {
		text.WriteString(pieces[random.IntN(len(pieces))] + [...]string{"", "", " ", " ", " ", "\n"}[random.IntN(6)])
	}
	return text.String()
}

func TestAnyJumbleOfMentionsCanBeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		readSoundly(t, jumble(random))
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Pay $1,200.50 to LT60 1010 0123 4567 8901 next Friday 3-5pm ET, not https://x.example/a")
	f.Fuzz(readSoundly)
}

func FuzzJumble(f *testing.F) {
	f.Add([]byte("\x03\x20\x47\x91"))
	f.Fuzz(func(t *testing.T, choices []byte) {
		var text strings.Builder
		for i := 0; i+1 < len(choices); i += 2 {
			text.WriteString(pieces[int(choices[i])%len(pieces)] + " "[:choices[i+1]%2])
		}
		readSoundly(t, text.String())
	})
}
