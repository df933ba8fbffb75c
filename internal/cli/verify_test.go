package cli_test

import (
	"cmp"
	"encoding/xml"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docket/docket/internal/cli"
)

const (
	noteConfig = "tools: [{name: note, entityType: Note, operation: create, fields: [{name: text, kind: text, required: true}]}]\n"
	noteCases  = `tool: note
cases:
  - name: said
    history: [{role: user, content: no}]
    args: {text: no}
    expect: {fields: {text: {value: "no", source: Conversation}}}
`
)

// verify runs the command in a folder that holds the files, with noteConfig if they have no config.
func verify(t *testing.T, files map[string]string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	t.Chdir(t.TempDir())
	files = maps.Clone(files)
	files["docket.yaml"] = cmp.Or(files["docket.yaml"], noteConfig)
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out, errOut strings.Builder
	status = cli.Run(t.Context(), append([]string{"verify"}, args...), nil, &out, &errOut)
	return status, out.String(), errOut.String()
}

func TestVerifyExitsAndReports(t *testing.T) {
	type files = map[string]string
	edited := func(old, replacement string) files {
		return files{"fixtures/note.yaml": strings.Replace(noteCases, old, replacement, 1)}
	}
	const passed = "passed (tools: 1, cases: 1)\n"
	for name, c := range map[string]struct {
		files  files
		args   string
		status int
		want   string
	}{
		"clean":             {edited("", ""), "", 0, passed},
		"saved on Windows":  {files{"fixtures/a/NOTE.YML": "\uFEFF" + strings.ReplaceAll(noteCases, "\n", "\r\n"), "fixtures/._a.yml": "\x00"}, "", 0, passed},
		"beside the config": {files{"note.yml": noteCases}, "--fixtures .", 0, passed},
		"JSON lists":        {edited("", ""), "--format json", 0, `{"passed":true,"missingFixtures":[],"fixtureFailures":[],"substanceFailures":[]}`},
		"no fixture":        {files{"fixtures/README": ""}, "", 1, "missing fixture: note: the tool has no fixture\n"},
		"no cases":          {files{"fixtures/note.yaml": "tool: note"}, "", 1, "the fixture has no cases"},
		"wrong source": {edited("Conversation", "Inferred"), "", 1,
			`fixture failure: fixtures/note.yaml:3: note, case "said", field "text": the source is Conversation, expected Inferred`},
		"expected null": {edited(`"no"`, "null"), "--format json", 1,
			`[{"tool":"note","file":"fixtures/note.yaml","line":3,"case":"said","field":"text","reason":"the value is \"no\", expected null"}]`},
		"number for text":     {edited("text: no", "text: 1.10"), "", 1, `/text must be a string`},
		"ambiguous number":    {edited("text: no", "text: 007"), "", 2, "fixtures/note.yaml:5: 007 can be read in more than one way"},
		"unknown key":         {edited("expect", "expected"), "", 2, `fixtures/note.yaml:6: unknown key "expected"`},
		"unknown role":        {edited("user", "human"), "", 2, `fixtures/note.yaml:4: unknown role "human"`},
		"unknown source":      {edited("Conversation", "Said"), "", 2, `fixtures/note.yaml:6: unknown source "Said"`},
		"unknown requirement": {edited("{fields", "{requirement: Auto, fields"), "", 2, `fixtures/note.yaml:6: unknown requirement "Auto"`},
		"bad evidence":        {edited("args: {text: no}", "evidence: {text: {sorce: x}}"), "", 2, `fixtures/note.yaml:5: evidence: unknown key "sorce"`},
		"empty file":          {files{"fixtures/note.yaml": ""}, "", 2, "fixtures/note.yaml:1: the file is empty"},
		"no folder":           {files{}, "", 2, "fixtures"},
		"bad config":          {files{"docket.yaml": noteConfig + "ttl: soon"}, "", 2, "docket.yaml:2: ttl must be a duration"},
		"bad format":          {files{}, "--format xml", 2, `"xml" for "--format" flag: it must be one of text, json, junit`},
	} {
		t.Run(name, func(t *testing.T) {
			status, stdout, stderr := verify(t, c.files, strings.Fields(c.args)...)
			if status != c.status || !strings.Contains(stdout+stderr, c.want) {
				t.Errorf("got status %d and\n%s%s\nwant status %d and\n%s", status, stdout, stderr, c.status, c.want)
			}
		})
	}
}

func TestVerifyKeepsAFixturesTextAsText(t *testing.T) {
	files := map[string]string{
		"fixtures/note.yaml":  noteCases + `  - {name: "]]></a>&\e[2J\n", expect: {fields: {text: {value: "\u202E", source: Inferred}}}}`,
		"fixtures/other.yaml": `{tool: "\e[2J\npassed", cases: [{name: never run}]}`,
	}
	if _, text, _ := verify(t, files); strings.ContainsAny(text, "\x1b\u202E") || strings.Count(text, "\n") != 3 {
		t.Errorf("want three lines with nothing hidden, got %q", text)
	}
	if _, text, _ := verify(t, files, "--format", "json"); strings.ContainsAny(text, "\x1b\u202E") || !strings.Contains(text, `\u202e`) {
		t.Errorf("want JSON with nothing hidden, got %q", text)
	}

	status, text, _ := verify(t, files, "--format", "junit")
	var report struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(text), &report); err != nil || status != 1 || report.Tests != 3 || report.Failures != 2 || len(report.Cases) != 3 {
		t.Fatalf("got status %d, error %v and\n%s", status, err, text)
	}
	if said, odd := report.Cases[0], report.Cases[1]; said.Failure != "" ||
		odd.Name != "]]></a>&<U+001B>[2J<U+000A>" || strings.Count(odd.Failure, "fixture failure") != 2 {
		t.Errorf("got\n%s", text)
	}
}
