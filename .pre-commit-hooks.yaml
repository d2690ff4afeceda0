- id: calico-lsp
  name: calico-lsp
  description: Checks Go API types, their markers and their registrations.
  language: node
  entry: calico-lsp check
  args: [--base, HEAD]
  # A change in one file, or its deletion, can cause a finding in another.
  pass_filenames: false
  always_run: true
