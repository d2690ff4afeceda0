const LITERAL_OR_COMMENT = /`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[^]*?\*\//g;

/** The comments that the compiler reads, and those that grant permissions. */
const DIRECTIVE = /^\/\/(?:go:|\s*\+kubebuilder:rbac\b)/;

/** The lines of a Go file without its comments. Written apart from the server's parser, whose edits it judges. */
export function codeOf(text) {
  return text
    .replace(LITERAL_OR_COMMENT, (token) => (token.startsWith('/') && !DIRECTIVE.test(token) ? '' : token))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
