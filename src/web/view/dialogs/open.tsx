import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { InputError } from '../../../game/errors.js';
import { type Coords, parseSize } from '../../../game/notation.js';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import { EMPTY_SETUP } from '../../../game/state.js';
import type { Side } from '../../../game/types.js';
import { type PageFile, sourceOf } from '../../state/files.js';
import type { ReadingChoices } from '../../state/reading.js';
import { type AppProps, into, named, type Options, Row, Select, TextField } from '../controls.js';
import { Dialog } from './dialog.js';

const AS_GIVEN = [undefined, 'As the file says'] as const;
const RULES: Options<string | undefined> = [AS_GIVEN, ...named(RULE_NAMES)];
const SIDES_TO_MOVE: Options<Side | undefined> = [
  AS_GIVEN,
  ['first', 'The side that opens'],
  ['second', 'The other side'],
];

const COORDS: Options<Coords | undefined> = [AS_GIVEN, ['standard', 'With i'], ['go', 'Without i']];

export function OpenDialog({ app }: AppProps): JSX.Element {
  const file = useSignal<File | undefined>(undefined);
  const text = useSignal('');
  const rule = useSignal<string | undefined>(undefined);
  const size = useSignal('');
  const number = useSignal('');
  const toMove = useSignal<Side | undefined>(undefined);
  const coords = useSignal<Coords | undefined>(undefined);
  const encoding = useSignal('');
  const picker = useRef<HTMLInputElement>(null);
  const last = app.source.value;

  /** A file and a text are never both on show: the later takes the other's place. */
  function give(given: { file?: File; text?: string }): void {
    file.value = given.file;
    text.value = given.text ?? '';
    if (!given.file && picker.current) picker.current.value = '';
  }

  async function chosenSource(): Promise<PageFile> {
    if (text.value.trim()) return { name: 'the pasted text', content: text.value };
    const source = file.value ? await sourceOf(file.value) : last;
    if (!source) throw new InputError('choose a file, or paste a game');
    return source;
  }

  function options(): ReadingChoices {
    const game = number.value.trim() ? Number(number.value) : undefined;
    if (game !== undefined && !Number.isInteger(game))
      throw new InputError('the game number is a whole number');
    return {
      game,
      rule: rule.value ? parseRule(rule.value) : undefined,
      size: size.value.trim() ? parseSize(size.value) : undefined,
      coords: coords.value,
      encoding: encoding.value.trim() || undefined,
      toMove: toMove.value,
      captured: toMove.value && EMPTY_SETUP.captured,
    };
  }

  return (
    <Dialog
      app={app}
      title="Open a game"
      submitLabel="Open"
      onSubmit={async () => app.open(await chosenSource(), options())}
    >
      <label class="field">
        <span>File: SGF, psq, RenLib, RIF, PGN, a ZIP of them, or a proof</span>
        <input
          type="file"
          ref={picker}
          onChange={({ currentTarget }) => give({ file: currentTarget.files?.[0] })}
        />
      </label>
      <label class="field">
        <span>Or paste moves, a link, a diagram or a file's text</span>
        <textarea
          rows={3}
          placeholder="h8 i9 j10"
          spellcheck={false}
          value={text.value}
          onInput={({ currentTarget }) => give({ text: currentTarget.value })}
        />
      </label>
      {last && !file.value && !text.value && <p class="note">With neither, {last.name} is read again.</p>}
      <Row>
        <Select label="Rule" options={RULES} value={rule.value} onChange={into(rule)} />
        <TextField label="Board size" value={size.value} hint={AS_GIVEN[1]} onChange={into(size)} />
      </Row>
      <Row>
        <Select
          label="To move, in a diagram"
          options={SIDES_TO_MOVE}
          value={toMove.value}
          onChange={into(toMove)}
        />
        <TextField label="Game number" value={number.value} hint="1" onChange={into(number)} />
      </Row>
      <Row>
        <Select label="Column letters" options={COORDS} value={coords.value} onChange={into(coords)} />
        <TextField
          label="Text encoding"
          value={encoding.value}
          hint="Guessed, or gbk"
          onChange={into(encoding)}
        />
      </Row>
    </Dialog>
  );
}
