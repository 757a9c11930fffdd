import type { Weights } from '../../eval/weights.js';
import { InputError } from '../../game/errors.js';
import type { Rule } from '../../game/types.js';
import { loadWeights, readWeights } from '../../hosts/assets.js';
import { hasLinks } from '../../network/shape.js';

/** Weights to go on from, and the files that they were read from. */
export interface Start {
  readonly weights: Weights;
  readonly path: string;
  readonly linksPath?: string;
}

/**
 * Threats link up in much the same way under every rule, so links can start from another's. The layers that read them
 * start as zeros, which leaves every output as it was.
 */
export function startFrom(rule: Rule, path: string, linksPath?: string): Start {
  const weights = loadWeights(rule, path);
  if (linksPath === undefined) return { weights, path };
  const [{ linkFeatures, relays }] = readWeights(linksPath).blocks;
  if (!linkFeatures) throw new InputError(`${linksPath} has no links`);
  if (hasLinks(weights.shape)) throw new InputError(`${path} has links of its own; leave out --links-from`);
  const blocks = weights.blocks.map((block) => ({ ...block, linkFeatures, relays }));
  return { weights: { ...weights, shape: { ...weights.shape, links: true }, blocks }, path, linksPath };
}
