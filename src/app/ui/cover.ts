// The cover of index.html, which shows progress until the page can be driven, and fatal errors.
// `<body data-state>` is `loading`, `ready` or `failed`, for style sheets and for automation.

/** Shows how far loading has got, from 0 to 1, and lets the browser paint it. */
export type Progress = (fraction: number, doing: string) => Promise<void>;

/** ms to wait for a paint. A hidden tab gets none, and should load all the same. */
const PAINT_PATIENCE = 30;

function say(text: string): void {
  document.querySelector('#cover-text')!.textContent = text;
}

export const showProgress: Progress = (fraction, doing) => {
  if (document.body.dataset.state === 'loading') {
    document.querySelector('progress')!.value = fraction;
    say(doing);
  }
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PAINT_PATIENCE);
  });
};

export function showReady(): void {
  if (document.body.dataset.state === 'loading') document.body.dataset.state = 'ready';
  performance.mark('ready');
}

/** The first failure stays, since later ones follow from it. */
export function showFailure(error: unknown): void {
  if (document.body.dataset.state === 'failed') return;
  document.body.dataset.state = 'failed';
  document.body.dataset.failure = error instanceof Error ? error.name : 'Error';
  say(error instanceof Error ? error.message : String(error));
}
