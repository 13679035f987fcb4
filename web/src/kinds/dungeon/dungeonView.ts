// A dungeon in the page. It runs the game loop, with a fixed timestep, and decides whether the fight or a screen has
// the player's inputs.

import { createElement, render } from "preact";
import type { KindSession, View, ViewContext } from "../../plugin";
import { element, openDialog } from "../../shell/dom";
import type { InputGuard } from "../../shell/guard";
import { isKeyTaken, shortcutOf } from "../../shell/keyboard";
import { focusOn } from "../../shell/scrolling";
import type { Snapshot } from "../../snapshot";
import { Renderer } from "./draw/renderer";
import { type FightSnapshot, TICK_MS, unpack } from "./fight";
import { eventsBetween } from "./fightEvents";
import { Hud } from "./hud";
import { Controls, directionOf } from "./input/controls";
import { moveFocus } from "./input/focus";
import { Lessons } from "./lessons";
import { type Arena, arenaOf, type Difficulty } from "./protocol";
import { Screens } from "./Screens";
import type { Device, Mode } from "./screenProps";
import { Sounds } from "./sounds";

/** After a stall, no more than this is caught up. */
const LONGEST_FRAME_MS = 250;
/** Hit-stop comes no oftener than this, so that a crowd does not make the game stutter. */
const HIT_STOP_GAP_MS = 200;

export class DungeonView implements View<Arena> {
  private readonly session: KindSession;
  private readonly guard: InputGuard;
  private readonly canvas = element("canvas", { class: "field", role: "img", tabindex: "-1", "data-guard": "repeat" });
  private readonly screens = element("div");
  private readonly root: HTMLElement;
  private readonly renderer = new Renderer(this.canvas);
  private readonly controls = new Controls(this.canvas);
  private readonly hud = new Hud(
    () => this.pause(),
    (name, isDown) => this.controls.set(name, isDown),
  );
  private readonly lessons = new Lessons();
  private readonly sounds: Sounds;
  private readonly removal = new AbortController();
  private snapshot: Snapshot | undefined;
  private arena: Arena | undefined;
  private fight: FightSnapshot | undefined;
  private mode: Mode = "title";
  private device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  /** What the player has picked. It goes to the game with each tick, until the game has it. */
  private difficulty: Difficulty | undefined;
  private skipsTitle = false;
  /** When the last frame was, and the milliseconds since that have not yet made a tick. */
  private lastFrameAt = performance.now();
  private leftoverMs = 0;
  private frozenUntil = 0;

  constructor({ host, session, musicPlayer, guard }: ViewContext) {
    [this.session, this.guard] = [session, guard];
    this.sounds = new Sounds(musicPlayer);
    this.root = element(
      "div",
      { class: "dungeon" },
      this.canvas,
      this.hud.element,
      this.lessons.element,
      this.controls.stick.element,
      this.screens,
    );
    host.replaceChildren(this.root);
    this.listen();
    requestAnimationFrame(this.animate);
  }

  show(snapshot: Snapshot, arena: Arena): void {
    const [before, levelBefore, { cause, game, frame }] = [this.snapshot, this.arena?.level, snapshot];
    if (before === snapshot) return;
    [this.snapshot, this.arena] = [snapshot, arena];
    if (cause === "loaded") this.difficulty = undefined;
    const isSameFight = cause === "answered" && levelBefore === arena.level && before?.frame.part === frame.part;
    if (arena.stage !== "ready" && arena.stage !== "fighting") this.setMode(arena.stage);
    else if (arena.stage === "fighting" && isSameFight && ["running", "paused"].includes(this.mode))
      this.setMode(this.mode);
    else {
      this.fight = unpack(this.session.viewNumbers());
      this.canvas.ariaLabel = arena.name;
      this.renderer.enter(game, arena);
      this.hud.enter(arena);
      if (this.fight) this.hud.show(this.fight);
      const staysPlaying =
        this.skipsTitle || this.session.screen.hasBegun || (cause === "edited" && this.mode !== "title");
      if (arena.stage === "fighting")
        this.setMode(cause === "edited" && this.mode === "running" ? "running" : "paused");
      else this.setMode(snapshot.turn === 0 && !snapshot.isEntering && !staysPlaying ? "title" : "waiting");
    }
    this.skipsTitle = false;
  }

  /** In the thick of a fight, Back is more likely a slip than meant, so it only pauses. */
  takeBack(): boolean {
    return this.pause();
  }

  /** Says whether there was a fight to pause. */
  private pause(): boolean {
    if (this.mode !== "running") return false;
    this.setMode("paused");
    this.session.flushTicks();
    return true;
  }

  remove(): void {
    this.removal.abort();
    render(null, this.screens);
    this.root.remove();
  }

  private get isInPlay(): boolean {
    return this.mode === "running" || this.mode === "waiting";
  }

  private setMode(mode: Mode): void {
    const wasInPlay = this.isInPlay;
    this.mode = mode;
    if (mode === "waiting" && !this.session.screen.hasBegun) this.session.updateScreen({ hasBegun: true });
    if (mode !== "running") this.controls.release();
    this.drawScreens();
    if (this.isInPlay && !wasInPlay) focusOn(this.canvas);
  }

  private drawScreens(): void {
    const { snapshot, arena, mode, device, session, fight } = this;
    Object.assign(this.root.dataset, { mode, device });
    this.hud.element.inert = !this.isInPlay;
    if (!snapshot || !arena) return;
    const play = () => this.setMode(mode === "title" ? "waiting" : "running");
    const skipTitle = () => {
      this.skipsTitle = true;
    };
    const props = {
      snapshot,
      arena,
      session,
      mode,
      device,
      hasDash: (fight?.dash ?? -1) >= 0,
      difficulty: this.difficulty ?? arena.difficulty,
      setDifficulty: (difficulty: Difficulty) => {
        this.difficulty = difficulty;
        this.drawScreens();
      },
      play,
      skipTitle,
    };
    render(createElement(Screens, props), this.screens);
  }

  private setDevice(device: Device): void {
    this.sounds.unlock();
    if (device === this.device) return;
    this.device = device;
    // Not at once, or a screen would stop listening for the very key that has just come.
    setTimeout(() => this.removal.signal.aborted || this.drawScreens());
  }

  private togglePause(): void {
    if (this.mode === "paused") this.setMode("running");
    else this.pause();
  }

  private listen(): void {
    const options = { signal: this.removal.signal };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("keyup", (event) => this.controls.set(event.code, false), options);
    for (const type of ["blur", "pagehide"]) addEventListener(type, () => this.pause(), options);
    document.addEventListener("visibilitychange", () => this.pause(), options);
    for (const type of ["pointerdown", "pointerup"] as const)
      this.root.addEventListener(type, (event) => this.setDevice(event.pointerType === "touch" ? "touch" : "mouse"));
    this.root.addEventListener("contextmenu", (event) => this.isInPlay && event.preventDefault());
    const sizes = new ResizeObserver(() => this.renderer.resize(this.root.clientWidth, this.root.clientHeight));
    sizes.observe(this.root);
  }

  private press(event: KeyboardEvent): void {
    if (isKeyTaken(event)) return;
    this.setDevice("mouse");
    const direction = directionOf(event.code);
    if (event.key === "Escape" || shortcutOf(event) === "p") {
      if (!event.repeat) this.togglePause();
    } else if (this.isInPlay) {
      // The key that dismissed a screen, or that would press one of the bar's buttons, is not for the hero.
      const isForButton =
        this.mode === "waiting" && event.code === "Space" && document.activeElement?.matches("button");
      if (isForButton || (event.repeat && this.mode === "waiting") || !this.controls.set(event.code, true)) return;
      event.preventDefault();
    } else if (direction && !event.repeat) moveFocus(this.screens, direction[0] + direction[1]);
  }

  private readonly animate = (now: number): void => {
    if (this.removal.signal.aborted) return;
    requestAnimationFrame(this.animate);
    const passed = Math.min(Math.max(now - this.lastFrameAt, 0), LONGEST_FRAME_MS);
    this.lastFrameAt = now;
    const dialog = openDialog();
    if (dialog) this.pause();
    for (const press of this.controls.pad.poll()) {
      this.setDevice("pad");
      // The button that confirms also attacks, as Space does.
      if (!this.guard.keys.admits(press === "confirm" ? " " : press, document.activeElement, now)) continue;
      if (press === "pause" && !dialog) this.togglePause();
      else if (this.isInPlay && !dialog) continue;
      else if (press === "confirm") (dialog ?? this.screens).querySelector<HTMLElement>(":focus")?.click();
      else moveFocus(dialog ?? this.screens, press === "next" ? 1 : -1);
    }
    if (this.mode === "waiting" && !dialog && this.controls.hasInput) this.setMode("running");
    const isRunning = this.mode === "running";
    if (isRunning && now >= this.frozenUntil) this.advance(passed, now);
    if (this.fight && (isRunning || this.renderer.isStale))
      this.renderer.draw(this.fight, TICK_MS - this.leftoverMs, passed);
  };

  /** Sends whole ticks only, so the run is the same at any frame rate. */
  private advance(passed: number, now: number): void {
    const [before, due] = [this.fight, Math.floor((this.leftoverMs + passed) / TICK_MS) * TICK_MS];
    this.leftoverMs += passed - due;
    if (!before || due === 0) return;
    const isFreshClick = this.controls.isClicking;
    const tick = this.controls.tick(due, before, this.renderer.camera);
    const { level, difficulty } = arenaOf(this.session.snapshot) ?? {};
    if (this.difficulty && this.difficulty !== difficulty) tick.difficulty = this.difficulty;
    this.session.tick({ tick });
    if (tick.difficulty) this.session.flushTicks();
    // The fight ends by itself, so its taps would land on whatever comes next.
    if (arenaOf(this.session.snapshot)?.stage !== "fighting") this.guard.taps.guardWholeWindow();
    const fight = unpack(this.session.viewNumbers());
    // The fight is over, and its last picture stays behind the screen that follows.
    if (!fight || fight.time < before.time || arenaOf(this.session.snapshot)?.level !== level) return;
    this.fight = fight;
    if (tick.click && isFreshClick && fight.target < 0)
      this.renderer.effects.mark({ x: tick.click[0], y: tick.click[1] }, fight.time);
    for (const event of eventsBetween(before, fight)) {
      this.renderer.handle(event, fight);
      this.sounds.handle(event, fight);
      this.hud.handle(event);
      this.lessons.handle(event, fight);
      const stops = event.type === "wound" && !this.renderer.reducesMotion && now > this.frozenUntil + HIT_STOP_GAP_MS;
      if (stops) this.frozenUntil = now + (this.arena?.hitStop ?? 0);
    }
    this.hud.show(fight);
    this.lessons.show(fight, this.device, level === 1);
  }
}
