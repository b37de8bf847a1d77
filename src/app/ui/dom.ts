/** Part of the page. `refresh` brings it into line with the game, and is cheap. */
export interface Widget {
  readonly element: HTMLElement;
  refresh(): void;
}

/** Makes an element. Strings among the children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, label: string, action: () => void): HTMLButtonElement {
  const made = element('button', className, label);
  made.type = 'button';
  made.addEventListener('click', action);
  // A clicked button does not take the focus, or the handbrake's Space would press it again.
  made.addEventListener('mousedown', (event) => event.preventDefault());
  return made;
}
