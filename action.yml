name: calico-lsp
description: Checks Go API types, their markers and their registrations, and annotates the pull request.
inputs:
  base:
    description: Report only what is new since this git revision. If it is empty, all findings are reported.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || '' }}
  root:
    description: The directory to check.
    default: .
runs:
  using: composite
  steps:
    - name: Build calico-lsp
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        node server/build.js
    - name: Check
      shell: bash
      env:
        CHECK_BASE: ${{ inputs.base }}
        CHECK_ROOT: ${{ inputs.root }}
      run: node "$GITHUB_ACTION_PATH/dist/calico-lsp.js" check --format github "--root=$CHECK_ROOT" ${CHECK_BASE:+"--base=$CHECK_BASE"}
