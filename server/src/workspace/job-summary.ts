import { appendFileSync } from 'node:fs';

/** Adds Markdown to the page of a GitHub Actions run. Elsewhere it does nothing. */
export function appendToJobSummary(markdown: string): void {
  const path = process.env['GITHUB_STEP_SUMMARY'];
  if (path) appendFileSync(path, markdown);
}
