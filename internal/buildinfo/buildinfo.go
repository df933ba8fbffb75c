// Package buildinfo says which Docket this is.
package buildinfo

import "runtime/debug"

// Module is Docket's module path.
const Module = "github.com/docket/docket"

// Version returns the module's version, whether it is the program or a dependency of it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == Module && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
