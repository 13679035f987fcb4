// Both are false in the smaller build of the player, which is for exports of plain stories. `build.js` fills them in.

/** A cover, credits, themes, speakers, backgrounds, sound effects, pauses, awards, checkpoints, a status page and bars. */
declare const HAS_STAGING: boolean;

/** What only `talefold play` needs: diagnostics, recording and the list of examples. */
declare const HAS_TOOLS: boolean;
