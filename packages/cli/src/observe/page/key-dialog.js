// From a key on the page to the command that acts on it. The key is fetched in full only to reveal or copy it.

import { ask } from './api.js';
import { keyCommand } from './command.js';
import { chosenActs, fillFields, form, showForm, startForm } from './command-form.js';
import { byId, element, rememberFocus, render } from './dom.js';
import { showUsage } from './key-usage.js';

const dialog = byId('key-dialog');

/**
 * The key that the dialog is open on: its `id`, `limiter` and `label`, its `usage` once that is read, and while it is
 * revealed, `full`: the keys in full by their ids.
 */
let chosen;
/** The latest data, for how a command reaches the same store. */
let connection;

/** A button that opens the dialog on a key, from any panel. `verb` is the command that it suggests. */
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

function commandOf(limiter, acts, full = {}) {
  return acts
    .map(({ verb, target, flags }) =>
      keyCommand(verb, limiter, full[target.id] ?? target, { ...flags, ...connection.flags }),
    )
    .join(' && ');
}

function showCommand({ limiter, usage, full }) {
  showForm(usage);
  const acts = chosenActs(usage);
  byId('copy-command').disabled = acts.length === 0;
  if (acts.some(({ target }) => target.needsRevealing && !full?.[target.id]))
    return render(
      'command-text',
      element('small', {}, 'Reveal the key to see the command here, or copy it.'),
    );
  // Each word is a box, so that a line does not break between the dashes of a flag.
  const words = commandOf(limiter, acts, full).split(/(?<= )/);
  render('command-text', ...words.map((word) => element('span', 'word', word)));
}

function show() {
  const { id, limiter, label, usage, full } = chosen;
  const { variable, store } = connection;
  const login = variable ? ` It holds no password: set ${variable} to your login for ${store}.` : '';
  render('key-limiter', limiter);
  render('key-text', full?.[id].key ?? label);
  render('reveal-key', full ? 'Hide' : 'Reveal');
  render(
    'command-note',
    `This page changes nothing. Run the command in a shell, in your project's folder.${login}`,
  );
  showUsage(chosen);
  // Until it is known why the key is refused, the form might offer the wrong act.
  form.hidden = !usage;
  if (usage) showCommand(chosen);
  else render('command-text');
}

async function readUsage(opened) {
  const { id, limiter, label, verb } = opened;
  const [isFirst, hadEntries] = [!opened.usage, opened.readAt !== undefined];
  opened.isReading = true;
  try {
    Object.assign(opened, {
      usage: await ask('usage', { id, limiter }),
      readAt: Date.now(),
      failure: undefined,
    });
  } catch ({ message }) {
    opened.failure = message;
    // Without the store the entries are not known, and a command then acts on them all.
    opened.usage ??= { target: { id, key: label }, limits: [], remedy: [], notes: [] };
  }
  opened.isReading = false;
  if (chosen !== opened) return;
  if (isFirst) startForm(opened.usage, verb);
  else if (!hadEntries && opened.readAt) fillFields(opened.usage, 'verb');
  show();
}

export function refreshKeyDialog({ data }) {
  connection = data ?? connection;
  if (dialog.open && !chosen.isReading) readUsage(chosen);
}

export function openKey({ id, limiter, label, verb }, restoreFocus) {
  chosen = { id, limiter, label, verb, restoreFocus };
  render('key-result');
  show();
  dialog.showModal();
  readUsage(chosen);
}

/** Runs `work` on a promise of some keys in full, by their ids, and says how it went. */
async function withFullKeys(ids, work, success) {
  const full = Promise.all([...new Set(ids)].map(async (id) => [id, await ask('key', { id })])).then(
    Object.fromEntries,
    () => {
      throw new Error('The dashboard command has ended or restarted, and no longer has this key.');
    },
  );
  render('key-result');
  try {
    await Promise.all([full, work(full)]);
    render('key-result', success);
  } catch (error) {
    render('key-result', element('span', 'toned bad', error.message));
  }
}

/** The clipboard is handed a promise, because Safari lets a page write to it only during the click. */
function copy(ids, textOf, success) {
  const write = (full) => navigator.clipboard.write([new ClipboardItem({ 'text/plain': full.then(textOf) })]);
  return withFullKeys(ids, write, success);
}

const idsOf = (items) => items.map(({ target }) => target.id);

function toggleKey() {
  const opened = chosen;
  const showAs = (full) => {
    opened.full = dialog.open ? full : undefined;
    show();
  };
  if (opened.full) return showAs(undefined);
  const { limits = [], remedy = [] } = opened.usage ?? {};
  return withFullKeys([opened.id, ...idsOf([...limits, ...remedy])], (full) => full.then(showAs));
}

document.addEventListener('click', ({ target }) => {
  const button = target.closest('button[data-id]');
  if (button) openKey(button.dataset, rememberFocus(button, button.closest('[id]')));
});
dialog.addEventListener('close', () => {
  // The event comes late, and the dialog may be open on the next key by then.
  if (dialog.open) return;
  chosen.full = undefined;
  show();
  if (document.activeElement === document.body || dialog.contains(document.activeElement))
    chosen.restoreFocus?.();
});
byId('close-key').addEventListener('click', () => dialog.close());
byId('reveal-key').addEventListener('click', toggleKey);
byId('copy-key').addEventListener('click', () => {
  const { id } = chosen;
  copy([id], (full) => full[id].text, 'Copied the key.');
});
form.addEventListener('input', ({ target }) => {
  fillFields(chosen.usage, target.name);
  render('key-result');
  show();
});
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const { limiter, usage } = chosen;
  const acts = chosenActs(usage);
  copy(idsOf(acts), (full) => commandOf(limiter, acts, full), 'Copied the command.');
});
