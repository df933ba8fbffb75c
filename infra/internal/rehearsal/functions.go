package rehearsal

import (
	"archive/zip"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

type function struct {
	name       string
	statements []statement
	used       sync.Map // of rights
	logPath    string

	// mu also keeps invocations apart, since two at once crash the emulator.
	mu      sync.Mutex
	cmd     *exec.Cmd
	address string
}

var executeAPI = regexp.MustCompile(`^https://(\w+)\.execute-api\.` + region + `\.invalid`)

func (r *Rig) loadFunctions(emulator, logs string) {
	layers := maps.Collect(each[struct{ Content s3Object }](r, "Lambda::LayerVersion"))
	for name, properties := range each[struct {
		Role        string
		Timeout     int
		Code        s3Object
		Layers      []string
		Environment struct{ Variables map[string]string }
	}](r, "Lambda::Function") {
		cmd := &exec.Cmd{Path: emulator, Dir: r.unzip(properties.Code), Env: []string{
			"AWS_ENDPOINT_URL=" + r.awsURL, "AWS_REGION=" + region, "AWS_EC2_METADATA_DISABLED=true",
			"AWS_ACCESS_KEY_ID=" + name, "AWS_SECRET_ACCESS_KEY=rehearsal",
			"AWS_LAMBDA_FUNCTION_NAME=" + name, fmt.Sprint("AWS_LAMBDA_FUNCTION_TIMEOUT=", properties.Timeout),
		}}
		for key, value := range properties.Environment.Variables {
			value = executeAPI.ReplaceAllString(value, r.socketURL+"/$1")
			for _, layer := range properties.Layers {
				if inLayer, ok := strings.CutPrefix(value, "/opt/"); ok {
					value = filepath.Join(r.unzip(layers[layer].Content), inLayer)
				}
			}
			cmd.Env = append(cmd.Env, key+"="+value)
		}
		r.functions[name] = &function{name: name, statements: r.statementsOf(properties.Role), cmd: cmd, logPath: filepath.Join(logs, name)}
	}
}

// Logs returns what the functions have written.
func (r *Rig) Logs() string {
	var all []byte
	for _, fn := range r.functions {
		logged, _ := os.ReadFile(fn.logPath) // absent if it never ran
		all = append(all, logged...)
	}
	return string(all)
}

// An s3Object is one of the package's zips.
type s3Object struct{ S3Key string }

// unzip returns a folder beside the zip, which the package's later rehearsals use again.
func (r *Rig) unzip(zipped s3Object) string {
	path := filepath.Join(r.opts.Package, zipped.S3Key)
	dir := strings.TrimSuffix(path, ".zip")
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	archive, err := zip.OpenReader(path)
	if err == nil {
		defer archive.Close()
		err = os.CopyFS(dir, archive)
	}
	if err != nil {
		r.t.Fatalf("unzipping %s: %v", path, err)
	}
	return dir
}
