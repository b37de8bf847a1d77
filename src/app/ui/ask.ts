import { button, element } from './dom.ts';

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The label of the answer that changes nothing, which Esc also gives. */
  readonly keep: string;
  readonly others: readonly string[];
}

/** Gives the label of the answer. */
export function ask({ title, text, keep, others }: Question): Promise<string> {
  const answers = [keep, ...others].map((label) =>
    button(label === keep ? 'plain primary' : 'plain', label, () => dialog.close(label)),
  );
  const dialog = element('dialog', 'question', element('h2', '', title), element('p', '', text));
  dialog.append(element('div', 'row', ...answers));
  dialog.ariaLabel = title;
  // The keys neither drive nor close a drawer meanwhile.
  dialog.addEventListener('keydown', (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue || keep);
    }),
  );
}
