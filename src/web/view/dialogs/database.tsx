import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { ImportReport } from '../../../database/import.js';
import { InputError } from '../../../game/errors.js';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import type { ExportChoice } from '../../state/exploring.js';
import { sourceOf } from '../../state/files.js';
import { causeOf } from '../../state/notices.js';
import { type AppProps, into, named, type Options, Select } from '../controls.js';
import { download } from '../download.js';
import { Dialog } from './dialog.js';

const RULES: Options<string | undefined> = [[undefined, 'As the file says'], ...named(RULE_NAMES)];

const EXPORTS: Options<ExportChoice> = [
  ['tessera', "Everything, as Tessera's database"],
  ['sgf', 'Games and positions, as SGF'],
  ['renlib', 'One tree, as a RenLib library'],
  ['rapfi', "Positions, as Rapfi's database"],
];

const FAULTS_LISTED = 20;

export function ImportDialog({ app }: AppProps): JSX.Element {
  const files = useSignal<readonly File[]>([]);
  const rule = useSignal<string | undefined>(undefined);
  const progress = useSignal('');

  /** A file that fails does not stop the others. The dialog stays open to name what was left out. */
  async function importAll(): Promise<void> {
    if (files.value.length === 0) throw new InputError('choose a file');
    const total = { games: 0, skipped: 0, positions: 0, bad: 0, faults: [] as string[] };
    for (const file of files.value) {
      const onProgress = ({ games, positions }: ImportReport): void =>
        into(progress)(`Reading ${file.name}: ${games} games, ${positions} positions…`);
      try {
        progress.value = `Reading ${file.name}…`;
        const options = { rule: rule.value ? parseRule(rule.value) : undefined };
        const report = await app.explore.import(await sourceOf(file), options, onProgress);
        for (const key of ['games', 'skipped', 'positions', 'bad'] as const) total[key] += report[key];
        total.faults.push(...report.faults);
      } catch (error) {
        total.bad++;
        total.faults.push(causeOf(error));
      }
    }
    const { games, positions, skipped, bad, faults } = total;
    const text = `Kept: games ${games}, positions ${positions}.${skipped ? ` Games that were there already: ${skipped}.` : ''}`;
    progress.value = text;
    app.state.notices.show({ text });
    if (bad > 0) throw new InputError([`Left out: ${bad}.`, ...faults.slice(0, FAULTS_LISTED)].join('\n'));
  }

  return (
    <Dialog app={app} title="Import into the database" submitLabel="Import" onSubmit={importAll}>
      <label class="field">
        <span>Files: games in any format, ZIPs, libraries, or a database of Tessera's or Rapfi's</span>
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => into(files)([...(currentTarget.files ?? [])])}
        />
      </label>
      <Select label="Rule" options={RULES} value={rule.value} onChange={into(rule)} />
      <p class="note" aria-live="polite">
        {progress.value || 'They stay in this browser.'}
      </p>
    </Dialog>
  );
}

export function ExportDialog({ app }: AppProps): JSX.Element {
  const format = useSignal(EXPORTS[0][0]);
  const save = async (): Promise<void> => download(app, await app.explore.export(format.value));
  return (
    <Dialog app={app} title="Export the database" submitLabel="Download" onSubmit={save}>
      <Select label="Format" options={EXPORTS} value={format.value} onChange={into(format)} />
    </Dialog>
  );
}
