// A row of boxes that adds something to a list.

import { useState } from "preact/hooks";
import { Stroke } from "../../shell/Icon";
import { Quoted } from "../../shell/Quoted";
import { ICONS } from "./icons";
import { useUnsavedTyping } from "./unsavedTyping";

interface Props {
  place: string;
  /** Each box's label, and the id of its list of suggestions. */
  boxes: { label: string; list?: string }[];
  action: string;
  /** Gives the reason, if it is refused. */
  add(values: string[]): string | undefined;
}

export function AddForm({ place, boxes, action, add }: Props) {
  const [values = boxes.map(() => ""), setValues] = useUnsavedTyping<string[]>(place);
  const [refusal, setRefusal] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    const refused = add(values);
    setRefusal(refused);
    if (!refused) setValues(undefined);
  };
  return (
    <form class="add-form" onSubmit={submit}>
      {boxes.map(({ label, list }, index) => (
        <input
          key={label}
          required
          dir="auto"
          autocapitalize="off"
          aria-label={label}
          placeholder={label}
          list={list}
          value={values[index]}
          onInput={(event) => setValues(values.with(index, event.currentTarget.value))}
        />
      ))}
      <button type="submit" class="tool" aria-label={action}>
        <Stroke path={ICONS.plus} />
      </button>
      {refusal && (
        <p class="error-note" role="alert">
          <Quoted text={refusal} />
        </p>
      )}
    </form>
  );
}
