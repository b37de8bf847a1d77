import { whyUnkept } from '../storage.ts';
import { element, type Widget } from './dom.ts';

/** A line that says whether the browser keeps the item `key`, while `matters`. */
export function keptNote(key: string, matters: () => boolean): Widget {
  const note = element('span', 'kept');
  note.role = 'status';
  return {
    element: note,
    refresh() {
      const cause = whyUnkept(key);
      const kept = cause ? `${cause} Save it to a file.` : 'Kept in this browser';
      const text = matters() ? kept : '';
      if (text === note.textContent) return;
      note.textContent = text;
      note.classList.toggle('fault', cause !== undefined);
    },
  };
}
