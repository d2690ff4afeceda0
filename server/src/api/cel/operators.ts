// The signatures of CEL's operators. `overloads.ts` says how one is written.

export const ORDERED = 'bool int uint double string bytes duration timestamp';
export const NUMBERS = 'int uint double';
const COMPARISON = `T T -> bool for ${ORDERED}; int T -> bool for uint double; uint T -> bool for int double; double T -> bool for int uint`;
const OF_OPTIONAL = 'optional<list<A>> int -> optional<A>; optional<map<A,B>> A -> optional<B>';

export const OPERATORS: ReadonlyMap<string, string> = new Map([
  ['?:', 'bool A A -> A'],
  ['!', 'bool -> bool'],
  ...['&&', '||'].map((name) => [name, 'bool bool -> bool'] as const),
  ...['==', '!='].map((name) => [name, 'A A -> bool'] as const),
  ...['<', '<=', '>', '>='].map((name) => [name, COMPARISON] as const),
  [
    '+',
    `T T -> T for bytes string list<A> duration ${NUMBERS}; duration timestamp -> timestamp; timestamp duration -> timestamp`,
  ],
  [
    '-',
    `T T -> T for duration ${NUMBERS}; timestamp duration -> timestamp; timestamp timestamp -> duration; T -> T for int double`,
  ],
  ...['*', '/'].map((name) => [name, `T T -> T for ${NUMBERS}`] as const),
  ['%', 'T T -> T for int uint'],
  ['in', 'A list<A> -> bool; A map<A,B> -> bool'],
  ['[]', `list<A> int -> A; map<A,B> A -> B; ${OF_OPTIONAL}`],
  ['[?]', `list<A> int -> optional<A>; map<A,B> A -> optional<B>; ${OF_OPTIONAL}`],
]);
