// The key dialog's form: which commands the reader has chosen, and on which keys.

import { byId, render } from './dom.js';

/** What each choice does, and the fields that it takes. */
const VERBS = {
  admit: ['', []],
  block: ['Refuses every request of this key for a time.', ['part', 'for']],
  override: ['Gives this key a limit of its own for a time.', ['part', 'limit', 'for']],
  remove: ["Takes away this key's own limit.", ['part']],
  reset: ["Forgets this key's usage, and lifts any block or ban.", ['part']],
  unblock: ["Lifts this key's block or ban, and keeps its usage.", ['part']],
};

/** What each command of a remedy does. */
const STEPS = {
  unblock: () => 'Lifts the block or ban.',
  reset: ({ part = 'the limit' }) => `Forgets the usage of ${part}, and lifts its ban.`,
  override: ({ part = 'the limit', limit }) => `Raises ${part} to ${limit} for a time, and keeps its usage.`,
};

export const form = byId('command-form');
const fields = form.elements;

/** The limit that an override is most likely for. */
function likelyLimit({ limits }) {
  const by = (mark) => limits.find((limit) => limit[mark]);
  return by('isRefusing') ?? by('hasRefused') ?? by('isOverridden') ?? limits[0];
}

const chosenLimit = ({ limits }) => limits.find(({ name }) => name === fields.part.value);

/** Gives the fields that depend on `changed` their first values. */
export function fillFields(usage, changed) {
  const isOverride = fields.verb.value === 'override';
  if (changed === 'verb') {
    const parts = usage.hasParts ? usage.limits.map(({ name }) => name) : [];
    // One new limit cannot suit every entry.
    const choices = isOverride || parts.length === 0 ? parts : ['', ...parts];
    const first = isOverride ? likelyLimit(usage)?.name : '';
    fields.part.replaceChildren(
      ...choices.map((name) => new Option(name || 'All', name, false, name === first)),
    );
  }
  if (changed === 'verb' || changed === 'part')
    fields.limit.value = (chosenLimit(usage) ?? usage.limits[0])?.limit ?? '';
}

/** Clears what was typed for another key. A key that is refused starts on what lets it in, unless `verb` is another aim. */
export function startForm(usage, verb) {
  form.reset();
  const likely = usage.limits.some(({ hasRefused }) => hasRefused) ? 'override' : 'block';
  const admits = usage.remedy.length > 0 && (verb === undefined || verb === 'unblock');
  fields.verb.value = admits ? 'admit' : (verb ?? likely);
  fillFields(usage, 'verb');
}

export function showForm(usage) {
  const { remedy } = usage;
  const verb = fields.verb.value;
  const [effect, names] = VERBS[verb];
  form.querySelector('[value=admit]').disabled = remedy.length === 0 && verb !== 'admit';
  for (const name of ['part', 'limit', 'for'])
    fields[name].disabled = !names.includes(name) || (name === 'part' && fields.part.length === 0);
  // Without a time, an override keeps its end.
  fields.for.required = verb === 'block';
  const steps =
    remedy.map((act) => STEPS[act.verb](act.flags)).join(' ') || 'Nothing is known to refuse this key.';
  const on = verb !== 'admit' && chosenLimit(usage)?.on;
  render('command-effect', verb === 'admit' ? steps : effect, Boolean(on) && ` This limit's key is ${on}.`);
}

/** Each has a `verb`, a `target` and `flags`. A command on one entry of `limits` is on that entry's own key. */
export function chosenActs(usage) {
  const { verb, ...typed } = Object.fromEntries(new FormData(form));
  if (verb === 'admit') return usage.remedy;
  const flags = { limit: typed.limit, for: typed.for, remove: verb === 'remove', part: typed.part };
  const { target } = chosenLimit(usage) ?? usage;
  return [{ verb: flags.remove ? 'override' : verb, target, flags }];
}
