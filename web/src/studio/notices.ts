// What the studio tells the writer, at the foot of the page.

const NOTICE_TIME = 9000;
const MOST_SHOWN = 3;

export interface Notice {
  words: string;
  action?: [label: string, run: () => unknown];
  /** It stays until it is dismissed. */
  isLasting?: boolean;
}

export class Notices {
  shown: Notice[] = [];

  constructor(private readonly redraw: () => void) {}

  tell(notice: Notice): void {
    this.shown = [...this.shown.filter((own) => own.isLasting), notice].slice(-MOST_SHOWN);
    if (!notice.isLasting) setTimeout(() => this.dismiss(notice), NOTICE_TIME);
    this.redraw();
  }

  dismiss(notice: Notice): void {
    this.shown = this.shown.filter((own) => own !== notice);
    this.redraw();
  }
}
