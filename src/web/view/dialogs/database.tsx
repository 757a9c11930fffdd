import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ImportReport } from '../../../database/import.js';
import type { Import } from '../../../database/imports.js';
import { describePassedOver } from '../../../formats/collection.js';
import { InputError } from '../../../game/errors.js';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import type { ExportChoice } from '../../state/exploring.js';
import { sourceOf } from '../../state/files.js';
import { causeOf } from '../../state/notices.js';
import { type AppProps, Button, into, named, type Options, Select } from '../controls.js';
import { download } from '../download.js';
import { Dialog } from './dialog.js';

const RULES: Options<string | undefined> = [
  [undefined, "As the file says, or else the board's"],
  ...named(RULE_NAMES),
];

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
  const finished = useSignal(0);

  /** A file that fails does not stop the others. The dialog stays open to name what was left out. */
  async function importAll(): Promise<void> {
    if (files.value.length === 0) throw new InputError('choose a file');
    const total = { games: 0, skipped: 0, positions: 0, bad: 0, faults: [] as string[] };
    const remarks = new Set<string>();
    for (const file of files.value) {
      const onProgress = ({ games, positions }: ImportReport): void =>
        into(progress)(`Reading ${file.name}: ${games} games, ${positions} positions…`);
      try {
        progress.value = `Reading ${file.name}…`;
        const options = { rule: rule.value ? parseRule(rule.value) : undefined };
        const report = await app.explore.import(await sourceOf(file), options, onProgress);
        for (const key of ['games', 'skipped', 'positions', 'bad'] as const) total[key] += report[key];
        total.faults.push(...report.faults);
        for (const name of report.assumed) remarks.add(`Where no rule was named, ${name} was assumed.`);
        for (const warning of report.warnings) remarks.add(`Note: ${warning}.`);
        if (report.passedOver > 0)
          remarks.add(`Note: ${describePassedOver(report.passedOver, report.passedOverNames)}.`);
      } catch (error) {
        total.bad++;
        total.faults.push(causeOf(error));
      }
    }
    const { games, positions, skipped, bad, faults } = total;
    const kept = `Kept: games ${games}, positions ${positions}.${skipped ? ` Games that were there already: ${skipped}.` : ''}`;
    const text = [kept, ...remarks].join(' ');
    progress.value = text;
    finished.value++;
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
      <EarlierImports app={app} key={finished.value} />
    </Dialog>
  );
}

/** An undo cannot itself be undone without the file, so it asks once more. */
function EarlierImports({ app }: AppProps): JSX.Element {
  const imports = useSignal<readonly Import[]>([]);
  const doubted = useSignal<number | undefined>(undefined);
  const list = async (): Promise<void> => into(imports)((await app.explore.imports()).toReversed());
  useEffect(() => void app.attempt(list), []);
  const undo = async (id: number): Promise<void> => {
    const { games, positions } = await app.explore.undoImport(id);
    app.state.notices.show({ text: `Removed: games ${games}, positions ${positions}.` });
    await list();
  };
  const row = ({ id, file, games, positions }: Import): JSX.Element => (
    <li key={id}>
      <span>
        {file} <small>{`games ${games}, positions ${positions}`}</small>
      </span>
      {doubted.value === id ? (
        <Button label="Remove all that it gave" onClick={() => app.attempt(() => undo(id))} />
      ) : (
        <Button label="Undo import" look="quiet" onClick={() => into(doubted)(id)} />
      )}
    </li>
  );
  return (
    <ol class="imports" aria-label="Earlier imports">
      {imports.value.map(row)}
    </ol>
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
