package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"runtime/pprof"

	"github.com/employee/employee/internal/base/console"
	"github.com/employee/employee/internal/lint/command"
)

// guideLinter writes the profile by which Go's compiler optimises employee-lint.
func (b *bench) guideLinter() {
	for i := range 10_000 {
		b.write(fmt.Sprintf("guide/%d.yaml", i), b.contract(2000+b.IntN(6000)))
	}
	file := must(os.Create("../cmd/employee-lint/default.pgo"))
	check(pprof.StartCPUProfile(file))
	for range 5 {
		if command.Main([]string{b.path("guide"), "../examples"}, console.Streams{Out: io.Discard, Err: os.Stderr}) != 0 {
			log.Panic("a contract is not valid")
		}
	}
	pprof.StopCPUProfile()
	check(file.Close())
}
