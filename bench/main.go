// Command bench measures employee and its peers in one run, and prints ratios
// as Markdown. From the repository's root: go run -C bench .
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/employee/employee/internal/state"
)

func main() {
	only := flag.String("only", "", "measure only the rows whose name has this `TEXT`")
	seed := flag.Uint64("seed", uint64(time.Now().Unix()), "make the inputs from this `NUMBER`")
	keep := flag.String("keep", "", "work in `DIR` and keep it, to profile on the same inputs")
	profile := flag.String("cpuprofile", "", "write a profile of this process, which runs the Go calls, to `FILE`")
	commands := flag.String("commands", "", "check the shell commands in this JSON `FILE`, and not made-up ones")
	flag.Parse()
	testing.Init()
	check(flag.Set("test.benchtime", "100ms"))

	b := &bench{only: *only, dir: *keep, generator: generator{rand.New(rand.NewPCG(*seed, 0))}}
	if b.dir == "" {
		b.dir = must(os.MkdirTemp("", "employee-bench"))
		defer func() { check(os.RemoveAll(b.dir)) }()
	}
	b.build()
	if *profile != "" {
		check(pprof.StartCPUProfile(must(os.Create(*profile))))
		defer pprof.StopCPUProfile()
	}
	fmt.Printf("%s, %s/%s, %d cores, seed %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *seed)
	b.table("Work", "Ours", "Beside", "Ratio", "Target")
	b.lintPeers()
	b.sharedBase()
	b.libraryPeers()
	b.checkCommands(*commands)
	b.hook()
	b.hookWithTokens()
	b.proxy()
	b.replay()
	b.table("Work", "Usual", "Ten times", "Time grows", "Memory grows")
	b.growth()
	b.table("Past a limit", "Refused in", "Memory")
	b.limits()
	b.table("Costly input", "Answered in", "Memory")
	b.costly()
}

// bench is a scratch folder with the programs in it.
type bench struct {
	generator
	only, dir string
}

func (b *bench) build() {
	for dir, packages := range map[string][]string{"..": {"./cmd/..."}, ".": {"./empty", "./peak", "github.com/santhosh-tekuri/jsonschema/cmd/jv"}} {
		cmd := exec.Command("go", append([]string{"build", "-o", b.path("bin") + "/"}, packages...)...)
		cmd.Dir, cmd.Env, cmd.Stderr = dir, append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		check(cmd.Run())
	}
	if _, err := os.Stat("node_modules/cc-safety-net"); err != nil {
		must(exec.Command("npm", "ci").Output())
	}
	check(os.Setenv("PATH", b.path("bin")+string(os.PathListSeparator)+os.Getenv("PATH")))
	check(os.Setenv("EMPLOYEE_STATE", b.path("state")))
	check(os.Unsetenv("EMPLOYEE_STORE"))
	check(os.Setenv("EMPLOYEE_CACHE", must(state.CacheDir())))
	check(os.Setenv("HOME", filepath.Dir(b.write("home/.keep", "")))) // A peer keeps a log there.
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) write(name, content string) string {
	check(os.MkdirAll(filepath.Dir(b.path(name)), 0o700))
	check(os.WriteFile(b.path(name), []byte(content), 0o600))
	return b.path(name)
}

// own writes a file in a folder of its own.
func (b *bench) own(name, content string) string {
	return b.write(b.coined()+b.coined()+"/"+name, content)
}

func (b *bench) wants(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(b.only))
}

func (b *bench) table(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
