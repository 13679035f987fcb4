## The story view.

story-so-far = The story so far
story-earlier = Show earlier text
story-options = Your options
# For a screen reader. The words of each link follow.
story-links-only = To go on, choose a link in the text:
story-links-too = Choose one of the options below, or a link in the text:
# Leads from the story's words into a part of another kind.
story-continue = Continue
story-score = Your score is { $score }.
story-picture-broken = The picture `{ $path }` cannot be shown.
story-picture-missing = The picture `{ $path }` is missing.

## A question that the player answers by typing.

story-ask-submit = Answer
# For a screen reader, if the question has no words.
story-ask-box = Your answer
# `default` stands for the answer that is kept.
story-ask-default = Leave it empty to keep “`default`”.
story-ask-sign = Plus or minus

## Links from the showcase to the other examples.

story-to-examples = Or try one of the other examples
story-examples = Or try one kind by itself
