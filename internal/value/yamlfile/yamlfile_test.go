package yamlfile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/docket/docket/internal/value/yamlfile"
)

// read returns the file as JSON, or else its mistakes.
func read(text string) (result string) {
	if err := yamlfile.Read("f", []byte(text), func(root *yamlfile.Node) { result = root.Value().String() }); err != nil {
		return err.Error()
	}
	return result
}

const clean = `# a comment
name: "Zoë"  # another
note: |
  two
  lines
folded: >-
  one
  line
base: &base {a: 1, b: 'it''s'}
list:
  - <<: *base
    a: 2
  - [x, ~]
`

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	const want = `{"name":"Zoë","note":"two\nlines\n","folded":"one line","base":{"a":1,"b":"it's"},"list":[{"a":2,"b":"it's"},["x",null]]}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":            clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":  "\uFEFF" + clean,
		"UTF-16":           utf16,
		"no final newline": strings.TrimSpace(clean),
		"blank lines":      "\n \n" + clean + "\n\n",
		"markers":          "---\n" + clean + "...\n",
		"trailing marker":  clean + "---\n",
		"directive":        "%YAML 1.2\n---\n" + clean,
	} {
		if got := read(text); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAScalarIsNeverGuessedAt(t *testing.T) {
	for written, want := range map[string]string{
		`no`: `"no"`, `on`: `"on"`, `True`: `true`, `"true"`: `"true"`, ``: `null`, `"null"`: `"null"`,
		`2026-08-03`: `"2026-08-03"`, `2026-08-03T09:00:00+02:00`: `"2026-08-03T09:00:00+02:00"`, `12:30`: `"12:30"`,
		`{a: 09:00:00Z, b: https://x.example/a?b=c, c: ["d:e", f: g]}`: `{"a":"09:00:00Z","b":"https://x.example/a?b=c","c":["d:e",{"f":"g"}]}`,
		`{a: {b: c:d}, e: f:g, "h":1}`:                                 `{"a":{"b":"c:d"},"e":"f:g","h":1}`,
		`"\ud83d\ude00 \u00e9\/"`:                                      `"😀 é/"`,
		`[d:e, 12:30]`:                                                 `["d:e","12:30"]`, `{a: [https://x.example]}`: `{"a":["https://x.example"]}`,
		`1.10`: `1.10`, `1E3`: `1e3`, `1.2.3`: `"1.2.3"`, `"007"`: `"007"`, `!!str 007`: `"007"`, "'a\tb'": `"a\tb"`,
		`123456789012345678901234567890`: `123456789012345678901234567890`, `-50.000000000000000001`: `-50.000000000000000001`,
	} {
		if got := read("v: " + written); got != `{"v":`+want+`}` {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
	for _, written := range []string{"007", "089", "1_000", "0x10", "0o17", "0b1", "+1", ".5", "1.", ".inf", "-.inf", ".NaN"} {
		if got := read("v: " + written); !strings.HasPrefix(got, "f:1: "+written+" can be read in more than one way") {
			t.Errorf("%s: got %s", written, got)
		}
	}
}

func TestABrokenFileGetsItsLineAndCause(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"":                               "f:1: the file is empty",
		"# only\n":                       "f:1: the file is empty",
		"a: 1\nb: 2\n'a': 3":             `f:3: the key "a" is already given on line 1`,
		"a: {b: 1, b: 2}":                `f:1: the key "b" is already given`,
		"a: 1\n---\nb: 2":                "f:3: a second YAML document",
		"a: 1\n---\n---\nb: 2":           "f:4: a second YAML document",
		"a: 1\nb: caf\xe9\n":             "f:2: the file is not UTF-8",
		"a:\n\tb: 1":                     "f:2: invalid YAML: there is a tab",
		"a:\u00a0b\nc: d":                `f:1: "a:\u00a0b c" has a no-break space`,
		"a: b\nc: d\u00a0":               `f:2: "d\u00a0" has a no-break space`,
		"a: 1\nb: \"open\n":              "f:2: invalid YAML",
		"a: 1\nb: 4\t0":                  `f:2: "4\t0" has a tab in it`,
		"a: {b: [12:30]}":                `f:1: put quotes around the item that starts with "12:"`,
		"a: {b: [x, read:all]}":          `f:1: put quotes around the item that starts with "read:"`,
		"a: *b":                          `f:1: no anchor named "b"`,
		"a: &a [*a]":                     `f:1: no anchor named "a"`,
		"<<: 1":                          "f:1: << must be a mapping",
		"a: !!binary aGk=":               `f:1: "!!binary" is read as a YAML tag`,
		"a: " + strings.Repeat("9", 101): "f:1: the file: a number has more than 100 digits",
		bomb:                             "f:16: aliases expand to more than",
		strings.Repeat("[", 100_000):     "f:1: values are nested more than",
		strings.Repeat("- ", 100_000):    "f:1: values are nested more than",
	} {
		if got := read(text); !strings.HasPrefix(got, want) {
			t.Errorf("%.40q: got %.200s, want %s", text, got, want)
		}
	}
}

func TestAMistakeCannotForgeALineOrDriveTheTerminal(t *testing.T) {
	err := yamlfile.Read("f", []byte(`"a\n\e[2J": 1`), func(root *yamlfile.Node) { root.Get("a\n\x1b[2J").Items() })
	if want := "f:1: a<U+000A><U+001B>[2J must be a list"; fmt.Sprint(err) != want {
		t.Errorf("got %q, want %q", err, want)
	}
}

func TestADamagedFileIsReadOrRefusedWithALine(t *testing.T) {
	const marks = "!&*:-?[]{},#|>'\"%\n\t <\\"
	answer, random := regexp.MustCompile(`^(f:\d+: |[^f])`), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := []byte(clean)
		for range 1 + random.IntN(4) {
			at := random.IntN(len(text))
			text = slices.Replace(text, at, min(len(text), at+random.IntN(12)), marks[random.IntN(len(marks))])
		}
		if got := read(string(text)); !answer.MatchString(got) {
			t.Fatalf("%q: got %q", text, got)
		}
	}
}
