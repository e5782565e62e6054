// Command employee-lint validates employee.md contracts.
package main

import (
	"os"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/base/heap"
	"github.com/employee/employee/internal/lint"
)

func main() {
	heap.Bound()
	os.Exit(lint.Main(os.Args[1:], console.Standard()))
}
