// Teaches the controls in the first level, one at a time. Each lesson stays until the player has done what it says.

import { t } from "#messages/dungeon";
import { element } from "../../shell/dom";
import { distance, type FightSnapshot, type Position } from "./fight";
import type { FightEvent } from "./fightEvents";
import type { Device } from "./screenProps";

type Lesson = "move" | "attack" | "dodge" | "dash";

/** In pixels of the level. */
const FAR_ENOUGH = 70;
/** How many warnings must be seen before dodging is taken as learnt. */
const WARNINGS = 3;

function textOf(lesson: Lesson, device: Device): string {
  if (lesson === "dodge") return t("dungeon-lesson-dodge");
  const ids = { move: "dungeon-lesson-move", attack: "dungeon-lesson-attack", dash: "dungeon-lesson-dash" } as const;
  return t(ids[lesson], { device });
}

export class Lessons {
  readonly element = element("p", { class: "lesson", role: "status" });
  private readonly learnt = new Set<Lesson>();
  private start: Position | undefined;
  private warnings = 0;
  private shown = "";

  handle(event: FightEvent, fight: FightSnapshot): void {
    if (event.type === "wound" && event.figure !== fight.hero) this.learnt.add("attack");
    if (event.type === "dash") this.learnt.add("dash");
    if (event.type === "warning" && ++this.warnings > WARNINGS) this.learnt.add("dodge");
    if (event.type === "cleared")
      for (const lesson of ["move", "attack", "dodge", "dash"] as const) this.learnt.add(lesson);
  }

  show(fight: FightSnapshot, device: Device, isFirstLevel: boolean): void {
    this.start ??= fight.hero.sprite;
    if (distance(this.start, fight.hero.sprite) > FAR_ENOUGH) this.learnt.add("move");
    // A blow that is coming matters more than any other lesson.
    const due = [fight.warnings.length > 0 && "dodge", "move", "attack", fight.dash >= 0 && "dash"] as const;
    const lesson = isFirstLevel && due.find((lesson) => lesson && !this.learnt.has(lesson));
    const shown = lesson ? `${lesson} ${device}` : "";
    if (shown === this.shown) return;
    this.shown = shown;
    this.element.dataset.lesson = lesson || "";
    this.element.textContent = lesson ? textOf(lesson, device) : "";
  }
}
