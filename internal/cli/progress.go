package cli

import (
	"fmt"
	"io"

	"github.com/employee/employee/internal/base/console"
)

// progressReader shows how much has been read. Its Reader may be swapped for the next file's.
type progressReader struct {
	io.Reader
	doing string
	// size is 0 if it is not known.
	read, size int64
	progress   *console.Progress
}

func (p *progressReader) Read(buffer []byte) (int, error) {
	n, err := p.Reader.Read(buffer)
	p.read += int64(n)
	if p.size == 0 {
		p.progress.Show(fmt.Sprintf("%s: %d MB", p.doing, p.read/1e6))
	} else {
		p.progress.Show(fmt.Sprintf("%s: %d%%", p.doing, min(100, 100*p.read/p.size)))
	}
	return n, err
}
