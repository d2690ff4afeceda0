/** The words of a `validate` tag that steer go-playground/validator instead of checking a value. */
export const VALIDATOR_KEYWORDS: readonly string[] = words(
  'dive keys endkeys omitempty omitnil omitzero structonly nostructlevel',
);

/** The built-in validators that panic without a parameter. */
export const VALIDATORS_WITH_PARAMETER: readonly string[] = words('len min max lt lte gt gte oneof');

/** What its versions 9 and 10 know without a registration. */
export const BUILT_IN_VALIDATORS: readonly string[] = words(`
  alpha alphanum alphanumspace alphanumunicode alphaspace alphaunicode ascii base32 base64 base64rawurl base64url
  bcp47_language_tag bcp47_strict_language_tag bic bic_iso_9362_2014 boolean btc_addr btc_addr_bech32 cidr cidrv4
  cidrv6 cmyk contains containsany containsrune country_code credit_card cron cve datauri datetime dir dirpath
  dns_rfc1035_label e164 ein email endsnotwith endswith eq eq_ignore_case eqcsfield eqfield eth_addr
  eth_addr_checksum eu_country_code excluded_if excluded_unless excluded_with excluded_with_all excluded_without
  excluded_without_all excludes excludesall excludesrune fieldcontains fieldexcludes file filepath fqdn gt gtcsfield
  gte gtecsfield gtefield gtfield hexadecimal hexcolor hostname hostname_port hostname_rfc1123 hsl hsla html
  html_encoded http_url https_url image ip ip4_addr ip6_addr ip_addr ipv4 ipv6 isbn isbn10 isbn13 iscolor isdefault
  iso3166_1_alpha2 iso3166_1_alpha2_eu iso3166_1_alpha3 iso3166_1_alpha3_eu iso3166_1_alpha_numeric
  iso3166_1_alpha_numeric_eu iso3166_2 iso4217 iso4217_numeric issn json jwt latitude len longitude lowercase lt
  ltcsfield lte ltecsfield ltefield ltfield luhn_checksum mac max md4 md5 mimetype min mongodb
  mongodb_connection_string multibyte ne ne_ignore_case necsfield nefield noneof noneofci number numeric oneof
  oneofci origin port postcode_iso3166_alpha2 postcode_iso3166_alpha2_field printascii required required_if
  required_unless required_with required_with_all required_without required_without_all rgb rgba ripemd128 ripemd160
  semver sha256 sha384 sha512 skip_unless spicedb ssn startsnotwith startswith tcp4_addr tcp6_addr tcp_addr tiger128
  tiger160 tiger192 timezone udp4_addr udp6_addr udp_addr uds_exists ulid unique unix_addr uppercase uri url
  url_encoded urn_rfc2141 uuid uuid3 uuid3_rfc4122 uuid4 uuid4_rfc4122 uuid5 uuid5_rfc4122 uuid_rfc4122 validateFn
`);

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}
