package program

import (
	"cmp"
	"path"
	"strings"

	"github.com/employee/employee/internal/call/unknown"
)

// copyOfOperands reads the operands of cp and its like: sources, and then a target unless an option names it.
func copyOfOperands(c *Invocation) Copy {
	operands := c.OperandValues()
	if c.Has("--target-directory") {
		return Copy{Sources: operands, Target: c.Value("--target-directory"), Place: Inside}
	}
	if len(operands) < 2 {
		// A lone operand may be a glob or a variable that holds the target too. For ln it is a link made here.
		return Copy{Sources: operands, Target: ".", Place: Inside}
	}
	last := len(operands) - 1
	copied := Copy{Sources: operands[:last], Target: operands[last]}
	switch {
	case c.Has("--no-target-directory"):
		copied.Place = Onto
	case last > 1:
		copied.Place = Inside
	}
	return copied
}

func addFileCopy(c *Invocation, copied Copy) {
	if len(copied.Sources) == 0 {
		return
	}
	c.Copies = append(c.Copies, copied)
	if c.Has("--suffix") && copied.Place != Inside {
		c.imply(Write, copied.Target+c.Value("--suffix"))
	}
}

func refineCp(c *Invocation) {
	if c.Has("--archive") {
		c.addOption("--recursive")
	}
	copied := copyOfOperands(c)
	copied.Link = c.Has("--link", "--symbolic-link")
	if !c.Has("--parents") {
		addFileCopy(c, copied)
		return
	}
	for _, source := range copied.Sources {
		addFileCopy(c, Copy{Sources: []string{source}, Target: pathBelow(copied.Target, source), Place: Onto, Link: copied.Link})
	}
}

func refineMv(c *Invocation) {
	moved := copyOfOperands(c)
	moved.Move = true
	addFileCopy(c, moved)
}

func refineLn(c *Invocation) {
	linked := copyOfOperands(c)
	linked.Link = true
	addFileCopy(c, linked)
}

func refineInstall(c *Invocation) {
	if c.Has("--directory") {
		c.recast(Name, Touch)
		return
	}
	addFileCopy(c, copyOfOperands(c))
}

// refineModeChange adds the files below a directory, and those that setfacl restores from a list.
func refineModeChange(c *Invocation) {
	if c.Is("chmod") && len(c.Operands) > 0 && len(c.Operands[0].Value) == len("0777") {
		c.Operands[0].Value = strings.TrimPrefix(c.Operands[0].Value, "0")
	}
	if c.Has("--restore") {
		c.imply(Touch, unknown.Mark)
	}
	if !c.Has("--recursive") {
		return
	}
	for _, operand := range c.Operands {
		if operand.Role == Touch {
			c.imply(Touch, pathBelow(operand.Value, unknown.Mark))
		}
	}
}

func refineChattr(c *Invocation) {
	for i, operand := range c.Operands {
		if strings.HasPrefix(operand.Value, "+") || strings.HasPrefix(operand.Value, "=") {
			c.Operands[i].Role = Plain
		}
	}
	refineModeChange(c)
}

func refineDd(c *Invocation) {
	for _, operand := range c.Operands {
		key, file, _ := strings.Cut(operand.Value, "=")
		switch key {
		case "if":
			c.imply(Read, file)
		case "of":
			c.imply(Write, file)
		}
	}
}

func refineTee(c *Invocation) {
	if c.Has("--append") {
		c.recast(Save, Append)
	}
}

func refineMktemp(c *Invocation) {
	template := cmp.Or(firstOperandValue(c), "tmp.XXX")
	dir := c.Value("-p", "--tmpdir")
	if dir == "" && (len(c.Operands) == 0 || c.Has("-t", "-p", "--tmpdir")) {
		dir = "/tmp"
	}
	made := pathBelow(dir, template)
	// A deeper directory, even below /tmp, may be the project.
	if path.Dir(made) == "/tmp" && !unknown.In(made) {
		c.Output = TempPath
		return
	}
	if at := strings.LastIndex(made, "XXX"); at >= 0 {
		made = strings.TrimRight(made[:at], "X") + unknown.Mark + made[at+len("XXX"):]
	}
	made += c.Value("--suffix")
	c.imply(Touch, made)
	c.Output, c.Content = Text, new(made+"\n")
}

func listsHereByDefault(c *Invocation) {
	if len(c.Operands) == 0 {
		c.imply(List, ".")
	}
}

func refineLs(c *Invocation) {
	listsHereByDefault(c)
	c.Filter.Shallow = !c.Has("--recursive")
	c.Filter.SkipsHidden = !c.Has("--all", "--almost-all", "-f")
}

func refineTree(c *Invocation) {
	listsHereByDefault(c)
	if c.Has("--fromfile", "--fromtabfile") {
		c.recast(List, Read)
	}
	c.Filter.Shallow = c.Value("-L") == "1"
	c.Filter.SkipsHidden = !c.Has("--all")
	c.Filter.SkipsIgnored = c.Has("--gitignore")
}

func refinePatch(c *Invocation) {
	source := c.Value("--input")
	if len(c.Operands) > 1 {
		source = c.Operands[1].Value
	}
	if source == "" || source == "-" || source == "/dev/stdin" {
		c.Stdin = Patch
	}
	if c.Has("--output") {
		c.recast(Write, Read)
	}
}

func refineApplyPatch(c *Invocation) {
	if len(c.Operands) == 0 {
		c.Stdin = Patch
	}
}

func refineSplit(c *Invocation) {
	prefix := "x"
	if len(c.Operands) > 1 {
		prefix = c.Operands[1].Value
	}
	if !c.Has("--filter") {
		c.imply(Write, prefix+unknown.Mark+c.Value("--additional-suffix"))
	}
}

func refineCsplit(c *Invocation) {
	c.imply(Write, cmp.Or(c.Value("--prefix"), "xx")+unknown.Mark)
}

// refineEditor tells commands such as +wq from files, which an editor shows as well as changes.
func refineEditor(c *Invocation) {
	for i, operand := range c.Operands {
		if strings.HasPrefix(operand.Value, "+") || strings.HasPrefix(operand.Value, "!") {
			c.Operands[i].Role = Code
		} else {
			c.imply(Read, operand.Value)
		}
	}
}

func firstOperandValue(c *Invocation) string {
	if len(c.Operands) == 0 {
		return ""
	}
	return c.Operands[0].Value
}

// pathBelow joins a name to a directory, if one is given. It does not clean the
// result, as what ".." means depends on the links before it.
func pathBelow(dir, name string) string {
	if dir == "" {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

// pathFrom is the path that a program means after it has moved to a directory.
func pathFrom(dir, name string) string {
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, unknown.Mark) {
		return name
	}
	return pathBelow(dir, name)
}
