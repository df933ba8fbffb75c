// Package bench holds the benchmarks behind docs/performance.md. `make bench` runs them.
package bench
