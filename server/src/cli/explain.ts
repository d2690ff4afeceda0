import { explainMarker, nearestTopic } from '../features/markers/explain.js';
import { rules } from '../rules/index.js';
import type { Installation } from '../workspace/installation.js';
import { print, Refusal } from './terminal.js';

export function explain(installation: Installation, topic: string): number {
  const codes = rules.map(({ code }) => code);
  const text = codes.includes(topic) ? installation.rulePage(topic).trimEnd() : explainMarker(topic);
  if (text === undefined)
    throw new Refusal(`There is no marker or rule ${topic}. The nearest is ${nearestTopic(topic, codes)}.`);
  print(text);
  return 0;
}
