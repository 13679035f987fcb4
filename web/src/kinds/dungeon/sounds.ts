// Sound effects, made from numbers by ZzFX.

import type { ZZFX } from "zzfx";
import type { MusicPlayer } from "../../shell/music";
import { distance, type FightSnapshot } from "./fight";
import type { FightEvent } from "./fightEvents";

/** Volume, frequency, attack, sustain, release, shape; then its curve, slide, and the rest of ZzFX's parameters. */
const SOUND_PARAMETERS = {
  swing: [0.5, 260, 0.02, 0.01, 0.07, 4, 1, -12, 0, 0, 0, 0, 3, 0, 0, 0, 0.5, 0, 0, -1400],
  hit: [1.3, 190, 0, 0.02, 0.09, 1, 1.6, -14, 0, 0, 0, 0, 0.9],
  hurt: [1.5, 620, 0.02, 0.08, 0.2, 2, 1.4, 6, -70, 0, 0, 0, 0.1, 0, 0, 0, 0.8, 0, 0, -1600],
  kill: [1, 480, 0.01, 0.04, 0.16, 1, 1.2, -22, 0, 0, 0, 0, 0.25],
  warning: [0.25, 880, 0.01, 0.01, 0.05, 1, 1, 8],
  shot: [0.5, 420, 0.01, 0.02, 0.08, 0, 1.5, -16],
  thud: [0.7, 95, 0, 0.02, 0.12, 0, 1, -3, 0, 0, 0, 0, 0.8],
  dash: [0.6, 150, 0.04, 0.03, 0.1, 4, 1, 14, 0, 0, 0, 0, 4, 0, 0, 0, 0.6, 0, 0, -2200],
  pickup: [0.9, 784, 0.01, 0.08, 0.2, 0, 1.3, 0, 0, 392, 0.06],
  cleared: [0.9, 392, 0.02, 0.3, 0.4, 1, 1, 0, 0, 131, 0.09, 0.1, 0, 0, 0, 0.08],
  lost: [1, 330, 0.03, 0.5, 0.6, 1, 1, -0.3, 0, -55, 0.2, 0.22, 0, 0, 0, 0.1],
};
type Sound = keyof typeof SOUND_PARAMETERS;

/** A crowd's blows make one sound, not a roar. */
const SHORTEST_GAP_MS = 60;
const AUDIBLE_DISTANCE = 600;

export class Sounds {
  private player: typeof ZZFX | undefined;
  private readonly samples = new Map<Sound, number[]>();
  private readonly played = new Map<Sound, number>();

  constructor(private readonly musicPlayer: MusicPlayer) {}

  /** Call at each input. Browsers allow no sound before one, and ZzFX asks for it as soon as it is loaded. */
  unlock(): void {
    if (this.player?.audioContext.state === "running") return;
    import("zzfx")
      .then(({ ZZFX }) => {
        this.player = ZZFX;
        return ZZFX.audioContext.resume();
      })
      // The game is whole without.
      .catch(() => {});
  }

  handle(event: FightEvent, { hero }: FightSnapshot): void {
    const isHero = "figure" in event && event.figure === hero;
    const nearness = "figure" in event ? 1 - distance(event.figure.sprite, hero.sprite) / AUDIBLE_DISTANCE : 1;
    if (event.type === "heal" || nearness <= 0) return;
    if (event.type === "wound") this.play(isHero ? "hurt" : "hit", nearness);
    else if (event.type === "death") this.play(isHero ? "lost" : "kill", nearness);
    else if (event.type === "blow")
      this.play(event.figure.style === "shoot" ? "shot" : isHero ? "swing" : "thud", nearness);
    else this.play(event.type, nearness);
  }

  private play(sound: Sound, volume: number): void {
    const now = performance.now();
    if (this.player?.audioContext.state !== "running" || this.musicPlayer.isMuted) return;
    if (now - (this.played.get(sound) ?? 0) < SHORTEST_GAP_MS) return;
    const [loudness = 1, ...rest] = SOUND_PARAMETERS[sound];
    const samples = this.samples.get(sound) ?? this.player.buildSamples(loudness, 0, ...rest);
    this.samples.set(sound, samples);
    this.played.set(sound, now);
    this.player.playSamples([samples], volume * 2 * this.musicPlayer.soundVolume, 0.94 + Math.random() * 0.12);
  }
}
