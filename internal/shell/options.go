package shell

import (
	"slices"
	"strings"
)

// Options lists the flags of a program that take a value: the letters of the
// short ones, and the names of the long ones between spaces.
type Options struct{ Short, Long string }

// Argument is a flag, with its value if it has one, or else an operand.
type Argument struct {
	// Flag is "-x" or "--name", or "" for an operand.
	Flag, Value string
	Index       int
}

// Scan reads arguments as getopt does.
func Scan(args []string, options Options) []Argument {
	var out []Argument
	for i, flags := 0, true; i < len(args); i++ {
		arg := args[i]
		next := func() string {
			if i++; i < len(args) {
				return args[i]
			}
			return ""
		}
		switch {
		case !flags || len(arg) < 2 || arg[0] != '-':
			out = append(out, Argument{"", arg, i})
		case arg == "--":
			flags = false
		case arg[1] == '-':
			name, value, valued := strings.Cut(arg, "=")
			if !valued && strings.Contains(" "+options.Long+" ", " "+name[2:]+" ") {
				value = next()
			}
			out = append(out, Argument{name, value, i})
		default:
			for j := 1; j < min(len(arg), 64); j++ {
				flag := Argument{Flag: "-" + arg[j:j+1], Index: i}
				if strings.Contains(options.Short, flag.Flag[1:]) {
					if flag.Value = arg[j+1:]; flag.Value == "" {
						flag.Value = next()
					}
					j = len(arg)
				}
				out = append(out, flag)
			}
		}
	}
	return out
}

// Operands returns the arguments that are neither flags nor their values.
func Operands(args []string, options Options) []string { return Values(Scan(args, options), "") }

// Values returns the values of the given flags, or with "" the operands.
func Values(args []Argument, flags ...string) (values []string) {
	for _, arg := range args {
		if slices.Contains(flags, arg.Flag) {
			values = append(values, arg.Value)
		}
	}
	return values
}
