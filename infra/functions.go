package infra

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awslambda"
	"github.com/aws/jsii-runtime-go"

	"github.com/docket/docket/infra/internal/gobuild"
	host "github.com/docket/docket/internal/host/lambdahost"
	"github.com/docket/docket/internal/host/pack"
)

const (
	// functionSeconds is within API Gateway's limit, and between two sweeps.
	functionSeconds = 29
	functionMiB     = 512
)

func (b *builder) addFunctions(bundles string) {
	values := map[string]*string{
		host.EnvConfig:         new("/opt/" + pack.ConfigFile),
		host.EnvAuth:           b.poolIssuer,
		host.EnvPublicURL:      b.URL,
		host.EnvSocketURL:      new(*b.socketAPI.ApiEndpoint() + "/" + socketStage),
		host.EnvConnectionsURL: new(b.connectionsURL()),
	}
	config := awslambda.NewLayerVersion(b.Construct, new("Config"), &awslambda.LayerVersionProps{
		Description: new("Docket's config and its schema files"),
		Code:        awslambda.Code_FromAsset(new(filepath.Join(bundles, layerBundle)), nil),
	})
	b.Functions = map[string]awslambda.Function{}
	for _, fn := range b.functions() {
		env := map[string]*string{host.EnvTable: b.Table.TableName()}
		for _, name := range fn.env {
			if values[name] != nil {
				env[name] = values[name]
			}
		}
		scope := b.newScope(fn.name)
		logs := b.newLogGroup(scope, nil)
		props := &awslambda.FunctionProps{
			Description:  new("Docket " + fn.name),
			Code:         awslambda.Code_FromAsset(new(filepath.Join(bundles, fn.name)), nil),
			Runtime:      awslambda.Runtime_PROVIDED_AL2023(),
			Architecture: awslambda.Architecture_ARM_64(),
			Handler:      new(pack.Program),
			MemorySize:   jsii.Number(functionMiB),
			Timeout:      awscdk.Duration_Seconds(jsii.Number(functionSeconds)),
			Environment:  &env,
			LogGroup:     logs,
			Role:         b.newRole(scope, fn, logs),
		}
		if slices.Contains(fn.env, host.EnvConfig) {
			props.Layers = &[]awslambda.ILayerVersion{config}
		}
		if fn.name == "read" && b.props.ReadConcurrency != Uncapped {
			props.ReservedConcurrentExecutions = jsii.Number(b.props.ReadConcurrency)
		}
		b.Functions[fn.name] = awslambda.NewFunction(scope, new("Function"), props)
	}
}

const layerBundle = "config"

// bundle makes a folder in dir for each function, and one for the config's layer.
func bundle(dir string, functions []function, binaries string, layer *pack.Layer) error {
	if binaries == "" {
		binaries = filepath.Join(dir, "bin")
		if err := gobuild.Functions(binaries, gobuild.Lambda); err != nil {
			return err
		}
	}
	for _, fn := range functions {
		binary, err := os.ReadFile(filepath.Join(binaries, fn.name))
		if err != nil {
			return fmt.Errorf("reading the binary of the %s function: %w", fn.name, err)
		}
		if _, err := pack.Save(filepath.Join(dir, fn.name), pack.Program, binary); err != nil {
			return err
		}
	}
	for name, data := range layer.Files {
		if _, err := pack.Save(filepath.Join(dir, layerBundle), name, data); err != nil {
			return err
		}
	}
	return nil
}
