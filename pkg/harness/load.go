package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docket/docket/internal/text/wire"
	"github.com/docket/docket/internal/value/yamlfile"
	"github.com/docket/docket/pkg/affidavit"
	"github.com/docket/docket/pkg/docket"
	"github.com/docket/docket/pkg/evidence"
	"github.com/docket/docket/pkg/tool"
	"github.com/docket/docket/pkg/trace"
)

// LoadFixtures reads each .yaml and .yml file under dir, in the order of their
// names, except hidden ones and docket.yaml. Its error has a line for each
// mistake, as "file:line: cause".
func LoadFixtures(dir string) (fixtures []Fixture, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var errs []error
	for _, entry := range entries {
		found, err := loadEntry(filepath.Join(dir, entry.Name()), entry)
		fixtures, errs = append(fixtures, found...), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return fixtures, nil
}

func loadEntry(path string, entry fs.DirEntry) ([]Fixture, error) {
	name := strings.ToLower(entry.Name())
	switch extension := filepath.Ext(name); {
	case strings.HasPrefix(name, "."):
		return nil, nil
	case entry.IsDir():
		return LoadFixtures(path)
	case extension != ".yaml" && extension != ".yml", name == "docket"+extension:
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	fixture := Fixture{File: path}
	err = yamlfile.Read(path, data, func(root *yamlfile.Node) {
		root.Keys("tool", "cases")
		fixture.Tool = root.Need("tool").Text()
		fixture.Cases = yamlfile.Each(root.Get("cases"), readCase)
	})
	return []Fixture{fixture}, err
}

func readCase(n *yamlfile.Node) Case {
	n.Keys("name", "history", "args", "entityId", "previous", "confidence", "evidence", "userId", "filedBy", "tenant", "channel",
		"schema", "rationale", "concerns", "expect")
	return Case{
		Name:    n.Need("name").Text(),
		History: yamlfile.Each(n.Get("history"), readMessage),
		Call: tool.Call{
			Args:       byField(n.Get("args"), (*yamlfile.Node).Value),
			EntityID:   n.Get("entityId").Text(),
			Previous:   byField(n.Get("previous"), (*yamlfile.Node).Value),
			Confidence: byField(n.Get("confidence"), (*yamlfile.Node).Float),
			Evidence:   byField(n.Get("evidence"), readEvidence),
			Concerns:   yamlfile.Each(n.Get("concerns"), readConcern),
			Rationale:  n.Get("rationale").Text(),
			Schema:     n.Get("schema").Value(),
		},
		UserID:   n.Get("userId").Text(),
		FiledBy:  n.Get("filedBy").Text(),
		TenantID: n.Get("tenant").Text(),
		Channel:  n.Get("channel").Text(),
		Expect:   readExpectation(n.Get("expect")),
		Line:     n.Line(),
	}
}

func byField[T any](n *yamlfile.Node, read func(*yamlfile.Node) T) map[string]T {
	all := map[string]T{}
	for key, value := range n.Members() {
		all[key.Text()] = read(value)
	}
	return all
}

func readMessage(n *yamlfile.Node) Message {
	n.Keys("role", "content", "id", "userId", "at", "tool", "args")
	m := Message{
		Role: yamlfile.OneOf(n.Need("role"), "role", roles...), Tool: n.Get("tool").Text(),
		ID: n.Get("id").Text(), UserID: n.Get("userId").Text(), At: n.Get("at").Text(),
	}
	if content := n.Get("content"); m.Role == "tool" && (content.IsMapping() || content.IsList()) {
		m.Content = content.Value().String()
	} else {
		m.Content = content.Text()
	}
	if args := n.Get("args"); args.Given() {
		m.Args = args.Value().String()
	}
	if err := trace.Check([]trace.Message{m.traced()}); err != nil && slices.Contains(roles, m.Role) {
		n.Failf("%s", strings.Replace(err.Error(), "messages[0]", "the message", 1))
	}
	return m
}

func readConcern(n *yamlfile.Node) trace.Concern {
	n.Keys("pointer", "text", "by")
	return trace.Concern{Pointer: n.Get("pointer").Text(), Text: n.Need("text").Text(), By: n.Get("by").Text()}
}

// readEvidence reads it as the API does.
func readEvidence(n *yamlfile.Node) (evidence docket.Evidence) {
	if err := wire.UnmarshalClosed([]byte(n.Value().String()), &evidence); err != nil {
		n.Failf("evidence: %s", wire.Explain(err))
	}
	return evidence
}

func readExpectation(n *yamlfile.Node) Expectation {
	n.Keys("requirement", "policy", "fields", "trace")
	var traced map[string]ExpectedLeaf
	if leaves := n.Get("trace"); leaves.Given() {
		traced = byField(leaves, readExpectedLeaf)
	}
	return Expectation{
		Requirement: yamlfile.OneOf(n.Get("requirement"), "requirement",
			docket.StandingOrder, docket.ReviewerConfirmation, docket.ReferralRequired, docket.MultiParty, Deny),
		Policy: n.Get("policy").Filled().Text(),
		Trace:  traced,
		Fields: byField(n.Get("fields"), readExpectedField),
	}
}

func readExpectedField(n *yamlfile.Node) (field ExpectedField) {
	n.Keys("value", "source")
	if value := n.Get("value"); value.Written() {
		field.Value = new(value.Value())
	}
	source := n.Get("source").Filled()
	if field.Source = affidavit.Source(source.Text()); source.Given() && !field.Source.Valid() {
		source.Failf("unknown source %.60q; a source is spelt like Conversation or Inferred", field.Source)
	}
	return field
}

func readExpectedLeaf(n *yamlfile.Node) (leaf ExpectedLeaf) {
	n.Keys("origin", "doubts")
	leaf.Origin = yamlfile.OneOf(n.Get("origin").Filled(), "origin", trace.Person, trace.System, trace.Untrusted, trace.Model)
	if doubts := n.Get("doubts").Filled(); doubts.Given() {
		leaf.Doubts = append([]trace.DoubtKind{}, yamlfile.Each(doubts, func(kind *yamlfile.Node) trace.DoubtKind {
			return yamlfile.OneOf(kind, "doubt", evidence.DoubtKinds()...)
		})...)
	}
	return leaf
}
