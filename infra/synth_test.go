package infra_test

import (
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/jsii-runtime-go"
	"github.com/cdklabs/cdk-nag-go/cdknag/v2"

	"github.com/docket/docket/infra"
	"github.com/docket/docket/infra/internal/gobuild"
	"github.com/docket/docket/infra/internal/plain"
	"github.com/docket/docket/infra/internal/rehearsal"
	"github.com/docket/docket/internal/test/e2e"
	"github.com/docket/docket/internal/test/testenv"
)

// scratch outlives each test, because tests share what is slow to make.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "docket-infra-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	defer jsii.Close()
	m.Run()
}

func needNode(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		testenv.Skip(t, "the CDK needs Node.js")
	}
}

// hostBinaries are the real functions, built for this machine so that the rehearsal can run them.
var hostBinaries = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(scratch, "bin")
	return dir, gobuild.Functions(dir, gobuild.Target{})
})

// An assembly is the folder that a stack was synthesized into.
type assembly string

// shared returns a stack that is synthesized once, under cdk-nag.
func shared(name, yaml string, props func(awscdk.Stack) infra.Props) func(*testing.T) assembly {
	dir := ""
	return func(t *testing.T) assembly {
		t.Helper()
		needNode(t)
		if dir == "" {
			dir = synthesize(t, filepath.Join(scratch, name), yaml, props)
		}
		return assembly(dir)
	}
}

func synthesize(t *testing.T, dir, yaml string, props func(awscdk.Stack) infra.Props) string {
	t.Helper()
	app := awscdk.NewApp(&awscdk.AppProps{Outdir: &dir})
	awscdk.Aspects_Of(app).Add(cdknag.NewAwsSolutionsChecks(&cdknag.NagPackProps{ReportFormats: &[]cdknag.NagReportFormat{cdknag.NagReportFormat_JSON}}), nil)
	stack := awscdk.NewStack(app, new("Test"), nil)
	p := props(stack)
	p.Config = e2e.WriteConfig(t, yaml)
	var err error
	if p.Binaries, err = hostBinaries(); err == nil {
		_, err = infra.New(stack, "Docket", p)
	}
	if err != nil {
		t.Fatal(err)
	}
	app.Synth(nil)
	return dir
}

const webhooks = `
webhooks:
  - {urlEnv: HOOK_URL, secretEnv: HOOK_SECRET, events: [withdrawn]}
`

var defaultStack = shared("default", e2e.Config+webhooks, func(awscdk.Stack) infra.Props { return infra.Props{} })

// packaged is the default stack as `make package` writes it.
func packaged(t *testing.T) (dir string, template *rehearsal.Template) {
	t.Helper()
	return defaultStack(t).packaged(t)
}

func (a assembly) packaged(t *testing.T) (dir string, template *rehearsal.Template) {
	t.Helper()
	stack := string(a)
	dir = stack + "-package"
	if _, err := os.Stat(dir); err != nil {
		if err := plain.Package(filepath.Join(stack, "Test.template.json"), dir); err != nil {
			t.Fatal(err)
		}
	}
	assembly(dir).read(t, plain.TemplateFile, &template)
	return dir, template
}

func (a assembly) read(t *testing.T, file string, into any) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(string(a), file))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// template returns a copy that the test may change.
func (a assembly) template(t *testing.T) (template *rehearsal.Template) {
	t.Helper()
	a.read(t, "Test.template.json", &template)
	return template
}

func asJSON(v any) string {
	encoded, _ := json.Marshal(v)
	return string(encoded)
}
