## Why the server of tables refuses a request. These are the ones that a player may meet.

hosting-no-table = There is no such table. See that the whole of the link was copied.
hosting-wrong-token = That token holds no seat here. See that the whole of it was copied, or ask the host for a new link.
hosting-bad-name = A name is one line, of at most { $most } characters.
hosting-seat-count = A table seats 1 to 5 players, not { $count }.
# $reason is a fault or a mistake in the set-up. It may end in a question, such as "Did you mean `Thor`?".
hosting-cannot-deal = The cards cannot be dealt: { $reason }
hosting-game-not-over = The game is not over yet.
hosting-game-over = The game is over.
hosting-seat-not-asked = That seat is not being asked anything.
hosting-cannot-undo = There is no move to take back. A move stands once it has shown a hidden card, or someone else has moved.
hosting-player-is-here = That seat's player is here, so only they can give it to a bot.
hosting-not-the-host = Only the host can give a seat a new link.
hosting-already-dealt = Everyone had agreed, and the next game has been dealt.
hosting-too-many-choices = A table takes { $most } choices. Make a new one.
hosting-spectator = A spectator makes no choices.
hosting-no-past-game = There is no such past game. This table has { $count }, from 1.
hosting-too-many-tables = This server keeps at most { $most } tables, and has no room for another. Ask its host.
hosting-too-many-connections = This server takes { $most } connections, and is full. Try again soon.
hosting-too-many-from-address = This server takes { $most } connections from one address. Close some tabs.
# $rate and $cost are numbers of requests.
hosting-too-fast = That is too fast. From one address this server takes at most { $rate } a second, and counts a new deal as { $cost }. Wait a moment, and try again.
hosting-stopping = The server is stopping. Try again when it is back.
hosting-cannot-write = The server cannot write to its database, so nothing was done. Try again soon.
hosting-cannot-read = The server's database cannot be read: { $reason }.
hosting-damaged-table = This table's record is damaged, so it cannot go on.
hosting-internal-error = The server failed to work that out.
hosting-no-random-numbers = The system gives no random numbers: { $reason }.
hosting-cannot-load = The game cannot be loaded: { $reason }
hosting-not-a-table = The game does not start at a table.
hosting-plays-parts = A card of this table has a `play`, and other parts are played at one screen. To host the table, take the `play` out.
hosting-cannot-make-page = The page cannot be made: { $reason }.
hosting-local-only = This server is only for this computer, at 127.0.0.1 or localhost. To open it to others, start it with `--host` or `--behind-proxy`.
hosting-wrong-host = This server does not answer under that name. Use its IP address, or start it with `--allow-origin` and the address that you opened.
hosting-wrong-origin = Pages of other sites may not use this route. To let one in, name it with `--allow-origin`.

## These are for a programmer who calls the API.

hosting-no-route = There is no such route. They are listed at /api/openapi.json.
hosting-wrong-method = This route takes only the methods in `Allow`.
hosting-no-file = The game has no such file.
hosting-last-write-failed = The last write to the database failed.
hosting-no-token = Send a seat's token as `Authorization: Bearer TOKEN`.
hosting-other-seat = That token holds seat { $seat }, and changes no other.
hosting-pace-too-slow = A pace is at most { $most } milliseconds.
hosting-bad-after = `after` takes a version, as in `?after=12`.
hosting-bad-choice = Send {"{"}"version":N,"choose":N{"}"}, {"{"}"version":N,"undo":true{"}"} or {"{"}"version":N,"restart":true{"}"}.
hosting-no-such-option = Option { $index } is not on offer. The options here are 0 to { $last }.
hosting-stale = That answers version { $seen }, and the table is at { $version }.
hosting-body-too-slow = The body did not come within { $seconds } seconds.
hosting-body-too-large = A request's body is at most { $most } bytes.
hosting-not-json = Send the body with `Content-Type: application/json`.
hosting-bad-json = That JSON cannot be used: { $reason }.
hosting-bad-json-at = That JSON cannot be used, at `{ $path }`: { $reason }.
hosting-not-a-websocket = This route takes a WebSocket. A proxy must pass on `Upgrade` and `Connection`.
hosting-no-handshake = First send {"{"}"token":"…"{"}"}, or {"{}"} to watch.
hosting-bad-message = A message is text, of at most { $most } bytes.

## These are of the open table's routes.

hosting-only-game-one = These routes serve only game 1.
hosting-no-such-seat = The seats are 0 to { $last }.
hosting-bad-poll = `version` and `player` take whole numbers.
hosting-no-such-pile = There is no pile called { $pile }. They are the keys of `cards`.
hosting-no-such-card = There is no such card.
hosting-player-not-asked = That player is not being asked anything.
hosting-not-pending = That is not on offer. What is, is listed in `pending`.
