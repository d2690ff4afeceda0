/** What the keys and words of a struct tag mean, in Markdown. */

export const TAG_KEYS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    json: "The field's name in JSON, YAML and the CRD, then options. controller-gen refuses a field without it.",
    protobuf:
      'The wire type, number, label and name of the field in the protobuf encoding. go-to-protobuf writes it; CRDs do not use it.',
    validate:
      'Checks that go-playground/validator runs in Go, in order. They do not reach the CRD, so a write straight to the Kubernetes API skips them.',
    patchStrategy: 'How a strategic merge patch treats the field. CRDs do not support such patches: see `+listType`.',
    patchMergeKey: 'The field that identifies the items of a list in a strategic merge patch.',
  }),
);

export const JSON_OPTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    omitempty:
      'Leaves the field out when it is false, 0, nil or empty, and makes it optional in the CRD unless a marker says otherwise. A struct is never empty: use a pointer or `omitzero`.',
    omitzero: 'Leaves the field out when it has its zero value, even if it is a struct. It needs Go 1.24.',
    inline:
      "Puts the struct's fields in its parent's schema. Go's encoder does the same only for an embedded field with no name.",
    string:
      'Writes a number or boolean inside a JSON string. controller-gen ignores this, so the CRD keeps the Go type.',
  }),
);

export const PATCH_STRATEGIES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    merge: 'Merges the list with the patch, by `patchMergeKey` if its items are structs.',
    replace: 'Replaces the whole value.',
    retainKeys: 'Lets a patch clear every field that it does not list, as a union needs.',
  }),
);

export const WIRE_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bytes: 'The wire type of strings, structs and maps.',
    varint: 'The wire type of integers and booleans.',
    fixed32: 'The wire type of `float32`.',
    fixed64: 'The wire type of `float64`.',
  }),
);

export const PROTOBUF_LABELS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    opt: 'A single value, which may be absent.',
    rep: 'A repeated value: a slice or a map.',
    req: 'A single value that must be present.',
  }),
);

export const PROTOBUF_OPTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    name: 'The name of the field in the `.proto` file, which is usually its JSON name.',
    casttype: 'The named Go type of a scalar, or of the items of a list.',
    castkey: "The named Go type of a map's keys.",
    castvalue: "The named Go type of a map's values.",
  }),
);

const MEASURE = 'A string, slice or map is measured by its length.';

/** The built-in words of a `validate` tag that API types use most. */
export const COMMON_VALIDATORS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    omitempty: 'Skips the checks after it when the field has its zero value.',
    required: 'Refuses the zero value. It does not make the field required in the CRD.',
    dive: 'Applies the checks after it to each item of a slice or map. Without it, structs in a slice are not checked.',
    keys: 'Directly after `dive`, starts the checks for the keys of a map.',
    endkeys: 'Ends the checks for the keys of a map.',
    oneof: 'Allows only the listed values, separated by spaces. The marker for this is `+kubebuilder:validation:Enum`.',
    gt: `Allows only values above the parameter. ${MEASURE}`,
    gte: `Allows only values at or above the parameter. ${MEASURE}`,
    lt: `Allows only values below the parameter. ${MEASURE}`,
    lte: `Allows only values at or below the parameter. ${MEASURE}`,
    min: `Allows only values at or above the parameter. ${MEASURE}`,
    max: `Allows only values at or below the parameter. ${MEASURE}`,
    len: `Allows only a value equal to the parameter. ${MEASURE}`,
    eq: 'Allows only a value equal to the parameter.',
    ne: 'Refuses a value equal to the parameter.',
    unique: 'Refuses a slice or map with repeated values. The marker for this is `+listType=set`.',
    ip: 'Allows an IPv4 or IPv6 address.',
    ipv4: 'Allows an IPv4 address.',
    ipv6: 'Allows an IPv6 address.',
    cidr: 'Allows an IPv4 or IPv6 network, written with its prefix length.',
    mac: 'Allows a MAC address.',
    hostname: 'Allows a host name.',
    url: 'Allows a URL with a scheme.',
    structonly: 'Runs the struct-level checks of a nested struct, and not those of its fields.',
  }),
);
