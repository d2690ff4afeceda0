// The English that controller-gen knows, through the flect library. Its oddities are kept, since they name CRDs.
// `a>b` is a singular and its plural, `a+b` a singular and the letters it gains, and a lone word is both.

/** Irregular as a word of their own and as the end of a longer one. Where two match, the earlier wins. */
const WORDS = `graffiti shoe+s formula+s agenda+s pretorium+s cookie+s movie+s move+s hive+s chive+s thief>thieves
  hoof+s dwarf+s rice news money jeans information equipment tomato+es potato+es buffalo+es topaz+es ache+s pause+s
  muse+s misuse+s house+s fuse+s excuse+s cruse+s clause+s cause+s abuse+s vedalia+s basis>bases base+s testis>testes
  thesis>theses oasis>oases genesis>geneses ellipsis>ellipses crisis>crises helix>helices radix>radices
  appendix>appendices vortex>vortices vertex>vertices latex>latices index>indices codex>codices apex>apices uva+e
  praecava+e postcava+e larva+e vita+e minutia+e differentia+e vertebra+e alumna+e genus>genera corpus>corpora
  syllabus>syllabi radius>radii octopus>octupuses nucleus>nuclei locus>loci focus>foci coccus>cocci cactus>cacti
  bacillus>bacilli alumnus>alumni quota+s curriculum+s symposium>symposia auditorium>auditoria aquarium>aquaria
  stadium+s medium>media media taxon>taxa phenomenon>phenomena noumenon>noumena mitochondrion>mitochondria
  lexicon>lexica ganglion>ganglia criterion>criteria bureau+s fabliau+x adieu+x person>people woman>women tooth>teeth
  mouse>mice human+s man>men goose>geese foot>feet child+ren you tuna trout swine shrimp species sheep series salmon
  police moose fish deer chassis blues bison beef aircraft`;

/** Irregular only as a word of their own. */
const WHOLE_WORDS = 'alias+es axis>axes die>dice louse>lice ox+en toe+s use+s';

/** Never produced, but left alone when a Kind ends in one. */
const OTHER_PLURALS = `adieus alumnuses apexes appendixes aquariums auditoriums beefs buffalos bureaux cactuses codexes
  corpuses curricula dwarves fishes focuses formulae ganglions helixes hooves indexes latexes lexicons locuses
  mitochondrions nucleuses octopi radiuses radixes salmons shrimps stadia swines symposiums trouts tunas vertexes
  vortexes`;

/** Tried after the words, in order. */
const ENDINGS = `tive+s eaf>eaves oaf>oaves afe>aves arf>arves rfe>rves rf>rves lf>lves fe>ves ay+s ey+s oy+s quy>quies
  uy+s y>ies eau+x bula+e dula>bulae lula>bulae nula>bulae vula>bulae hedron>hedra ium>ia seum+s eum>ea oum>oa
  stracum>straca dum>da elum>ela ilum>ila olum>ola ulum>ula llum>lla ylum>yla imum>ima ernum>erna gnum>gna brum>bra
  crum>cra terum>tera serum>sera trum>tra antum>anta atum>ata entum>enta etum>eta itum>ita otum>ota utum>uta ctum>cta
  ovum>ova trix>trices iasis>iases mesis>meses kinesis>kineses resis>reses gnosis>gnoses opsis>opses ysis>yses ouse+s
  lause+s us+es ch+es io+s sh+es ss+es ez+zes iz+zes tz+es zz+es ano+s lo+s to+s oo+s o+es x+es S+es`;

const ACRONYMS = `ACK ACL ADSL AES ANSI API ARP ATM BGP BSS CCITT CHAP CIDR CIR CLI CMOS CPE CPU CRC CRT CSMA DCE DEC DES
  DHCP DMI DNS DRAM DSL DSLAM DTE EHA EIA EIGRP EOF ESS FCC FCS FDDI FTP GBIC GEPOF HDLC HTML HTTP HTTPS IANA ICMP ID
  IDF IDS IEEE IETF IMAP IP IPS ISDN ISP JSON JWT LACP LAN LAPB LAPF LLC MAC MC MDF MIB MPLS MTU NAC NAT NBMA NIC NRZ
  NRZI NVRAM OK OSI OSPF OUI PAP PAT PC PCM PDU PIM POP3 POTS PPP PPTP PTT PVST RAM RARP RCP RFC RIP RLL ROM RSTP RTP
  SDLC SFD SFP SLARP SLIP SMTP SNA SNAP SNMP SOF SQL SRAM SSH SSID STP SYN TDM TFTP TIA TOFU UDP URI URL USB UTF8 UTP
  UUID VC VLAN VLSM VPN W3C WAN WEP WPA WWW`;

export interface Inflection {
  readonly singular: string;
  readonly plural: string;
}

export interface PluralWords {
  /** From a lower-case word to its plural. */
  readonly words: ReadonlyMap<string, string>;
  readonly plurals: ReadonlySet<string>;
  readonly endings: readonly Inflection[];
  readonly acronyms: ReadonlySet<string>;
}

let tables: PluralWords | undefined;

export function pluralWords(): PluralWords {
  return (tables ??= buildTables());
}

function buildTables(): PluralWords {
  const words = inflections(`${WORDS} ${WHOLE_WORDS}`);
  // flect does not count this one as a plural, since it could be that of "ellipse" too.
  const plurals = words.map(({ plural }) => plural).filter((plural) => plural !== 'ellipses');
  return {
    words: new Map(words.map(({ singular, plural }) => [singular, plural])),
    plurals: new Set([...plurals, ...OTHER_PLURALS.split(/\s+/)]),
    endings: inflections(`${WORDS} ${ENDINGS}`),
    acronyms: new Set(ACRONYMS.split(/\s+/)),
  };
}

function inflections(table: string): Inflection[] {
  return table.split(/\s+/).map((entry) => {
    const [singular = '', change = ''] = entry.split(/[>+]/);
    return { singular, plural: entry.includes('>') ? change : singular + change };
  });
}
