// Loops the game's music, and plays its sounds. Browsers allow sound only once the player has done something, so the
// music waits for that.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Preferences } from "./preferences";
import { setVolume } from "./volume";

export const SOUND_FILE = /\.(mp3|wav|aac|og[ga]|opus|m4a|flac)$/i;

const FADE_MS = 900;
const FADE_STEPS = 18;

export class MusicPlayer {
  track: HTMLAudioElement | undefined;
  /** An adventure's own slider. The player's setting scales it. */
  volume = 1;
  /** The player's settings, from 0 to 1. */
  musicVolume = 1;
  soundVolume = 1;
  isPaused = false;
  isMuted = false;
  /** Is called when the track, its volume or its pausing changes. */
  changed: (() => void) | undefined;
  private address: string | undefined;
  private isAllowed = false;
  private readonly sounds = new Set<HTMLAudioElement>();

  constructor() {
    const allow = () => {
      this.isAllowed = true;
      this.applyToTrack();
    };
    addEventListener("click", allow, true);
    addEventListener("keydown", allow, true);
    document.addEventListener("visibilitychange", () => this.applyToTrack());
  }

  set(address: string | undefined, { muted, musicVolume, soundVolume }: Preferences): void {
    [this.isMuted, this.musicVolume, this.soundVolume] = [muted, musicVolume / 100, soundVolume / 100];
    for (const sound of this.sounds) setVolume(sound, muted ? 0 : this.soundVolume);
    if (address !== this.address) {
      this.address = address;
      if (this.track) fadeOut(this.track, this.volume * this.musicVolume);
      this.track = address ? document.body.appendChild(Object.assign(new Audio(address), { loop: true })) : undefined;
    }
    this.applyToTrack();
  }

  /** A sound that the browser refuses is dropped, since later it would belong to another line. */
  playSound(address: string): void {
    if (this.isMuted || document.hidden) return;
    const sound = new Audio(address);
    const forget = () => this.sounds.delete(sound);
    this.sounds.add(sound);
    sound.onended = forget;
    setVolume(sound, this.soundVolume);
    sound.play().catch(forget);
  }

  /** For when play has gone to another moment. */
  stopSounds(): void {
    for (const sound of this.sounds) sound.pause();
    this.sounds.clear();
  }

  adjust(change: { volume?: number; isPaused?: boolean }): void {
    Object.assign(this, change);
    this.applyToTrack();
  }

  private applyToTrack(): void {
    if (this.track) setVolume(this.track, this.volume * this.musicVolume);
    this.changed?.();
    if (this.isMuted || this.isPaused || !this.isAllowed || document.hidden) this.track?.pause();
    // A refusal is tried again at the next input.
    else if (this.track?.paused) this.track.play().catch(() => {});
  }
}

function fadeOut(track: HTMLAudioElement, volume: number): void {
  let stepsLeft = FADE_STEPS;
  const timer = setInterval(() => {
    stepsLeft -= 1;
    track.volume = (volume * stepsLeft) / FADE_STEPS;
    // iOS keeps the volume at 1, and two tunes at full strength are worse than a cut.
    if (stepsLeft > 0 && !track.paused && track.volume < 1) return;
    clearInterval(timer);
    track.pause();
    track.remove();
  }, FADE_MS / FADE_STEPS);
}

export function useMusic(address: string | undefined, preferences: Preferences): MusicPlayer {
  const [musicPlayer] = useState(() => new MusicPlayer());
  useLayoutEffect(() => musicPlayer.set(address, preferences), [musicPlayer, address, preferences]);
  return musicPlayer;
}
