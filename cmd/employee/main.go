// Command employee enforces an employee.md contract and reports on it.
package main

import (
	"os"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/cli"
)

func main() {
	heap.Bound()
	os.Exit(cli.Main(os.Args[1:], console.Standard()))
}
