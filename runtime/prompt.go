package runtime

// faultNotice ends the prompt of the last valid contract while there is no newer one to give.
const faultNotice = "\nYour contract cannot be used at present. Refuse all task requests until a person has mended it.\n"

// PromptOptions fit a prompt to its use.
type PromptOptions struct {
	// Task brings in the gates whose mentions it says.
	Task string
	// MaxSize, in bytes, leaves out prose until the prompt fits. What code
	// enforces is never cut, so a prompt may still be larger.
	MaxSize int
}

// SystemPrompt returns the contract as instructions for a model. A prompt is
// not enforcement: [Employee.Check] is.
func (e *Employee) SystemPrompt() string { return e.Snapshot().prompt() }

// Prompt is [Employee.SystemPrompt] with options.
func (e *Employee) Prompt(options PromptOptions) string {
	p := e.current()
	text := p.Prompt(options.Task).Text(p.HideSecrets, options.MaxSize)
	if p.Fault() != nil {
		text += faultNotice
	}
	return text
}

// HideSecrets returns text without tokens, keys and passwords, and without the
// contract's wallets and connection strings. Prompts and reasons have been through it.
func (e *Employee) HideSecrets(text string) string { return e.current().HideSecrets(text) }
