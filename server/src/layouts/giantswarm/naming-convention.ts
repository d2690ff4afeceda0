import { conventions } from './conventions.js';
import { GiantSwarmRegistry } from './registry.js';
import type { Rule } from '../../rules/rule.js';

/** The share of the other names that must follow a convention for the repository to count as keeping it. */
const KEPT = 0.8;

export const namingConvention: Rule = {
  code: 'naming-convention',
  summary: "A file, nested type or group directory is not named as the repository's others are.",
  *check({ registries }) {
    for (const registry of registries.filter((each) => each instanceof GiantSwarmRegistry)) {
      for (const names of conventions.map((convention) => convention(registry))) {
        const broken = names.filter(({ isKept }) => !isKept);
        const kept = names.length - broken.length;
        if (kept === 0 || kept < KEPT * (names.length - 1)) continue;
        for (const { file, span, kind, advice } of broken)
          yield { file, span, kind: kind?.name, severity: 'hint', message: advice };
      }
    }
  },
};
