/** Labelled inputs, and tabs. */

import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

interface Labelled<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Field({ label, children }: { label: string; children: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

/** Each choice is a value, or a value and its label. */
export type Choices<T> = readonly (T | readonly [T, string])[];

function pairs<T extends string | number>(choices: Choices<T>): (readonly [T, string])[] {
  return choices.map((choice) => (typeof choice === "object" ? choice : [choice, String(choice)]));
}

export function Select<T extends string | number>(props: Labelled<T> & { choices: Choices<T> }) {
  const choices = pairs(props.choices);
  const choose = (index: number) => {
    const chosen = choices[index];
    if (chosen) props.onChange(chosen[0]);
  };
  return (
    <Field label={props.label}>
      {(id) => (
        <select id={id} value={props.value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {choices.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface TypedProps {
  value: string;
  onChange: (value: string) => void;
  id?: string;
  "aria-label"?: string;
  class?: string;
  placeholder?: string;
  inputMode?: "numeric" | "decimal";
}

/** An input whose text counts once it is entered or left. Until then, no answer that arrives overwrites it. */
export function TypedInput({ value, onChange, ...attributes }: TypedProps) {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      {...attributes}
      type="text"
      spellcheck={false}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onBlur={() => setDraft(undefined)}
      onChange={(event) => {
        setDraft(undefined);
        onChange(event.currentTarget.value.trim());
      }}
    />
  );
}

export function TextField({ label, ...input }: Labelled<string> & { placeholder?: string }) {
  return <Field label={label}>{(id) => <TypedInput id={id} {...input} />}</Field>;
}

/** A whole number. The browser says what is wrong with any other text, which does not count. */
export function WholeField({
  label,
  value,
  onChange,
  min = 0,
  max,
}: Labelled<number> & { min?: number; max?: number }) {
  const [draft, setDraft] = useState<string>();
  useEffect(() => setDraft(undefined), [value]);
  const enter = (input: HTMLInputElement) => {
    if (!input.reportValidity()) return;
    setDraft(undefined);
    onChange(input.valueAsNumber);
  };
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="number"
          required
          min={min}
          max={max ?? Number.MAX_SAFE_INTEGER}
          value={draft ?? value}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => enter(event.currentTarget)}
          onBlur={() => setDraft(undefined)}
        />
      )}
    </Field>
  );
}

/** A row of buttons, one of which is pressed. */
export function Tabs<T extends string | number>({
  label,
  value,
  onChange,
  choices,
}: Labelled<T> & { choices: Choices<T> }) {
  return (
    <div class="tabs" role="group" aria-label={label}>
      {pairs(choices).map(([choice, text]) => (
        <button key={choice} aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Seeds are short enough to type. */
export function freshSeed(): number {
  return Math.floor(Math.random() * 1e9);
}
