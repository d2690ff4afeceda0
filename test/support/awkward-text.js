const WORDS = ['the', 'kite', 'flies', 'over', 'everything', 'else', 'a', 'self.size()'];
const AWKWARD = [
  'note:',
  '#1',
  "it's",
  '"quoted"',
  '-',
  '*',
  '[a]',
  '{b}',
  'true',
  '10',
  'é',
  '😀',
  '\\d',
  '\t',
  '',
  '%',
  '>',
];

/** Words among which are those that make a YAML writer choose another style, or fold a line in another way. */
export function awkwardText(random, more = []) {
  return random.several(1, 30, () => random.pick(random.chance(0.12) ? [...AWKWARD, ...more] : WORDS)).join(' ');
}
