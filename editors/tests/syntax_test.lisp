; SYNTAX TEST "Packages/Talefold/Talefold Cards.sublime-syntax"

; Comments

noop ;; A note, with "a quote and (a bracket
; <- support.function - comment
;^^^ support.function - comment
;    ^^ punctuation.definition.comment
;       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ comment.line - string - meta.parens - invalid

; Values

[7 -2 true false]
; <- meta.brackets punctuation.section.brackets.begin
;^ constant.numeric
;  ^^ constant.numeric
;     ^^^^ constant.language.boolean
;          ^^^^^ constant.language.boolean
;               ^ meta.brackets punctuation.section.brackets.end
[2nd top-3 1.5 +4 True false-start мёд 蜂蜜 शहद]
;^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ - constant - support - invalid
;    ^^^^^ variable.other
;                                         ^^^ variable.other

; Text

"A \"hive\";\n 🐝 (draw 1) \\" id
; <- punctuation.definition.string.begin
;  ^^ string.quoted.double constant.character.escape
;          ^ string - comment
;           ^^ constant.character.escape
;              ^^^^^^^^^^ string - support - meta.parens
;                         ^^ constant.character.escape
;                           ^ punctuation.definition.string.end
;                             ^^ support.function - string
"No \t tabs"
;   ^^ invalid.illegal.escape
;      ^^^^ string - invalid
"Text may run
over lines" id
; <- string
;^^^^^^^^^^ string
;           ^^ - string

; Definitions

(def hives 3)
; <- meta.parens punctuation.section.parens.begin
;^^^ storage.type
;    ^^^^^ entity.name.constant
;          ^ constant.numeric
;           ^ meta.parens punctuation.section.parens.end
(defn twice-over [n length] [n (* n 2)]) after
;^^^^ storage.type.function
;     ^^^^^^^^^^ entity.name.function
;                 ^^^^^^^^ meta.brackets - support
;                   ^^^^^^ variable.parameter
;                           ^^^^^^^^^^^ - variable.parameter
;                               ^ support.function.operator
;                                        ^^^^^ - meta.parens
(defn draw ; A built-in's name can be used again.
;     ^^^^ entity.name.function - support
;            ^^^^^^^^^^^^ comment
  [count]
;  ^^^^^ variable.parameter
  [count])
;  ^^^^^ variable.other
(fn [card] (ko card)) (fn []) (fn) after
;^^ storage.type.function
;    ^^^^ variable.parameter
;              ^^^^ variable.other
;                                  ^^^^^ - meta.parens
(let [a 2] (if (>= a 1) (list a) []))
;^^^ storage.type
;           ^^ keyword.control
;               ^^ support.function.operator
;                        ^^^^ keyword.other
(define if-so letter fn def)
;^^^^^^ variable.function - storage
;       ^^^^^^^^^^^^^^^^^^^ - keyword - storage - entity

; Calls and built-ins

(hero-set "Bakers" "Village")
;^^^^^^^^ support.function
(. (add-attack-plus 1) (backed-by "Trade" 2))
;^ keyword.other
;   ^^^^^^^^^^^^^^^ support.function - variable
;                       ^^^^^^^^^ variable.function - support
(draw-two my-draw draw.x Draw) (- 1 -1) (7)
;^^^^^^^^^^^^^^^^^^^^^^^^^^^^ - support
;                              ^^ - variable
;                                   ^^ constant.numeric
;                                        ^ constant.numeric
(map is-wound [current-card])
;^^^ support.function
;    ^^^^^^^^ support.function
;              ^^^^^^^^^^^^ support.function

; Waiting for play

(add-play-effect @(draw 2) @twists-played (board-fn noop))
;                ^ keyword.control.board
;                  ^^^^ meta.parens meta.parens support.function
;                          ^ keyword.control.board
;                           ^^^^^^^^^^^^^ support.function
;                                          ^^^^^^^^ keyword.control

; Slips

[1, 2] “curly” 'single #hash
; ^ invalid.illegal.character
;      ^ invalid.illegal.character
;              ^ invalid.illegal.character
;               ^^^^^^ - string
;                      ^ invalid.illegal.character
(id ]) ) after
;   ^ invalid.illegal.stray-bracket
;      ^ invalid.illegal.stray-bracket
;        ^^^^^ - meta.parens - invalid
