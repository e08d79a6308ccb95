/** Strings become text nodes, so nothing that a user typed is ever read as markup. */
export type Child = Node | string | false | undefined;

type Attributes = Readonly<Record<string, string | number>>;

function fill<Made extends Element>(
  element: Made,
  attributes: Attributes,
  children: Child[],
): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function button(text: string, className: string, onClick: () => void): HTMLButtonElement {
  const made = h('button', { type: 'button', class: className }, text);
  made.addEventListener('click', onClick);
  return made;
}

/** Hands a share from 0 to 1 to the style sheet. */
export function withShare<Styled extends HTMLElement>(element: Styled, share: number): Styled {
  element.style.setProperty('--share', share.toFixed(3));
  return element;
}

export const percent = (share: number) => `${Math.round(100 * share)}%`;

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function meter(share: number, className = ''): HTMLElement {
  return withShare(h('span', { class: `meter ${className}` }, percent(share)), share);
}

/** Gives a function that shows a result unless a later one has been asked for meanwhile. */
export function latestOnly() {
  let latest = 0;
  return async <Result>(coming: Promise<Result>, show: (result: Result) => void) => {
    const mine = ++latest;
    const result = await coming;
    if (mine === latest) show(result);
  };
}
