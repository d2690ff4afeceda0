import type { Section } from '../syntax/go/file.js';
import type { Yaml } from '../syntax/yaml.js';
import type { SourceFile } from '../workspace/source-file.js';
import type { Remark } from './layer.js';

export interface Damage extends Remark {
  /** False where only our grammar objects, which may just be older than the code. */
  readonly certain: boolean;
}

/** What keeps a file, or the given declarations of it, from being understood. */
export function damageOf(file: SourceFile, sections: readonly Section[]): Damage | undefined {
  if (file.problem) return { file, span: { start: 0, end: 0 }, message: `This file ${file.problem}`, certain: true };
  if (!file.isGo) return undefined;
  if (file.go.unclosed)
    return { file, span: file.go.unclosed, message: 'This bracket, quote or comment has no partner', certain: true };
  const error = sections.find((section) => section.parsed.error)?.parsed.error;
  return error && { file, span: error, message: `This declaration ${error.problem}`, certain: false };
}

export function yamlDamage(file: SourceFile, error: Yaml['error']): Damage | undefined {
  // A Helm template can render well and still be no YAML with every branch left in.
  const certain = !file.includes('{{');
  return error
    ? { file, span: error, message: `This cannot be read as YAML (${error.message})`, certain }
    : damageOf(file, []);
}

/** Knows which broken files a result was computed from, since an absence proves nothing then. */
export class DamageTracker {
  /** The first damage met in each file. */
  readonly byFile = new Map<SourceFile, Damage>();
  private readonly running: Set<Damage>[] = [];

  note(damage: Damage | undefined): void {
    if (!damage) return;
    if (damage.span.start < (this.byFile.get(damage.file)?.span.start ?? Infinity))
      this.byFile.set(damage.file, damage);
    for (const met of this.running) met.add(damage);
  }

  track<T>(compute: () => T): { value: T; damage: Damage[] } {
    const met = new Set<Damage>();
    this.running.push(met);
    try {
      return { value: compute(), damage: [...met] };
    } finally {
      this.running.pop();
    }
  }
}
