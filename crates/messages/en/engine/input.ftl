## Why an input of the play protocol is refused.

input-not-json = That is not JSON: { $error }. Send one of { OR($forms) }.
input-unknown = That is not an input that this game takes. Send one of { OR($forms) }.
input-two = That is two inputs. Send one on each line.
input-say-takes = `say` takes text.
input-checkpoint-takes = `checkpoint` takes the name of one.
input-skip-takes = `skip` takes an outcome, as in { $example }.
input-count-takes = `{ $key }` takes a whole number, from 0.
