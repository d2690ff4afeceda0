import assert from 'node:assert/strict';
import { BASE, findingsIn } from '../../support/analysis.js';
import { widgetWith } from '../../support/widget.js';

const VALIDATOR = `package checks

var colorRegex = regexp.MustCompile("^(Red|Blue)$")
var portRegex = regexp.MustCompile("^[a-z]{1,15}$")

func init() {
	validate.RegisterValidation("color", validateColor)
	validate.RegisterValidation("port", RegexValidator("Port", portRegex))
	validate.RegisterValidation("cidr", validateLoose)
	validate.RegisterValidation("anyPort", validateAnyPort)
	validate.RegisterValidation("loose", validateLoose)
}

func validateColor(fl validator.FieldLevel) bool {
	return colorRegex.MatchString(fl.Field().String())
}

func validateAnyPort(fl validator.FieldLevel) bool {
	s := fl.Field().String()
	return s == "*" || portRegex.MatchString(s)
}

func validateLoose(fl validator.FieldLevel) bool {
	return isKnown(fl) || colorRegex.MatchString(fl.Field().String())
}
`;

const changes = (before, after) =>
  findingsIn({ 'v1/types.go': after, [BASE]: { 'v1/types.go': before, 'checks/checks.go': VALIDATOR } }).filter(
    ({ code }) => code === 'breaking-change',
  );

/** Takes a Go type, then markers. */
function field(text, validate, json = 'a,omitempty') {
  const [type, ...markers] = text.split(' ');
  const comments = markers.map((marker) => `\t// +kubebuilder:validation:${marker}\n`).join('');
  return widgetWith(`${comments}\tA ${type} \`json:"${json}"${validate ? ` validate:"${validate}"` : ''}\`\n`);
}

describe('a new constraint', () => {
  for (const [before, after, expected, validate, json] of [
    ['*uint32', '*int64 Minimum=0 Maximum=4294967295', 'info'],
    ['*uint32', '*int64 Minimum=0 Maximum=65535', 'info warning'],
    ['int32', 'int32 Minimum=0', 'warning'],
    ['uint16', 'int32 Maximum=65535', ''],
    ['[]uint16', '[]uint16 items:Maximum=65535', ''],
    ['int', 'int Type=number', 'info'],
    ['string Enum=a;bb', 'string Enum=a;bb MaxLength=2', ''],
    ['string Enum=a;bb', 'string Enum=a;bb MaxLength=1', 'warning'],
    ['string Pattern=`^(?i)(On|Off)?$`', 'string Pattern=`^(?i)(On|Off|Auto)?$`', 'info'],
    ['string Pattern=`^(?i)(On|Off)?$`', 'string Pattern=`^(On|Off|Auto)?$`', 'warning'],
    ['string Pattern=`^(On|Off)$`', 'string Pattern=`^(On|Auto)$`', 'warning'],
    ['int', 'int Minimum=1 Maximum=9', 'info info', 'gt=0,lte=9'],
    ['int', 'int Maximum=8', 'warning', 'lte=9'],
    ['int', 'int Minimum=1', 'warning', 'omitempty,gt=0', 'a'],
    ['int', 'int Minimum=1', 'warning', 'gt=0|eq=-1'],
    ['string', 'string Enum=a;b', 'info', 'omitempty,oneof=a b'],
    ['string', 'string Enum=a', 'warning', 'oneof=a b'],
    ['[]string', '[]string MaxItems=3 items:Enum=Red;Blue', 'info info', 'max=3,dive,color'],
    ['string', 'string Enum=Red', 'warning', 'color'],
    ['string', 'string Enum=Red;Blue', 'warning', 'loose'],
    ['string', 'string MaxLength=15', 'info', 'port'],
    ['string', 'string MaxLength=14', 'warning', 'port'],
    ['string', 'string Format=cidr MaxLength=18', 'info info', 'cidrv4'],
    ['string', 'string Format=cidr', 'warning', 'cidr'],
    ['string', 'string MaxLength=15', 'info', 'anyPort'],
    ['string', 'string Pattern=`^[a-z]{1,15}$`', 'warning', 'anyPort'],
    ['string', 'string Required', 'info', 'required'],
    ['string', 'string Required', 'warning', 'omitempty,color'],
  ]) {
    it(`${before}${validate ? ` with ${validate}` : ''} to ${after}: ${expected || 'nothing'}`, () => {
      const found = changes(field(before, validate, json), field(after, validate, json));
      assert.equal(
        found
          .map(({ severity }) => severity)
          .sort()
          .join(' '),
        expected,
      );
    });
  }

  it("is info for a default that is Go's zero value", () => {
    const severityFor = (type) =>
      changes(field(type), field(type).replace('\tA ', '\t// +kubebuilder:default=false\n$&'))[0].severity;
    assert.deepEqual(['bool', '*bool'].map(severityFor), ['info', 'warning']);
  });

  it('is not exempt by a validate tag that comes with it', () => {
    assert.equal(changes(field('int'), field('int Maximum=9', 'lte=9'))[0].severity, 'warning');
  });
});

describe('one edit of a shared type', () => {
  const SHARED = `
// +kubebuilder:validation:Enum=x
type Mode string

type Common struct {
\tGone int \`json:"gone,omitempty"\`
}

type Part struct {
\tCommon \`json:",inline"\`
\tMode Mode \`json:"mode,omitempty"\`
}
`;
  const before =
    widgetWith('\tCommon `json:",inline"`\n\tA Mode `json:"a,omitempty"`\n\tB []Part `json:"b,omitempty"`\n') + SHARED;

  for (const [search, replacement, text] of [
    ['Mode string', 'Mode int', 'Mode'],
    ['// +kubebuilder:validation:Enum=x\n', '', 'Mode'],
    [/\tGone .*\n/, '', 'Common'],
  ]) {
    it(`is one finding: ${String(search).trim()}`, () => {
      const found = changes(before, before.replace(search, replacement));
      assert.deepEqual(
        found.map((each) => each.text),
        [text],
      );
    });
  }
});
