import picocolors from 'picocolors';

export const colors = picocolors.createColors(
  Boolean(process.env['FORCE_COLOR'] ?? process.stdout.isTTY) && picocolors.isColorSupported,
);

/** Text from a workspace, without the characters by which it could drive a terminal or fake a line. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** JSON by itself escapes only the control characters of ASCII. */
export function printableJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, undefined, 2).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escaped);
}

export function printJson(value: unknown): void {
  print(printableJson(value));
}

export function notice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}
