/** What the start of a game says of all of it: the rule, the board and the colours. */

import { atPlace, InputError, quoted } from '../../game/errors.js';
import { parseSize } from '../../game/notation.js';
import type { Rule, Size } from '../../game/types.js';
import { penteOrgRules } from '../pgn/pente-org.js';
import {
  CONNECT6_RULES,
  isRuleName,
  ruleFromHint,
  ruleFromTitle,
  rulesToFit,
  unknownRuleWarning,
} from '../rule-hints.js';
import { INFO_PROPERTIES } from './info.js';
import type { Properties } from './properties.js';
import type { SgfToken } from './syntax.js';
import { type Colour, isColour, usualFirstColour } from './values.js';

const HEAD_PROPERTIES = new Set(['FF', 'GM', 'CA', 'AP', 'SZ', 'RU', ...INFO_PROPERTIES]);
const TITLES = ['GN', 'EV'];
const PENTE_ORG_GM = 100;
const CONNECT6_GM = 511;

/** The main line as far as its first move, since `SZ` can come late. */
export class Head {
  readonly tokens: SgfToken[] = [];
  /** The game's own properties, which are taken out of the tokens. */
  readonly properties: Properties = new Map();
  readonly warnings: string[] = [];

  constructor(tokens: Iterator<SgfToken>) {
    for (let hasMove = false; !hasMove && this.tokens.at(-1)?.kind !== 'close'; ) {
      const token: SgfToken = tokens.next().value;
      this.tokens.push(token);
      if (token.fault) return;
      hasMove = [...token.properties.keys()].some(isColour);
      for (const [name, texts] of token.properties) {
        // Beside a move, `TE` praises it. Elsewhere it is c-gomoku-cli's reason for the result.
        if (!HEAD_PROPERTIES.has(name) || (name === 'TE' && hasMove)) continue;
        if (!this.properties.has(name)) this.properties.set(name, texts);
        token.properties.delete(name);
      }
    }
  }

  /** The rules that the file may mean, the strictest first: by `RU`, by the program that wrote it, or by its title. */
  rules(): readonly Rule[] {
    const hint = this.first('RU');
    const named = this.namedRule();
    if (named && !isRuleName(hint)) this.warnings.push(`${quoted(`RU[${hint}]`)} is read as ${named.name}`);
    if (named) return rulesToFit(named, hint);
    const implied = this.programsRules();
    return implied.length > 0 ? implied : this.titlesRules();
  }

  /** Call it when no rule was found. */
  warnOfUnknownRule(assumed: Rule): void {
    if (this.first('RU')) this.warnings.push(unknownRuleWarning(this.first('RU'), assumed));
  }

  /** A board that is too large or too small is refused. Text that is no size at all is passed over. */
  size(): Size | undefined {
    const text = this.first('SZ').replace(/\s*:\s*/, 'x');
    if (/^\d+(\s*[x×]\s*\d+)?$/i.test(text)) return atPlace('SZ', () => parseSize(text));
    if (text) this.warnings.push(`${quoted(`SZ[${this.first('SZ')}]`)} is passed over: it is not a size`);
  }

  /** On an empty board whoever moves first is the first side. */
  firstColour(rule: Rule): Colour {
    const names = this.tokens.flatMap(({ properties }) => [...properties.keys()]);
    const hasSetup = names.some((name) => name === 'AB' || name === 'AW' || name === 'PL');
    return (hasSetup ? undefined : names.find(isColour)) ?? usualFirstColour(rule);
  }

  first(name: string): string {
    return this.properties.get(name)?.[0].trim() ?? '';
  }

  private namedRule(): Rule | undefined {
    try {
      return ruleFromHint(this.first('RU'));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warnings.push(
        `the options of ${quoted(`RU[${this.first('RU')}]`)} are passed over: ${error.message}`,
      );
      return ruleFromHint(this.first('RU').split('+')[0]);
    }
  }

  private programsRules(): readonly Rule[] {
    const number = Number(this.first('GM'));
    const isLittleGolems = !this.properties.has('GM') && /^connect6/i.test(this.first('EV'));
    if (number === CONNECT6_GM || isLittleGolems) return CONNECT6_RULES;
    return number < 2 * PENTE_ORG_GM ? penteOrgRules(number - PENTE_ORG_GM) : [];
  }

  private titlesRules(): readonly Rule[] {
    for (const name of TITLES) {
      const rule = ruleFromTitle(this.first(name));
      if (!rule) continue;
      this.warnings.push(`the rule is taken from ${quoted(`${name}[${this.first(name)}]`)}`);
      return rulesToFit(rule);
    }
    return [];
  }
}
