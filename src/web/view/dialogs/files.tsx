import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { linkOf } from '../../../formats/link.js';
import type { WritableFormat } from '../../../formats/table.js';
import { InputError } from '../../../game/errors.js';
import { parseSize } from '../../../game/notation.js';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import { EMPTY_SETUP } from '../../../game/state.js';
import type { Side } from '../../../game/types.js';
import { sceneOf } from '../../../render/scene.js';
import { writeSvg } from '../../../render/svg.js';
import { download, type OpenOptions, type Source, saveGame, sourceOf } from '../../state/files.js';
import { type AppProps, Button, into, named, type Options, Row, Select, TextField } from '../controls.js';
import { Dialog } from './dialog.js';

const AS_GIVEN = [undefined, 'As the file says'] as const;
const RULES: Options<string | undefined> = [AS_GIVEN, ...named(RULE_NAMES)];
const SIDES_TO_MOVE: Options<Side | undefined> = [
  AS_GIVEN,
  ['first', 'The side that opens'],
  ['second', 'The other side'],
];

const FORMATS: Options<WritableFormat | 'svg'> = [
  ['sgf', 'SGF, with variations and comments'],
  ['renlib', 'RenLib, with variations and comments'],
  ['psq', 'Piskvork (psq)'],
  ['pos', 'The moves as text'],
  ['ascii', 'A diagram as text'],
  ['svg', 'A picture of the board (SVG)'],
];

export function OpenDialog({ app }: AppProps): JSX.Element {
  const file = useSignal<File | undefined>(undefined);
  const text = useSignal('');
  const rule = useSignal<string | undefined>(undefined);
  const size = useSignal('');
  const number = useSignal('');
  const toMove = useSignal<Side | undefined>(undefined);
  const last = app.source.value;

  async function chosenSource(): Promise<Source> {
    if (text.value.trim()) return { name: 'the pasted text', content: text.value };
    const source = file.value ? await sourceOf(file.value) : last;
    if (!source) throw new InputError('choose a file, or paste a game');
    return source;
  }

  function options(): OpenOptions {
    const game = number.value.trim() ? Number(number.value) : undefined;
    if (game !== undefined && !Number.isInteger(game))
      throw new InputError('the game number is a whole number');
    return {
      game,
      rule: rule.value ? parseRule(rule.value) : undefined,
      size: size.value.trim() ? parseSize(size.value) : undefined,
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
        <input type="file" onChange={({ currentTarget }) => into(file)(currentTarget.files?.[0])} />
      </label>
      <label class="field">
        <span>Or paste moves, a diagram or a file's text</span>
        <textarea
          rows={3}
          placeholder="h8 i9 j10"
          spellcheck={false}
          onInput={({ currentTarget }) => into(text)(currentTarget.value)}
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
    </Dialog>
  );
}

export function SaveDialog({ app }: AppProps): JSX.Element {
  const { study, game, coords, notices, preferences } = app.desk;
  const format = useSignal(FORMATS[0][0]);
  const copyLabel = useSignal('Copy');
  const link = new URL(linkOf(game), location.href).href;

  function save(): void {
    if (format.value === 'svg') {
      download('board.svg', writeSvg(sceneOf(game, preferences.value)));
      return;
    }
    const dropped = saveGame(study, format.value, { coords });
    if (dropped.length > 0)
      notices.show({ text: `That format has no place for the ${dropped.join(' and ')}.` });
  }

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      copyLabel.value = 'Copied';
    } catch {
      copyLabel.value = 'Copy it by hand';
    }
  }

  return (
    <Dialog app={app} title="Save or share" submitLabel="Download" onSubmit={save}>
      <Select label="Format" options={FORMATS} value={format.value} onChange={into(format)} />
      <Row>
        <label class="field">
          <span>Link to this position</span>
          <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
        <Button label={copyLabel.value} onClick={copy} />
      </Row>
    </Dialog>
  );
}
