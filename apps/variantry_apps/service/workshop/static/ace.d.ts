// The Ace editor, which a script of its own puts on the page.

declare const ace: {
  config: { set(name: string, value: unknown): void };
  // biome-ignore lint/suspicious/noExplicitAny: Ace's types come only with its package for Node.
  edit(element: HTMLElement, options: object): any;
  createEditSession(text: string, mode: string): { setOptions(options: object): void };
  Range: new (row: number, column: number, lastRow: number, lastColumn: number) => object;
};

interface Completion {
  value: string;
  caption?: string;
  snippet?: string;
  score?: number;
  meta: string;
  docText?: string;
}

interface TextBoxListeners {
  onedit(text: string): unknown;
  onmove(): void;
  /** What the word that is being completed is made of. */
  wordCharacter(): RegExp;
  suggest(text: string, offset: number): Completion[];
}
