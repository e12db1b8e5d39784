// Puts a change of wording into the open page, which takes a fraction of the time of a reload.
// Anything that a script has changed, or might want to see, is left to a reload.

const PROSE = "p,em,strong,del,a,code,br,hr,sub,sup,ul,ol,li,blockquote,h2,h3,h4,h5,h6,math,math *";
const OPAQUE = "script,style,template,textarea,select";

/** The page's own node for each node of the copy. */
const shown = new WeakMap<Node, ChildNode>();

function pair(copy: Node, node: ChildNode): void {
  shown.set(copy, node);
  for (let a = copy.firstChild, b = node.firstChild; a && b; a = a.nextSibling, b = b.nextSibling) pair(a, b);
}

/** The page as it was served: this script runs at the end of the body, before the theme's deferred ones. */
const served = document.documentElement.cloneNode(true) as HTMLElement;
pair(served, document.documentElement);

const markupOf = (node?: Node): string | undefined => (node instanceof Element ? node.outerHTML : node && node.nodeName + node.nodeValue);

const isProse = (node: Node): boolean =>
  node instanceof Element
    ? node.matches(PROSE) && !node.getAttributeNames().some((name) => name.startsWith("data-")) && [...node.childNodes].every(isProse)
    : true;

const isUntouched = (copy: Node): boolean => shown.get(copy)?.isConnected === true && markupOf(shown.get(copy)) === markupOf(copy);

const isSameContainer = (a: Node, b: Node): boolean =>
  a instanceof Element && !a.matches(OPAQUE) && a.cloneNode().isEqualNode(b.cloneNode());

type Edit = () => void;

/** Lists the edits that give a node of the copy another's children, or gives up. */
function editsFor(copy: Node, wanted: Node): Edit[] | undefined {
  const [gone, come] = [[...copy.childNodes], [...wanted.childNodes]];
  let following: ChildNode | undefined;
  while (gone.length && markupOf(gone[0]) === markupOf(come[0])) {
    gone.shift();
    come.shift();
  }
  while (gone.length && markupOf(gone.at(-1)) === markupOf(come.at(-1))) {
    following = gone.pop();
    come.pop();
  }
  const whole = replacement(copy, gone, come, gone[0] ?? following);
  if (whole || gone.length !== come.length) return whole;
  const edits = gone.map((old, i) => {
    if (markupOf(old) === markupOf(come[i])) return [];
    return isSameContainer(old, come[i]) ? editsFor(old, come[i]) : replacement(copy, [old], [come[i]], old);
  });
  return edits.every((edit) => edit !== undefined) ? edits.flat() : undefined;
}

/** Puts some prose before a node, or else last, and takes some away. */
function replacement(parent: Node, gone: ChildNode[], come: ChildNode[], following?: ChildNode): Edit[] | undefined {
  const [container, next] = [shown.get(parent), following && shown.get(following)];
  const hasPlace = container?.isConnected && (!next || container.isSameNode(next.parentNode));
  if (!hasPlace || ![...gone, ...come].every(isProse) || !gone.every(isUntouched)) return undefined;
  return [
    () => {
      for (const copy of come) {
        pair(parent.insertBefore(copy, following ?? null), container.insertBefore(document.importNode(copy, true), next ?? null));
      }
      for (const copy of gone) for (const node of [shown.get(copy), copy]) node?.remove();
    },
  ];
}

/** Removes this script's tag, and what follows it, which the parser hadn't reached when the copy was made. */
function endAtScript(root: Element): void {
  const script = root.querySelector("script[data-preview]");
  while (script?.nextSibling) script.nextSibling.remove();
  script?.remove();
}

/** Makes the page read as some HTML does, and reports whether it could. If not, it has changed nothing. */
export function patch(html: string): boolean {
  const wanted = new DOMParser().parseFromString(html, "text/html").documentElement;
  for (const root of [served, wanted]) endAtScript(root);
  const [[head, newHead], [body, newBody]] = ["head", "body"].map((tag) => [served.querySelector(tag), wanted.querySelector(tag)]);
  const edits = head?.isEqualNode(newHead) && body && newBody && isSameContainer(body, newBody) && editsFor(body, newBody);
  for (const edit of edits || []) edit();
  return !!edits;
}
