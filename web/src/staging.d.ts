/**
 * False in the smaller build of the player, which is for games with no staging: no cover, credits, theme, speaker,
 * background, sound effect, pause, award, checkpoint, status page or bar. `build.js` fills it in.
 */
declare const HAS_STAGING: boolean;
