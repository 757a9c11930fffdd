import type { JSX } from 'preact';
import { describeRule, optionsOf } from '../../../game/rule-text.js';
import { parseRule, RULE_NAMES } from '../../../game/rules.js';
import type { Rule } from '../../../game/types.js';
import { Check, named, Row, Select, TextField } from '../controls.js';

interface RuleFieldsProps {
  readonly rule: Rule;
  readonly onRule: (rule: Rule) => void;
  /** As typed. Empty for the rule's own. */
  readonly size: string;
  readonly onSize: (size: string) => void;
}

/** A game, its size, and the options that make sense in it. */
export function RuleFields({ rule, onRule, size, onSize }: RuleFieldsProps): JSX.Element {
  const [base] = rule.name.split('+');
  return (
    <>
      <Row>
        <Select
          label="Rule"
          options={named(RULE_NAMES)}
          value={base}
          onChange={(name) => onRule(parseRule(name))}
        />
        <TextField label="Board size" value={size} hint={`${rule.size.width}, or 20x15`} onChange={onSize} />
      </Row>
      <p class="note">{describeRule(rule)}</p>
      <fieldset class="options" aria-label="Options">
        {optionsOf(rule).map(({ name, meaning, isChosen, toggled }) => (
          <Check
            key={name}
            label={name}
            meaning={meaning}
            value={isChosen}
            disabled={!toggled}
            onChange={() => toggled && onRule(toggled)}
          />
        ))}
      </fieldset>
    </>
  );
}
