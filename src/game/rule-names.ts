/** What players and other programs call the rules. */

const SOOSYRV = '(?:soo?s[oy]rv|索索夫)';
const TARAGUCHI = '(?:taraguchi|塔拉山口)';

/**
 * Patterns over `plainWords`, each with our name for it. Where one begins another, the longer comes first.
 * A hyphen in a pattern may be left out.
 */
const NAMES: readonly (readonly [pattern: string, ours: string])[] = [
  [`${SOOSYRV}-0*(\\d+)`, 'renju+soosyrv-$1'],
  [SOOSYRV, 'renju+soosyrv-8'],
  [`${TARAGUCHI}-0*(\\d+)`, 'renju+taraguchi-$1'],
  [TARAGUCHI, 'renju+taraguchi-5'],
  ['yamaguchi|山口', 'renju+yamaguchi'],
  ['rif', 'renju+rif'],
  ['ninuki(?:-renju)?|二抜き?(?:連珠)?', 'ninuki'],
  ['renju|rendzu|рэндзю|рендзю|连珠|連珠|렌주|有禁手?', 'renju'],
  ['free-style-(?:gomoku-)?swap-2', 'freestyle+swap2'],
  ['free-style(?:-gomoku)?|gomoku-free-style|fast-game|[无無]禁手?', 'freestyle'],
  ['(?:(?:standard|gomoku)-)?swap-2', 'standard+swap2'],
  ['standard(?:-gomoku)?|gomoku-standard|exact(?:ly)?-(?:five|5)', 'standard'],
  ['gomoku-pro|pro-gomoku', 'gomoku+tournament'],
  ['go-moku(?:-narabe)?', 'gomoku'],
  ['omok|오목', 'standard+no-double-three'],
  ['(?:co-)?caro', 'caro'],
  ['keryo(?:-pente)?', 'keryo-pente'],
  ['poof(?:-pente)?', 'poof-pente'],
  ['boat-pente', 'boat-pente'],
  ['([gd])-pente', '$1-pente'],
  ['(?:pro|tournament)-pente|pente-tournament', 'pente-tournament'],
  ['pente', 'pente'],
  ['connect-(?:6|six)|六子棋', 'connect6'],
];

/** Openings of Renju that only a record can have, since we do not play them. */
const OTHER_RENJU_OPENINGS = /\b(?:tarann?ikov|sakata|jonsson)\b/;

/** A word that only says that a rule is meant. */
const FILLER = /-?(?:\b(?:rules?|opening)\b|规则|規則|룰)$/;

const PATTERNS = NAMES.map(([pattern, ours]) => {
  const loose = pattern.replaceAll('-', '-?');
  return { loose, whole: new RegExp(`^(?:${loose})$`), ours };
});

/** A league may have a number after its rule, as in `Freestyle15`. */
const ANY_NAME = new RegExp(`(?<![a-z])(?:${PATTERNS.map(({ loose }) => loose).join('|')})(?![a-z])`, 'g');

/** Our name for a rule, perhaps with options, if the whole text is one of its names. */
export function ourRuleName(text: string): string | undefined {
  const words = plainWords(text).replace(FILLER, '');
  const afterRenju = words.replace(/^renju-?(?=.)/, '');
  const opening = lookUp(afterRenju);
  return opening?.startsWith('renju+') ? opening : lookUp(words);
}

/** Our names for all the rules that a text speaks of, such as `Renju (Soosõrv-8), rated`. */
export function ruleNamesIn(text: string): string[] {
  const named = (plainWords(text).match(ANY_NAME) ?? []).flatMap((words) => lookUp(words) ?? []);
  return isOtherRenjuOpening(text) ? [...named, 'renju'] : named;
}

export function isOtherRenjuOpening(text: string): boolean {
  return OTHER_RENJU_OPENINGS.test(plainWords(text));
}

function lookUp(words: string): string | undefined {
  const found = PATTERNS.find(({ whole }) => whole.test(words));
  return found && words.replace(found.whole, found.ours);
}

/** In small letters without accents, and with one hyphen between words. */
function plainWords(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u)
    .filter(Boolean)
    .join('-');
}
