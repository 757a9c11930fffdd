import type { JSX } from 'preact';
import { formatMoves } from '../../../game/notation.js';
import { colourName, opponent } from '../../../game/sides.js';
import type { Point } from '../../../game/types.js';
import type { SolveMode } from '../../../solver/types.js';
import { saveProof } from '../../state/files.js';
import type { Finding } from '../../state/solving.js';
import { type AppProps, Button, compact, into, type Options, Row, Select } from '../controls.js';

const MODES: Options<SolveMode> = [
  ['vct', 'Threes and fours (VCT)'],
  ['vcf', 'Fours only (VCF)'],
];
const TIMES: Options<number> = [2, 10, 60, 600].map((seconds) => [1000 * seconds, `${seconds} s`]);
const DEFENCES_LISTED = 24;

export function SolvePanel({ app }: AppProps): JSX.Element {
  const { solve, desk } = app;
  const finding = solve.finding.value;
  const progress = solve.progress.value;
  if (finding && solve.isInProof) return <ProofGuide app={app} finding={finding} />;
  const disabled = !!desk.game.result || !!progress;
  return (
    <>
      <Row>
        <Select label="Attack with" options={MODES} value={solve.mode.value} onChange={into(solve.mode)} />
        <Select label="Time limit" options={TIMES} value={solve.timeMs.value} onChange={into(solve.timeMs)} />
      </Row>
      <Row>
        <Button label="Find a win" look="primary" disabled={disabled} onClick={() => solve.start('win')} />
        <Button label="Show the threat" disabled={disabled} onClick={() => solve.start('threat')} />
        <Button label="Defend" disabled={disabled} onClick={() => solve.start('defend')} />
      </Row>
      {progress && (
        <Row>
          <p class="note">Solving… {compact(progress.nodes)} nodes</p>
          <Button label="Stop" onClick={() => desk.thinker.stop()} />
        </Row>
      )}
      {finding && <p class="verdict">{describeFinding(finding)}</p>}
      {finding?.solution?.result === 'win' && <Defences app={app} turns={finding.solution.defences ?? []} />}
    </>
  );
}

function ProofGuide({ app, finding }: AppProps & { readonly finding: Finding }): JSX.Element {
  const { proof } = finding;
  return (
    <>
      <p class="verdict">{describeFinding(finding)}</p>
      <p class="note">
        Step through the proof below. Where the defender has a choice, pick a lettered point.
      </p>
      <Row>
        <Button label="Leave the proof" onClick={() => app.solve.leaveProof()} />
        <Button label="Save the proof" onClick={() => app.attempt(() => proof && saveProof(proof))} />
      </Row>
    </>
  );
}

function Defences({ app, turns }: AppProps & { readonly turns: readonly (readonly Point[])[] }): JSX.Element {
  const { game, coords } = app.desk;
  return (
    <fieldset class="row variations" aria-label="Defences">
      {turns.slice(0, DEFENCES_LISTED).map((turn, index) => (
        <Button
          key={index}
          label={formatMoves(turn, game.size, coords)}
          onClick={() => app.attempt(() => app.solve.playLine(turn))}
        />
      ))}
    </fieldset>
  );
}

function describeFinding({ step: { game }, question, mode, solution }: Finding): string {
  const attacker = colourName(game.rule, question === 'win' ? game.toMove : opponent(game.toMove));
  if (!solution) return `${attacker} wins by force: the referee has checked this proof.`;
  const { result, moves, defences, undecided = [] } = solution;
  if (result === 'unknown') return 'Unknown: the solver stopped before it had an answer.';
  const means = mode === 'vcf' ? 'by fours' : 'by threes and fours';
  if (result === 'none')
    return `${attacker} ${question === 'win' ? 'has' : 'threatens'} no forced win ${means}.`;
  const win = `${attacker} ${question === 'win' ? 'wins' : 'threatens to win'} by force, in ${moves.length} ${moves.length === 1 ? 'stone' : 'stones'}.`;
  if (!defences) return win;
  const doubt = undecided.length > 0 ? ` Time ran out on ${undecided.length} of them, marked ?.` : '';
  return defences.length === 0 ? `${win} Nothing stops it.` : `${win} Defences: ${defences.length}.${doubt}`;
}
