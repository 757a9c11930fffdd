import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { linkOf } from '../../../formats/link.js';
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from '../../../formats/table.js';
import { labelsOf, sceneOf } from '../../../render/scene.js';
import { writeSvg } from '../../../render/svg.js';
import type { Download } from '../../state/files.js';
import { type AppProps, Button, into, type Options, Row, Select } from '../controls.js';
import { download } from '../download.js';
import { Dialog } from './dialog.js';

const CHOICES: Options<WritableFormat | 'svg'> = [
  ...WRITABLE_FORMATS.map((format) => {
    const { title, keeps } = FORMATS[format];
    return [
      format,
      keeps?.includes('variations') ? `${title}, with variations and comments` : title,
    ] as const;
  }),
  ['svg', 'A picture of the board (SVG)'],
];

export function SaveDialog({ app }: AppProps): JSX.Element {
  const { here } = app.mode.tree;
  const format = useSignal<WritableFormat | 'svg'>('sgf');
  const copyLabel = useSignal('Copy');
  const link = new URL(linkOf(here.game), location.href).href;

  async function save(): Promise<void> {
    const picture = (): Download => {
      const labels = labelsOf(here.data);
      return {
        name: 'board.svg',
        content: writeSvg(sceneOf(here.game, { ...app.state.preferences.value, labels })),
      };
    };
    download(app, format.value === 'svg' ? picture() : await app.save(format.value));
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
      {app.mode.tree !== app.state.tree && (
        <p class="note">This saves the proof. Leave it to save the game.</p>
      )}
      <Select label="Format" options={CHOICES} value={format.value} onChange={into(format)} />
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
