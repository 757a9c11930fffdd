import { InputError } from '../../game/errors.js';
import type { Setup } from '../../game/types.js';
import { addNotes, type DraftRecord, emptyRecord } from '../../record/draft.js';
import { type BoardEdit, type GameRecord, mainLine, withWarnings } from '../../record/record.js';
import { editedSetup } from '../../record/setup.js';
import type { LazyRecord, ReadOptions } from '../collection.js';
import { fitOpening, isOurName } from '../rule-hints.js';
import { placesIn } from '../text.js';
import { findGames } from './games.js';
import { Head } from './head.js';
import { readInfo } from './info.js';
import { gameTokens, type SgfFault, type SgfToken } from './syntax.js';
import { TreeBuilder } from './tree-builder.js';
import { SgfValues } from './values.js';

export function readSgf(text: string, options: ReadOptions = {}): LazyRecord[] {
  const placeOf = placesIn(text);
  const errorOf = ({ offset, cause }: SgfFault): InputError => new InputError(`${placeOf(offset)}: ${cause}`);
  return findGames(text).map((found) => () => {
    if (typeof found !== 'number') throw errorOf(found);
    return readGame(gameTokens(text, found), errorOf, options);
  });
}

function readGame(
  tokens: Generator<SgfToken>,
  errorOf: (fault: SgfFault) => InputError,
  options: ReadOptions,
): GameRecord {
  const head = new Head(tokens);
  const rules = options.rule ? [] : head.rules();
  const draft = emptyRecord(options, { rule: rules[0], size: head.size() });
  if (draft.ruleAssumed) head.warnOfUnknownRule(draft.rule);
  const values = new SgfValues(draft.rule, draft.size, head.firstColour(draft.rule));
  const tree = new TreeBuilder(draft.root, values);

  const add = (token: SgfToken): void => {
    if (token.fault) throw errorOf(token.fault);
    try {
      tree[token.kind](token);
    } catch (error) {
      throw error instanceof InputError ? errorOf({ offset: token.offset, cause: error.message }) : error;
    }
  };
  for (const token of head.tokens) add(token);
  for (const token of tokens) add(token);

  const setup = takeSetup(draft, options);
  const read = readInfo(head.properties, draft, values);
  // We write our own rule in `RU`, so words such as `Rated` need another place.
  const hint = head.first('RU');
  const extras = !hint || isOurName(hint) ? read.extras : { Rules: hint, ...read.extras };
  const info = { ...read, result: read.result ?? tree.resignation, extras };
  const warnings = [...head.warnings, ...values.warnings, ...tree.badLines.warnings];
  const record = withWarnings({ ...draft, ...(setup && { setup }), info }, warnings);
  return rules.length > 1 && !setup ? fitOpening(record, rules) : record;
}

/** The edits that come before any move or variation are the record's setup, and leave its tree. */
function takeSetup({ rule, root }: DraftRecord, options: ReadOptions): Setup | undefined {
  let stones: Setup | undefined;
  let edit: BoardEdit | undefined;
  while (root.children.length === 1 && root.children[0].edit) {
    const [node] = root.children;
    if (edit) stones = editedSetup(rule, stones, { ...edit, toMove: 'first' });
    edit = { ...edit, ...node.edit } as BoardEdit;
    addNotes(root, node);
    root.children = node.children;
  }
  if (!edit) return undefined;
  const toMove = mainLine({ root })[0]?.side ?? options.toMove ?? edit.toMove;
  return editedSetup(rule, stones, { ...edit, toMove, captured: options.captured ?? edit.captured });
}
