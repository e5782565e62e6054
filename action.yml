name: employee-lint
description: Validate employee.md contracts and annotate the pull request.
inputs:
  paths:
    description: Files or directories to lint, one a line.
    default: .
  strict:
    description: Fail on warnings too (true or false).
    default: "false"
  sarif-file:
    description: Also write a SARIF report to this file.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Lint contracts
      shell: bash
      # Inputs go through the environment, where they cannot become script.
      env:
        ACTION_PATH: ${{ github.action_path }}
        LINT_PATHS: ${{ inputs.paths }}
        LINT_STRICT: ${{ inputs.strict }}
        LINT_SARIF: ${{ inputs.sarif-file }}
      run: |
        lint="$RUNNER_TEMP/employee-lint$(go env GOEXE)"
        # The action may be checked out inside the repository. There it is no part of
        # a Go workspace, and its examples are not the repository's contracts.
        GOWORK=off go -C "$ACTION_PATH" build -o "$lint" ./cmd/employee-lint
        args=("--strict=$LINT_STRICT" "--exclude=$ACTION_PATH" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<<"$LINT_PATHS"
        if [ -n "$LINT_SARIF" ]; then
          # The verdict is that of the run below.
          "$lint" --format sarif "${args[@]}" >"$LINT_SARIF" || [ -s "$LINT_SARIF" ]
        fi
        "$lint" --format github "${args[@]}"
