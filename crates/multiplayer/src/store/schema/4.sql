-- Version 4: the host's seat. Also from here on, a step whose `option` is 4294967295 takes back the move before it.

-- Whether its token can give the other seats new links, and to bots.
ALTER TABLE seats ADD COLUMN is_host INTEGER NOT NULL DEFAULT 0;
