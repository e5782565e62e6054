//go:build !unix

package ledger

import "os"

func lock(*os.File) (unlock func()) { return func() {} }

const plainOpen = 0
