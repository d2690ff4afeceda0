import { LIBRARIES } from './library.js';
import { overloadsIn } from './overloads.js';
import { DYN, UNKNOWN, type CelKind, type CelType } from './types.js';

export interface CelFunction {
  /** With its namespace, if it has one: `sets.contains`. */
  readonly name: string;
  /** The parameters, as written between the parentheses. */
  readonly parameters: string;
  readonly isMethod: boolean;
  readonly signatures: string;
  /** The first minor release of Kubernetes that accepts it in a new CRD. */
  readonly since: number;
  readonly summary: string;
}

export const CEL_FUNCTIONS: readonly CelFunction[] = LIBRARIES.flatMap(({ since, rows }) =>
  rows.map(([call, signatures, summary]) => {
    const isMethod = call.startsWith('.');
    const [name = '', parameters = ''] = call.slice(Number(isMethod)).split(/[()]/);
    return { name, parameters, isMethod, signatures, since, summary };
  }),
);

const BY_KEY = new Map(CEL_FUNCTIONS.map((each) => [keyOfFunction(each), each]));

/** Its name, after a dot if it is a method. */
export function keyOfFunction({ name, isMethod }: Pick<CelFunction, 'name' | 'isMethod'>): string {
  return isMethod ? `.${name}` : name;
}

export function findFunction(name: string, isMethod: boolean): CelFunction | undefined {
  return BY_KEY.get(keyOfFunction({ name, isMethod }));
}

export function isMethodOf({ isMethod, signatures }: CelFunction, kind: CelKind): boolean {
  return isMethod && overloadsIn(signatures).some(({ parameters }) => parameters[0]?.kind === kind);
}

/** Types can be named as values, as in `type(self) == string`. */
export const NAMED_TYPES: ReadonlyMap<string, CelType> = new Map<string, CelType>([
  ...(['bool', 'bytes', 'double', 'int', 'string', 'uint'] as const).map((kind) => [kind, { kind }] as const),
  ['list', { kind: 'list', element: DYN }],
  ['map', { kind: 'map', key: DYN, element: DYN }],
  ['null_type', { kind: 'null' }],
  ['optional_type', { kind: 'optional' }],
  ['type', { kind: 'type' }],
  ['google.protobuf.Duration', { kind: 'duration' }],
  ['google.protobuf.Timestamp', { kind: 'timestamp' }],
  ['net.IP', { kind: 'IP' }],
  ['net.CIDR', { kind: 'CIDR' }],
]);

/** Where there are more names of types than are listed. */
const TYPE_NAMESPACE = /^(google\.protobuf|kubernetes)\./;

/** The type of a name that stands for a type. */
export function typeNamed(name = ''): CelType | undefined {
  const element = NAMED_TYPES.get(name);
  return element ? { kind: 'type', element } : TYPE_NAMESPACE.test(name) ? UNKNOWN : undefined;
}
