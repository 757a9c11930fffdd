/** The style and the script that a review's page carries inside it. */

export const PAGE_STYLE = `
:root { color-scheme: light dark; --page: #f7f3ea; --card: #fffdf8; --ink: #29241c; --faint: #6f6656;
  --line: #ded5c2; --accent: #1767c9; --chosen: #1767c926; }
@media (prefers-color-scheme: dark) {
  :root { --page: #191715; --card: #24211d; --ink: #ece5d8; --faint: #a69c8a; --line: #3d382f;
    --accent: #6fb0ff; --chosen: #6fb0ff33; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1rem; max-width: 78rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, p, ul, figure { margin: 0; }
h1 { font-size: 1.5rem; }
h2 { font-size: 1.1rem; }
header p, figcaption, th { color: var(--faint); }
main { display: grid; gap: 1.25rem; margin-top: 1rem; align-items: start;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); }
section { display: grid; gap: .75rem; min-width: 0; }
.board svg { width: 100%; height: auto; max-height: calc(100vh - 10rem); }
nav { display: flex; flex-wrap: wrap; gap: .4rem; justify-content: center; }
button { min-width: 2.75rem; padding: .55rem .8rem; font: inherit; color: inherit; cursor: pointer; }
button:disabled { opacity: .4; cursor: default; }
button, .card, .moves, .graph { background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
button[aria-pressed=true] { border-color: var(--accent); background: var(--chosen); }
.card { height: 7.5rem; padding: .6rem .9rem; overflow: auto; white-space: pre-line; }
ul { padding-left: 1.2rem; }
figcaption { font-size: .85rem; }
.graph { display: block; width: 100%; }
.black { fill: #2b2d31; background: #2b2d31; }
.white { fill: #f1efe9; background: #f1efe9; }
.even { stroke: #8d8d8d; stroke-dasharray: 4 4; }
.inaccuracy { --flaw: #b08900; }
.mistake { --flaw: #e06c00; }
.blunder { --flaw: #e0382a; }
.graph circle { fill: var(--flaw); stroke: #fff; stroke-width: 1.5; pointer-events: none; }
[data-step] { fill: transparent; cursor: pointer; }
[data-step].chosen { fill: #3d8bf066; background: var(--chosen); }
.moves { position: relative; max-height: max(16rem, 100vh - 32rem); overflow: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { position: sticky; top: 0; background: var(--card); font-weight: 500; }
th, td { padding: .25rem .5rem; text-align: left; white-space: nowrap; }
td { color: var(--flaw, inherit); }
td:last-child { white-space: normal; overflow-wrap: normal; }
td i { display: inline-block; width: .8em; height: .8em; margin-right: .45em; border: 1px solid #888;
  border-radius: 50%; }
`;

export const PAGE_SCRIPT = `
const byId = (id) => document.getElementById(id);
const { shapes, steps } = JSON.parse(byId('review').textContent);
const last = steps.length - 1;
let current = last;
let shownLine;

function go(number, line) {
  current = Math.max(0, Math.min(last, number));
  const { title, text, board, betterBoard, refutedBoard } = steps[current];
  const lines = { better: betterBoard, refuted: refutedBoard };
  shownLine = lines[line] && line;
  byId('stones').innerHTML = (lines[line] ?? board).map((place) => shapes[place]).join('');
  byId('title').textContent = title;
  byId('text').textContent = text;
  for (const name in lines) {
    byId(name).disabled = !lines[name];
    byId(name).setAttribute('aria-pressed', name === shownLine);
  }
  for (const element of document.querySelectorAll('[data-step]')) {
    element.classList.toggle('chosen', Number(element.dataset.step) === current);
  }
  const list = document.querySelector('.moves');
  list.scrollTop = (list.querySelector('.chosen')?.offsetTop ?? 0) - list.clientHeight / 2;
}

const actions = {
  first: () => go(0),
  back: () => go(current - 1),
  next: () => go(current + 1),
  last: () => go(last),
  better: () => go(current, shownLine !== 'better' && 'better'),
  refuted: () => go(current, shownLine !== 'refuted' && 'refuted'),
};
const keys = { Home: 'first', ArrowLeft: 'back', ArrowRight: 'next', End: 'last', b: 'better', r: 'refuted' };

addEventListener('click', ({ target }) => {
  const step = target.closest('[data-step]')?.dataset.step;
  if (step) go(Number(step));
  else actions[target.id]?.();
});
addEventListener('keydown', (event) => {
  const action = actions[keys[event.key]];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
go(last);
`;
