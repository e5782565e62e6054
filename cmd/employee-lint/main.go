// Command employee-lint validates employee.md contracts.
package main

import (
	"os"
	_ "time/tzdata" // For enforcement.timezone on a machine that has no zone files.

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/lint/command"
)

func main() {
	heap.Tune()
	os.Exit(command.Main(os.Args[1:], console.Standard()))
}
