import type { KindEntry } from '../../layers/index.js';
import type { Claim, Layer, Remark, Site } from '../../layers/layer.js';
import type { Severity } from '../rule.js';

export interface Dissent<C> {
  readonly layer: Layer;
  readonly claim: C;
  /** The site's other claims that are wrong too. */
  readonly others: readonly C[];
  /** Whether enough places say otherwise to leave no doubt about which is right. */
  readonly isOutvoted: () => boolean;
  readonly severity: Severity;
  readonly related: Remark[];
}

const MAX_WITNESSES = 3;

/** One dissent for each site that has an outvoted claim, with the places that say otherwise. */
export function dissents<C extends Claim<string>>(
  { checklist }: KindEntry,
  claimsOf: (site: Site) => readonly C[] | undefined,
  isRight: (claim: C) => boolean,
): Dissent<C>[] {
  const stated = checklist.flatMap(({ layer, sites }) =>
    sites
      .filter((site) => claimsOf(site)?.length)
      .map((site) => ({ layer, claims: claimsOf(site)?.filter((claim) => !claim.voteOnly) ?? [] })),
  );
  const witnesses = (): Remark[] =>
    stated.flatMap(({ layer, claims }) => {
      const claim = claims.find((each) => !each.implied && isRight(each));
      return claim ? [{ file: claim.file, span: claim.span, message: `${layer.title}: ${claim.value}` }] : [];
    });
  return stated.flatMap(({ layer, claims }) => {
    const [claim, ...others] = claims.filter((each) => !isRight(each));
    if (!claim) return [];
    const isFatal = !claim.minor && typeof layer.required !== 'string' && layer.required.severity === 'error';
    const alike = others.map(({ file, span, value }) => ({ file, span, message: `This says ${value} too.` }));
    return [
      {
        layer,
        claim,
        others,
        isOutvoted: () => witnesses().length > stated.filter(({ claims }) => !claims.every(isRight)).length,
        severity: isFatal ? 'error' : 'warning',
        related: [...alike, ...witnesses().slice(0, MAX_WITNESSES)],
      },
    ];
  });
}
