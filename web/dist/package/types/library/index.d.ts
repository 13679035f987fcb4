export type { Frame, GameEvent, Input, Prompt, Swipe, Swiper as FrameSwiper } from "../protocol";
export { Carder, type CarderOptions } from "./carder";
export { Dealer } from "./dealer";
export { FakeCarder } from "./fake-carder";
export { type GameFiles, type MountOptions, mount, type PlayOptions, type Playthrough, play } from "./games";
export type * from "./types";
