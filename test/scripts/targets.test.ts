import { expect, test } from 'vitest';
import { TARGETS } from '../../scripts/executable/targets.js';

test("of what goes to Gomocup, only the executable's name starts with pbrain-", () => {
  const { file, archive } = TARGETS.windows;
  expect(file).toMatch(/^pbrain-.*\.exe$/);
  expect(archive).toMatch(/^(?!pbrain-).*\.zip$/);
});
