// Whatever came from the store goes into the page as text nodes and attribute values, never as markup.

export const byId = (id) => document.getElementById(id);

/** `attributes` may be just the class. An attribute or a child that is undefined or false is left out. */
export function element(tag, attributes, ...children) {
  const isGiven = (value) => value !== undefined && value !== false;
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(
    typeof attributes === 'string' ? { class: attributes } : attributes,
  ))
    if (isGiven(value)) node.setAttribute(name, value);
  node.append(...children.filter(isGiven));
  return node;
}

export function badge(text, tone = '') {
  return element('span', `badge ${tone}`, text);
}

/** Siblings of one identity are matched in their order. `data-row` lets a row keep its node when it moves. */
const identity = (node) => `${node.nodeName} ${node.dataset?.row}`;

function update(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The page's security policy forbids setting a style as an attribute.
    if (name === 'style') node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  updateChildren(node, [...model.childNodes]);
  return node;
}

function updateChildren(parent, models) {
  const unused = Map.groupBy(parent.childNodes, identity);
  const children = models.map((model) => {
    const node = unused.get(identity(model))?.shift();
    return node ? update(node, model) : model;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  for (const [i, child] of children.entries())
    if (parent.childNodes[i] !== child) parent.insertBefore(child, parent.childNodes[i] ?? null);
}

/** Notes one end of the selection. The function that it returns finds that place again after an update. */
function bookmark(node, offset) {
  const lengthOf = () => node.length ?? node.childNodes.length;
  const wasAtEnd = offset > 0 && offset === lengthOf();
  return () => [node, wasAtEnd ? lengthOf() : Math.min(offset, lengthOf())];
}

/** Notes where a control stands in its list. The function that it returns focuses it, or what has taken its place. */
export function rememberFocus(control, list) {
  const place = [...list.querySelectorAll('button')].indexOf(control);
  return () => {
    const buttons = [...list.querySelectorAll('button')];
    const next = control.isConnected ? control : (buttons[place] ?? buttons.at(-1) ?? list);
    if (next === list) list.tabIndex = -1;
    next.focus({ preventScroll: true });
  };
}

/** Makes an element's content equal to `children` by editing it in place, so the selection and the focus survive. */
export function render(id, ...children) {
  const target = byId(id);
  const selection = getSelection();
  const { anchorNode, anchorOffset, focusNode, focusOffset, isCollapsed } = selection;
  const ends =
    !isCollapsed && [anchorNode, focusNode].some((node) => target.contains(node))
      ? [bookmark(anchorNode, anchorOffset), bookmark(focusNode, focusOffset)]
      : undefined;
  const focused = document.activeElement;
  const restoreFocus = target.contains(focused) && rememberFocus(focused, target);

  updateChildren(target, [...element('div', {}, ...children).childNodes]);

  if (restoreFocus && document.activeElement !== focused) restoreFocus();
  if (ends && anchorNode.isConnected && focusNode.isConnected)
    selection.setBaseAndExtent(...ends.flatMap((find) => find()));
}
