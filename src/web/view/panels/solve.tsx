import type { JSX } from 'preact';
import { formatMoves } from '../../../game/notation.js';
import type { Point } from '../../../game/types.js';
import type { SolveMode } from '../../../solver/types.js';
import type { KeptProof } from '../../state/open-game.js';
import { describeOutcome } from '../../state/solving.js';
import { type AppProps, Button, compact, into, named, type Options, Row, Select } from '../controls.js';
import { download } from '../download.js';

const MODES: Options<SolveMode> = [
  ['vct', 'Threes and fours (VCT)'],
  ['vcf', 'Fours only (VCF)'],
  ['any', 'Any moves, quiet ones too'],
];
const DEPTHS: Options<number | undefined> = [[undefined, 'Any number'], ...named([2, 3, 4, 5, 6, 8, 10, 15])];
const TIMES: Options<number> = [2, 10, 60, 600].map((seconds) => [1000 * seconds, `${seconds} s`]);
const DEFENCES_LISTED = 24;

export function SolvePanel({ app }: AppProps): JSX.Element {
  const { solve, state } = app;
  const finding = solve.finding.value;
  const progress = solve.progress.value;
  if (solve.kept.value) return <ProofGuide app={app} proof={solve.kept.value} />;
  const disabled = !!state.game.result || !!progress;
  return (
    <>
      <Row>
        <Select label="Attack with" options={MODES} value={solve.mode.value} onChange={into(solve.mode)} />
        {solve.mode.value === 'any' && (
          <Select
            label="Turns at most"
            options={DEPTHS}
            value={solve.depth.value}
            onChange={into(solve.depth)}
          />
        )}
        <Select label="Time limit" options={TIMES} value={solve.timeMs.value} onChange={into(solve.timeMs)} />
      </Row>
      <Row>
        <Button label="Find a win" look="primary" disabled={disabled} onClick={() => solve.start('win')} />
        <Button label="Show the threat" disabled={disabled} onClick={() => solve.start('threat')} />
        <Button label="Defend" disabled={disabled} onClick={() => solve.start('defend')} />
      </Row>
      {progress && (
        <Row>
          <p class="note">
            Solving… {compact(progress.nodes)} nodes
            {progress.positions && `, ${compact(progress.positions.proved)} positions proved`}
          </p>
          <Button label="Stop" onClick={() => state.thinker.stop()} />
        </Row>
      )}
      {finding && <p class="verdict">{describeOutcome(finding)}</p>}
      {finding?.solution.result === 'win' && <Defences app={app} turns={finding.solution.defences ?? []} />}
    </>
  );
}

function ProofGuide({ app, proof }: AppProps & { readonly proof: KeptProof }): JSX.Element {
  return (
    <>
      <p class="verdict">{proof.verdict}</p>
      <p class="note">
        Step through the proof below. Where the defender has a choice, pick a lettered point.
      </p>
      <Row>
        <Button label="Leave the proof" onClick={() => app.solve.leaveProof()} />
        <Button
          label="Save the proof"
          onClick={() => download(app, { name: 'proof.json', content: proof.text })}
        />
      </Row>
    </>
  );
}

function Defences({ app, turns }: AppProps & { readonly turns: readonly (readonly Point[])[] }): JSX.Element {
  const { game, coords } = app.state;
  return (
    <fieldset class="row variations" aria-label="Defences">
      {turns.slice(0, DEFENCES_LISTED).map((turn, index) => (
        <Button
          key={index}
          label={formatMoves(turn, game.size, coords)}
          onClick={() => app.attempt(() => app.solve.take(turn))}
        />
      ))}
    </fieldset>
  );
}
