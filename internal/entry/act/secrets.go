package act

import (
	"slices"
	"strings"
	"sync"

	"github.com/employee/employee/internal/base/secret"
	"github.com/employee/employee/internal/base/textsearch"
	"github.com/employee/employee/internal/call"
	"github.com/employee/employee/internal/call/program"
	"github.com/employee/employee/internal/call/unknown"
)

// secretPrinters are the commands that are there to print a secret.
var secretPrinters = sync.OnceValue(func() []*line {
	return linesOf([]string{
		"gh auth token", "gh auth status --show-token", "gcloud auth * print-{access,identity}-token", "gcloud secrets versions access",
		"aws secretsmanager get-secret-value", "aws ecr get-login-password", "aws configure export-credentials", "az account get-access-token",
		"az keyvault secret show", "kubectl get {secret,secrets,secret/*} --output {yaml,json,jsonpath*}", "heroku auth:token", "vault kv get",
		"op read", "security find-{generic,internet}-password -w",
	})
})

// eachPrintedSecret yields the commands that show a secret which is in no file. One that
// is only handed to another program, or tested, is not shown.
func eachPrintedSecret(c *Call, yield func(Hit) bool) bool {
	facts := c.facts
	getsEnvironment := facts.FedBy(printsEnvironment)
	parents := map[*call.Command]string{}
	for _, cmd := range facts.Shown(relaysItsInput) {
		hit := Hit{Command: cmd, Unsure: cmd.Unsure, Advice: `Pass it to the program that needs it, or test it with [ -n "$NAME" ].`}
		switch name := printedSecret(cmd, parents); {
		case name != "":
			hit.What = "print $" + name
		case printsEnvironment(cmd):
			hit.What, hit.Unsure = "print a secret, among all the environment", true
		case searchesForSecret(cmd) && getsEnvironment(cmd):
			hit.What = "print the secrets of the environment"
		case matchLines(secretPrinters(), facts, cmd) == yes:
			hit.What = "print a secret, by " + quote(strings.Join(cmd.Path, " "))
		default:
			continue
		}
		if !yield(hit) {
			return false
		}
	}
	return true
}

// relaysItsInput leaves out sed, cut and awk, which are how people mask a value.
func relaysItsInput(cmd *call.Command) bool {
	switch cmd.Program() {
	case "echo", "printf", "cat", "head", "tail", "tee", "sort", "uniq", "tr", "base64", "xxd", "od", "rev", "fold", "jq":
		return true
	}
	return false
}

// printedSecret returns the name of a secret variable that a command prints, or "".
// Parents has the answers for those that start many commands.
func printedSecret(cmd *call.Command, parents map[*call.Command]string) string {
	switch {
	case cmd.Program() == "printenv":
		return firstSecretName(cmd.OperandValues())
	case cmd.Program() != "echo" && cmd.Program() != "printf":
		return ""
	case len(cmd.Variables) > 0 || cmd.Parent == nil || !slices.ContainsFunc(cmd.Words, unknown.In):
		return firstSecretName(cmd.Variables)
	}
	// The value was put in before a wrapper or another shell started the command.
	name, known := parents[cmd.Parent]
	if !known {
		name = firstSecretName(cmd.Parent.Variables)
		parents[cmd.Parent] = name
	}
	return name
}

func firstSecretName(names []string) string {
	if at := slices.IndexFunc(names, secret.IsName); at >= 0 {
		return names[at]
	}
	return ""
}

func printsEnvironment(cmd *call.Command) bool {
	isLister := cmd.Program() == "env" || cmd.Program() == "printenv"
	return isLister && len(cmd.Operands)+len(cmd.Runs) == 0 && !cmd.ChangesNothing()
}

func searchesForSecret(cmd *call.Command) bool {
	isSearch := cmd.Program() == "grep" || cmd.Program() == "rg"
	if !isSearch || cmd.Has("--count", "--quiet", "--invert-match", "--only-matching") {
		return false
	}
	for arg := range cmd.Arguments {
		if arg.Role == program.Pattern && textsearch.ContainsAny(strings.ToLower(arg.Value), "token", "secret", "passw", "key", "credential") {
			return true
		}
	}
	return false
}
