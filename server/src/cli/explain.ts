import { closest } from 'fastest-levenshtein';
import { rules } from '../rules/index.js';
import type { Installation } from '../workspace/installation.js';
import { print, Refusal } from './terminal.js';

export function explain(installation: Installation, topic: string): number {
  const codes = rules.map(({ code }) => code);
  if (!codes.includes(topic))
    throw new Refusal(`There is no marker or rule ${topic}. The nearest is ${closest(topic, codes)}.`);
  print(installation.rulePage(topic).trimEnd());
  return 0;
}
