import { useComputed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { linkOf } from '../../../formats/link.js';
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from '../../../formats/table.js';
import { labelsOf, sceneOf } from '../../../render/scene.js';
import { writeSvg } from '../../../render/svg.js';
import { stemOf } from '../../state/saving.js';
import { type AppProps, Button, Check, into, type Options, Row, Select, TextField } from '../controls.js';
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
  const { offered, isOfProof } = app.save;
  const name = useSignal(offered.stem);
  const format = useSignal<WritableFormat | 'svg'>(offered.format);
  const withReview = useSignal(true);
  const remark = useComputed(() => (format.value === 'svg' ? '' : app.save.remarkOn(format.value)));
  const copyLabel = useSignal('Copy');
  const link = new URL(linkOf(here.game), location.href).href;

  async function save(): Promise<void> {
    const [stem, chosen] = [stemOf(name.value), format.value];
    if (chosen === 'svg') {
      const scene = sceneOf(here.game, { ...app.state.preferences.value, labels: labelsOf(here.data) });
      return download(app, { name: `${stem}.svg`, content: writeSvg(scene) });
    }
    download(app, await app.save.file(chosen, { stem, withReview: withReview.value }));
    app.save.remember({ stem, format: chosen });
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
      {isOfProof && <p class="note">This saves the proof. Leave it to save the game.</p>}
      <Select label="Format" options={CHOICES} value={format.value} onChange={into(format)} />
      <TextField label="File name" value={name.value} onChange={into(name)} />
      {format.value === 'sgf' && !isOfProof && app.review.hasGrades && (
        <Check label="With the review" value={withReview.value} onChange={into(withReview)} />
      )}
      {remark.value && <p class="note">{remark.value}</p>}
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
