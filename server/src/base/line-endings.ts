export function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** A text that is to go into or beside the model. */
export function withLineEndingsOf(model: { readonly text: string }, text: string): string {
  return model.text.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
}
