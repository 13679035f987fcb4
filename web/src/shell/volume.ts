// Sets the volume of a sound. An iPhone keeps every element's own volume at 1, so there it goes through Web Audio.

let context: AudioContext | undefined;
const gains = new WeakMap<HTMLAudioElement, GainNode>();

export function setVolume(audio: HTMLAudioElement, volume: number): void {
  audio.volume = volume;
  audio.muted = volume === 0;
  // Web Audio plays only silence for a file from another site.
  const isOwn = audio.src.startsWith("data:") || audio.src.startsWith(`${origin}/`);
  if (!gains.has(audio) && audio.volume > volume && isOwn) {
    context ??= new AudioContext();
    const gain = context.createGain();
    context.createMediaElementSource(audio).connect(gain).connect(context.destination);
    gains.set(audio, gain);
  }
  const gain = gains.get(audio);
  if (!gain) return;
  gain.gain.value = volume;
  void context?.resume();
}
