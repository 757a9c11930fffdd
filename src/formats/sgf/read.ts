import { InputError } from '../../game/errors.js';
import { opponent } from '../../game/sides.js';
import type { Setup } from '../../game/types.js';
import { addChild, addNotes, type DraftNode, type DraftRecord, emptyRecord } from '../../record/draft.js';
import { checkLimit } from '../../record/limits.js';
import { type BoardEdit, type GameInfo, type GameRecord, mainLine } from '../../record/record.js';
import { editedSetup } from '../../record/setup.js';
import type { LazyRecord, ReadOptions } from '../collection.js';
import { fitOpening } from '../rule-hints.js';
import { placesIn } from '../text.js';
import { takeEdit } from './edits.js';
import { findGames } from './games.js';
import { Head } from './head.js';
import { readInfo } from './info.js';
import { readNote } from './notes.js';
import { gameTokens, type SgfFault, type SgfToken } from './syntax.js';
import { isColour, SgfValues } from './values.js';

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
  const named = head.namedRule();
  const implied = (options.rule ?? named) ? [] : head.impliedRules();
  const draft = emptyRecord(options, { rule: named ?? implied[0], size: head.size() });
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
  const extras = named || !head.first('RU') ? read.extras : { Rules: head.first('RU'), ...read.extras };
  const info = { ...read, result: read.result ?? tree.resignation, extras };
  const warnings = [...head.warnings, ...values.warnings];
  const record = { ...draft, ...(setup && { setup }), info, ...(warnings.length > 0 && { warnings }) };
  return implied.length > 0 && !setup ? fitOpening(record, implied) : record;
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

/** Grows a record's tree from SGF's nodes, which can hold several moves or none. */
class TreeBuilder {
  /** Little Golem writes it as a move. */
  resignation: GameInfo['result'];
  private depth = 0;
  private nodeCount = 0;
  private readonly forks: { last: DraftNode; depth: number }[] = [];
  /** Notes that open a variation wait here for its first move. */
  private waiting: DraftNode | undefined;

  constructor(
    private last: DraftNode,
    private readonly values: SgfValues,
  ) {}

  open(): void {
    if (this.forks.length > 0) this.waiting ??= { children: [] };
    this.forks.push({ last: this.last, depth: this.depth });
  }

  close(): void {
    if (this.waiting) addNotes(this.last, this.waiting);
    this.waiting = undefined;
    Object.assign(this, this.forks.pop());
  }

  node({ properties, warning }: SgfToken): void {
    const { values } = this;
    if (warning) values.warn(warning);
    const edit = takeEdit(properties, values, this.depth === 0);
    if (edit) this.extend().edit = edit;
    for (const [name, texts] of properties) {
      if (isColour(name)) for (const text of texts) this.addMoves(name, text);
    }
    for (const [name, texts] of properties) {
      if (!isColour(name)) addNotes(this.waiting ?? this.last, readNote(name, texts, values));
    }
  }

  private addMoves(colour: string, text: string): void {
    const side = this.values.sideOf(colour);
    if (text === 'resign') this.resignation ??= { winner: opponent(side), by: 'R' };
    else for (const move of this.values.moves(colour, text)) Object.assign(this.extend(), { move, side });
  }

  private extend(): DraftNode {
    checkLimit(++this.nodeCount, 'nodes in a game');
    checkLimit(++this.depth, 'moves in a line');
    this.last = addChild(this.last, this.waiting ?? { children: [] });
    this.waiting = undefined;
    return this.last;
  }
}
