## The first page of a server of tables.

lobby-pitch = Set up a table, and send each friend the link to a seat. Everyone plays on their own device.
lobby-make-table = Make a table
lobby-your-tables = Your tables
lobby-show-more = Show { $count } more
lobby-new-table = A new table
# A table in the list: who plays, and against which mastermind.
lobby-players = { AND($names) }
lobby-players-against = { AND($names) } against { $mastermind }
# Stands for a name in that list. $position is 1 at the start of the line.
lobby-a-bot =
    { $position ->
        [1] A bot
       *[other] a bot
    }
# Marks a table in the list whose game is over.
lobby-finished =
    { $outcome ->
        [won] Finished: won
        [lost] Finished: lost
       *[draw] Finished: a draw
    }
lobby-unreachable = The server cannot be reached. Try again in a moment.

## At a table.

lobby-back = Lobby
lobby-connecting = Finding the table…
lobby-reconnecting = Reconnecting…
lobby-no-seat = This link leads to no seat
# The title of the browser's tab. $title is the game's.
lobby-your-move = ● Your move · { $title }
lobby-bot-plays-for-you = A bot is playing for you…
lobby-take-over = Take over
lobby-take-back = Take back your move
lobby-waiting-for-absent =
    { $count ->
        [one] Waiting for { AND($names) }, who is not here…
       *[other] Waiting for { AND($names) }, who are not here…
    }
lobby-others-playing =
    { $count ->
        [one] { AND($names) } is playing…
       *[other] { AND($names) } are choosing…
    }

## The offer to play again.

lobby-rematch-wanted =
    { $count ->
        [one] { AND($names) } wants to play again.
       *[other] { AND($names) } want to play again.
    }
lobby-rematch-waiting = Waiting for { AND($names) } to agree…
lobby-rematch-waiting-for-absent =
    { $count ->
        [one] Waiting for { AND($names) }, who is not here. Whoever made the table can give a seat to a bot, under Seats.
       *[other] Waiting for { AND($names) }, who are not here. Whoever made the table can give a seat to a bot, under Seats.
    }
lobby-rematch-dealing = Dealing…
# Takes back the player's agreement.
lobby-rematch-withdraw = Not yet

## The seats, and their links.

lobby-seats = Seats
lobby-your-name = Your name
lobby-seat-status =
    { $status ->
        [bot] bot
        [here] here
       *[away] not here
    }
lobby-invite = Invite
lobby-invite-to-seat = Invite to seat { $seat }
lobby-invite-to-watch = Invite to watch
lobby-bot = Bot
lobby-bot-in-seat = Bot in seat { $seat }
lobby-play = Play
lobby-watch = Watch
lobby-spectators = Spectators
lobby-seat-link = Whoever opens this link plays this seat, and sees its hand.
lobby-spectator-link = Whoever opens this link can watch, and sees nobody's hand.
# The command stands in backticks.
lobby-local-link = It works only on this computer. For other devices, run `talefold serve --host 0.0.0.0` and make a table at the address that it prints.
lobby-link-unknown = This browser does not have that seat's link.
lobby-new-link = Make a new link
lobby-new-link-warning = Lost, or in the wrong hands? A new link ends the old one.
lobby-link-renewed = This is the new link. The old one no longer works.
lobby-link = Link
lobby-link-as-code = The link as a QR code
lobby-share = Share
lobby-copy-link = Copy link
lobby-copied = Copied

## Past games. $verdict is a word such as "Victory".

lobby-past-games = Past games
lobby-fetching-games = Fetching them…
lobby-past-game = Game { $game } · { $time }
lobby-verdict = { $verdict }.
lobby-result-unknown = Result unknown
lobby-score = { $name } scores { $score }.
# $scores is a sentence for each player.
lobby-missed-result = Game { $game } is over, and another has been dealt. { $verdict }. { $scores }
lobby-log = Log
lobby-log-of-game = Log of game { $game }
lobby-fetching-log = Fetching it…
