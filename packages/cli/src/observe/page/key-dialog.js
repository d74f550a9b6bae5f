// From a key on the page to the command that acts on it. The key is fetched in full only to reveal or copy it.

import { ask } from './api.js';
import { keyCommand } from './command.js';
import { byId, element, render } from './dom.js';

/** What each command does, and the fields that it takes. */
const VERBS = {
  block: ['Refuses every request of this key for a time.', ['part', 'for']],
  override: ['Gives this key a limit of its own for a time.', ['part', 'limit', 'for']],
  remove: ["Takes away this key's own limit.", ['part']],
  reset: ["Forgets this key's usage, and lifts any block or ban.", ['part']],
  unblock: ["Lifts this key's block or ban, and keeps its usage.", ['part']],
};

const dialog = byId('key-dialog');
const form = byId('command-form');
const fields = form.elements;

/** The key that the dialog is open on: its `id`, `limiter`, `label` and `parts`, and once revealed, `full`. */
let chosen;
/** The latest data, for how a command reaches the same store. */
let connection;

/** A button that opens the dialog on a key, from any panel. `verb` is the command that it offers first. */
export function keyButton({ id, limiter, key, verb }, text) {
  const data = { 'data-id': id, 'data-limiter': limiter, 'data-label': key, 'data-verb': verb };
  const attributes = {
    type: 'button',
    class: text ? '' : 'key',
    'aria-haspopup': 'dialog',
    title: 'Look up, reveal, block, override or reset',
    ...data,
  };
  return element('button', attributes, text ?? element('code', {}, key));
}

export function noteConnection({ data }) {
  connection = data ?? connection;
}

function commandFor({ key, isLiteral }) {
  const { verb, ...typed } = Object.fromEntries(new FormData(form));
  const flags = {
    limit: typed.limit,
    for: typed.for,
    remove: verb === 'remove',
    part: typed.part,
    literal: isLiteral,
    ...connection.flags,
  };
  return keyCommand(flags.remove ? 'override' : verb, chosen.limiter, key, flags);
}

function show() {
  const { limiter, label, parts, full } = chosen;
  const [effect, names] = VERBS[fields.verb.value];
  // One new limit cannot suit every entry.
  const choices = fields.verb.value === 'override' ? parts : ['', ...parts];
  const part = choices.includes(fields.part.value) ? fields.part.value : choices[0];
  if (fields.part.length !== choices.length)
    fields.part.replaceChildren(
      ...choices.map((name) => new Option(name || 'All', name, false, name === part)),
    );
  for (const name of ['part', 'limit', 'for'])
    fields[name].disabled = !names.includes(name) || (name === 'part' && parts.length === 0);
  // Without a time, an override keeps its end.
  fields.for.required = fields.verb.value === 'block';

  const { variable, store } = connection;
  const login = variable ? ` It holds no password: set ${variable} to your login for ${store}.` : '';
  render('key-limiter', limiter);
  render('key-text', full?.key ?? label);
  render('reveal-key', full ? 'Hide' : 'Reveal');
  render('command-effect', effect);
  // Each word is a box, so that a line does not break between the dashes of a flag.
  render(
    'command-text',
    ...commandFor(full ?? { key: label })
      .split(/(?<= )/)
      .map((word) => element('span', 'word', word)),
  );
  render(
    'command-note',
    `This page changes nothing. Run the command in a shell; the copy has the key in full.${login}`,
  );
  render('key-result');
}

function showUsage({ limits, notes }) {
  const line = ({ name, rule, state, remarks, isBlocked }) =>
    element(
      'p',
      {},
      element('b', isBlocked ? 'toned bad' : '', state),
      element('small', {}, element('bdi', {}, name), `, ${[rule, ...remarks].join('; ')}`),
    );
  render(
    'key-usage',
    ...limits.map(line),
    ...notes.map((note) => element('p', {}, element('small', {}, note))),
  );
}

export async function openKey({ id, limiter, label, verb = 'block' }) {
  const opened = { id, limiter, label, parts: [] };
  chosen = opened;
  fields.verb.value = verb;
  fields.part.replaceChildren();
  showUsage({ limits: [], notes: ['Reading its usage…'] });
  show();
  dialog.showModal();
  // Without the store the entries are not known, and the command then acts on them all.
  const usage = await ask('usage', { id, limiter }).catch(({ message }) => ({
    limits: [],
    notes: [`Its usage is not known. ${message}`],
  }));
  if (chosen !== opened) return;
  showUsage(usage);
  if (!usage.hasParts) return;
  opened.parts = usage.limits.map(({ name }) => name);
  show();
}

/** Runs `work` on the key in full, and says how it went. */
async function withFullKey(work, success) {
  const full = ask('key', { id: chosen.id }).catch(() => {
    throw new Error('The dashboard command has ended or restarted, and no longer has this key.');
  });
  try {
    await Promise.all([full, work(full)]);
    render('key-result', success);
  } catch (error) {
    render('key-result', element('span', 'toned bad', error.message));
  }
}

/** The clipboard is handed a promise, because Safari lets a page write to it only during the click. */
function copy(textOf, success) {
  const write = (full) => navigator.clipboard.write([new ClipboardItem({ 'text/plain': full.then(textOf) })]);
  return withFullKey(write, success);
}

function toggleKey() {
  const opened = chosen;
  const showAs = (full) => {
    opened.full = full;
    show();
  };
  return opened.full ? showAs(undefined) : withFullKey((full) => full.then(showAs));
}

document.addEventListener('click', ({ target }) => {
  const button = target.closest('button[data-id]');
  if (button) openKey(button.dataset);
});
dialog.addEventListener('close', () => {
  chosen.full = undefined;
  show();
});
byId('close-key').addEventListener('click', () => dialog.close());
byId('reveal-key').addEventListener('click', toggleKey);
byId('copy-key').addEventListener('click', () => copy(({ key }) => key, 'Copied the key.'));
form.addEventListener('input', show);
form.addEventListener('submit', (event) => {
  event.preventDefault();
  copy(commandFor, 'Copied the command.');
});
