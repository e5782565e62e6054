// Command employee enforces an employee.md contract and reports on it.
package main

import (
	"os"
	_ "time/tzdata" // For enforcement.timezone on a machine that has no zone files.

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/cli"
)

func main() {
	heap.Tune()
	os.Exit(cli.Main(os.Args[1:], console.Standard()))
}
