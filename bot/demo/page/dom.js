// Describes elements as data and updates the document in place, so that focus, scroll position
// and a finger on a button all survive an edit. Strings only ever become text nodes.

/** An element: `key` names it among its siblings, `on` holds its listeners, the rest are attributes. */
export function h(tag, { key, on = {}, ...attributes } = {}, ...children) {
  return { tag, key, on, attributes, children };
}

const drawn = new WeakMap();

/** Makes the children of `parent` match `children`, keeping every node that is still wanted. */
export function draw(parent, children) {
  const wanted = identified(children.flat(Infinity).filter(Boolean));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = drawn.get(node)?.identity;
    if (wanted.has(identity)) kept.set(identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(child);
    update(node, identity, child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function identified(children) {
  const seen = new Map();
  return new Map(
    children.map((child) => {
      const kind = `${child.tag} ${child.key}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return [`${kind} ${seen.get(kind)}`, child];
    }),
  );
}

function create(child) {
  return typeof child === "string" ? new Text() : document.createElement(child.tag);
}

function update(node, identity, child) {
  const before = drawn.get(node)?.child;
  drawn.set(node, { identity, child });
  if (typeof child === "string") {
    if (child !== before) node.data = child;
    return;
  }
  for (const name of Object.keys({ ...before?.attributes, ...child.attributes })) {
    if (child.attributes[name] !== before?.attributes[name])
      set(node, name, child.attributes[name]);
  }
  for (const event of Object.keys({ ...before?.on, ...child.on })) {
    node[`on${event}`] = child.on[event] ?? null;
  }
  draw(node, child.children);
}

function set(node, name, value) {
  if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
  else if (value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, value);
  if (name === "src") markUntilLoaded(node);
}

/** Lets the style sheet tell an image that is on its way from the one that it replaces. */
function markUntilLoaded(image) {
  image.toggleAttribute("data-loading", !image.complete);
  image.onload = image.onerror = () => image.removeAttribute("data-loading");
}
