// The columns that gofmt gives to the values of a composite literal, for code that is printed one element a line.
const ELEMENT = /^(\t+)("(?:[^"\\]|\\.)*"|[^\s":]+): +(.*,)$/;
const SHORT_KEY = 40;
const MAX_RATIO = 2.5;

export function unaligned(text: string): string {
  return text.replace(/^(\t+(?:"(?:[^"\\\n]|\\.)*"|[^\s":]+):)  +/gm, '$1 ');
}

/** Lines of one element each share a column, until a key is far longer or shorter than those before it. */
export function aligned(text: string): string {
  const lines: string[] = [];
  let run: { indent: string; key: string; value: string }[] = [];
  let logSum = 0;
  const flush = (): void => {
    const width = run.reduce((widest, { key }) => Math.max(widest, key.length), 0);
    for (const { indent, key, value } of run) lines.push(`${indent}${key}:${' '.repeat(width - key.length)} ${value}`);
    [run, logSum] = [[], 0];
  };
  for (const line of text.split('\n')) {
    const [, indent = '', key, value = ''] = (line.endsWith(',') && ELEMENT.exec(line)) || [];
    const last = run.at(-1);
    if (last) {
      const ratio = (key?.length ?? 0) / Math.exp(logSum / run.length);
      const isShort = Math.max(last.key.length, key?.length ?? 0) <= SHORT_KEY;
      if (!key || indent !== last.indent || (!isShort && (ratio * MAX_RATIO <= 1 || ratio >= MAX_RATIO))) flush();
    }
    if (key) {
      run.push({ indent, key, value });
      logSum += Math.log(key.length);
    } else lines.push(line);
  }
  flush();
  return lines.join('\n');
}
