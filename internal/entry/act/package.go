package act

import (
	"slices"
	"strings"

	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call/program"
)

// Package is installing one package, with any package manager.
type Package struct {
	// Name is in lower case.
	Name string
}

func (p *Package) String() string { return "install " + quote(p.Name) }

func (p *Package) each(c *Call, yield func(Hit) bool) bool {
	for _, cmd := range c.facts.Commands {
		if !cmd.Network || cmd.ChangesNothing() {
			continue
		}
		for _, operand := range cmd.Operands {
			// Docker is also "docker.io" and "docker-ce".
			rest, found := strings.CutPrefix(strings.ToLower(operand.Value), p.Name)
			isOne := found && (rest == "" || strings.ContainsAny(rest[:1], "@=<>~[:./-"))
			if operand.Role == program.Package && isOne && !yield(commandHit(cmd, yes, p.String())) {
				return false
			}
		}
	}
	return true
}

// eachPinnedInstall yields the installs of a JavaScript package at some version. The @ that
// starts a name is that of its scope.
func eachPinnedInstall(c *Call, yield func(Hit) bool) bool {
	hasVersion := func(operand program.Argument) bool {
		return operand.Role == program.Package && strings.LastIndexByte(operand.Value, '@') > 0
	}
	for _, cmd := range c.eachCommand {
		isManager := slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, cmd.Program())
		installs := isManager && textsearch.HasAny(cmd.Path, "install", "add") && !cmd.ChangesNothing()
		if installs && slices.ContainsFunc(cmd.Operands, hasVersion) && !yield(commandHit(cmd, yes, "")) {
			return false
		}
	}
	return true
}
