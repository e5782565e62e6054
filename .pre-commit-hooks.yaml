- id: employee-lint
  name: employee-lint
  description: Validate employee.md contracts.
  entry: employee-lint
  language: golang
  files: '(^|[/.])employee\.md$'
  # One process sees all the files, so that it can find a shared agent_id.
  require_serial: true
- id: employee-docs
  name: employee docs
  description: Regenerate the prompts in Markdown pages.
  entry: employee docs --allow-empty
  args: [.]
  language: golang
  # A page goes stale when its contract changes, whatever that is named.
  always_run: true
  pass_filenames: false
