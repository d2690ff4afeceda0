// The Go types for which controller-gen writes no schema.
import { memberOf } from '../../go/members.js';
import { underlying, type NamedType, type Type } from '../../go/resolved.js';
import type { SourceFile } from '../../workspace/source-file.js';
import { generatorHas, generatorSurelyHas } from './releases.js';
import type { Unsupported } from './schema.js';

const FREE_FORM = 'Use runtime.RawExtension or apiextensionsv1.JSON.';
const NO_DATA = 'Leave it out with json:"-".';

const NAMELESS_STRUCT: Unsupported = { what: 'a struct with no name', remedy: 'Declare a type for it.' };

export const OWN_JSON: Unsupported = {
  what: 'a type that writes its own JSON, has untagged fields and states no type',
  remedy: 'Put +kubebuilder:validation:Type on that type.',
};

const INTERFACE: Unsupported = { what: 'an interface', remedy: FREE_FORM };
const GENERIC: Unsupported = { what: 'a generic type', remedy: 'Declare a type without parameters for it.' };
const FLOAT: Unsupported = {
  what: 'a float',
  remedy: 'Use resource.Quantity or a string, or run it with crd:allowDangerousTypes=true.',
  isFloat: true,
};

/** The standard library is not read. These of its types are interfaces, or structs with untagged fields. */
const IN_STANDARD_LIBRARY = new Map(
  Object.entries({
    'time.Time': 'Use metav1.Time.',
    'time.Location net/url.URL net/url.Userinfo net/mail.Address math/big.Int': 'Use a string.',
    'net.IPNet net.IPAddr net.TCPAddr net.UDPAddr net.Addr': 'Use a string.',
    'bytes.Buffer strings.Builder crypto/x509.Certificate crypto/x509/pkix.Name': 'Use a string or []byte.',
    'sync.Mutex sync.RWMutex sync.Once sync.Map sync.WaitGroup context.Context crypto/tls.Config': NO_DATA,
    'io.Reader io.Writer fmt.Stringer reflect.Type net/http.Client text/template.Template': NO_DATA,
  }).flatMap(([names, remedy]) => names.split(' ').map((name) => [name, remedy] as const)),
);

/** Its slices that are strings in JSON. */
const BYTES_IN_STANDARD_LIBRARY = new Map([
  ['encoding/json.RawMessage', FREE_FORM],
  ['net.IP', 'Use a string.'],
  ['net.IPMask', 'Use a string.'],
  ['net.HardwareAddr', 'Use a string.'],
]);

/** Why the generator fails on a type as a file writes it, leaving aside its parts and what a name stands for. */
export function whyUnsupported(file: SourceFile, type: Type): Unsupported | undefined {
  switch (type.kind) {
    case 'basic':
      if (type.name.startsWith('complex')) return { what: 'a complex number', remedy: 'Use a string.' };
      return type.name.startsWith('float') ? FLOAT : undefined;
    case 'interface':
      return INTERFACE;
    case 'function':
    case 'channel':
      return { what: `a ${type.kind}`, remedy: NO_DATA };
    case 'struct':
      return NAMELESS_STRUCT;
    case 'parameter':
      return GENERIC;
    case 'map':
      return isKey(file, type.key)
        ? undefined
        : { what: 'a map whose keys are not strings', remedy: 'Use string or a type defined as one, or a list.' };
    case 'named':
      if (type.typeArguments.length > 0) return GENERIC;
      return type.declaration.alias && type.file.directory === file.directory ? whyNoAlias(type) : undefined;
    case 'unknown':
      return type.typeArguments?.length ? GENERIC : inStandardLibrary(file, `${type.importPath}.${type.name}`);
    default:
      return undefined;
  }
}

function inStandardLibrary(file: SourceFile, name: string): Unsupported | undefined {
  const what = `a ${name.slice(name.lastIndexOf('/') + 1)}`;
  const [remedy, ofBytes] = [IN_STANDARD_LIBRARY.get(name), BYTES_IN_STANDARD_LIBRARY.get(name)];
  if (remedy) return { what, remedy };
  if (!ofBytes || !generatorSurelyHas(file, 'seesNamedCollections')) return undefined;
  return { what: `${what}, which it takes for both a list and a string`, remedy: ofBytes, unlessTyped: true };
}

function isKey(file: SourceFile, key: Type): boolean {
  const actual = underlying(key);
  if (actual.kind === 'unknown') return true;
  const isAlias = key.kind === 'named' && key.declaration.alias;
  if (actual.kind === 'basic' && actual.name === 'string') return !isAlias || !generatorSurelyHas(file, 'seesAliases');
  return generatorHas(file, 'allowsTextKeys') && memberOf(key, 'MarshalText') !== undefined;
}

function whyNoAlias({ file, name, definition }: NamedType): Unsupported | undefined {
  const remedy = `Remove the = from the declaration of ${name}.`;
  if (['slice', 'array', 'map', 'pointer', 'struct'].includes(definition.kind))
    return { what: `${name}, an alias of a type with no name`, remedy };
  // It looks the other package's type up by its name in this one, and crashes.
  const crashes =
    definition.kind === 'named' &&
    definition.name !== name &&
    definition.file.directory !== file.directory &&
    underlying(definition).kind === 'basic' &&
    generatorSurelyHas(file, 'seesLocalScalarTypes');
  return crashes
    ? { what: `${name}, an alias of another package's scalar type`, remedy: `Use ${definition.name} itself.` }
    : undefined;
}
