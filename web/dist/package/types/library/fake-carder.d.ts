import type { Display, ShownCard, ShownMeter } from "./types";
/** Stands in for `Carder` in a terminal, under Node. The arrow keys swipe, `s` shows the status, and Esc quits. */
export declare class FakeCarder implements Display {
    #private;
    addMeter(meter: ShownMeter): Promise<void>;
    setStatus(status: () => string): void;
    /** The levels are printed with each card instead. */
    drawMeters(): void;
    /** A terminal has no restart button. */
    setRestart(): void;
    dealCard(card: ShownCard): void;
}
