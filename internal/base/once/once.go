// Package once makes it an error to give a command-line flag two values, where
// the last would win and the first be dropped without a word.
package once

import (
	"errors"

	"github.com/spf13/pflag"
)

// Flags guards each flag of a set that holds one value. The same value may be given again.
func Flags(flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		switch flag.Value.(type) {
		case pflag.SliceValue, *value:
		default:
			flag.Value = &value{Value: flag.Value}
		}
	})
}

type value struct {
	pflag.Value
	given *string
}

func (v *value) Set(text string) error {
	if v.given != nil && *v.given != text {
		return errors.New("it is given twice, and takes one value")
	}
	v.given = &text
	return v.Value.Set(text)
}
