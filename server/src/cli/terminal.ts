import picocolors from 'picocolors';

export const colors = picocolors.createColors(
  Boolean(process.env['FORCE_COLOR'] ?? process.stdout.isTTY) && picocolors.isColorSupported,
);

/** A cause for which a command does nothing, and exits with 2. */
export class Refusal extends Error {}

/** Text from a workspace, without the characters by which it could drive a terminal or fake a line. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

export function notice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
