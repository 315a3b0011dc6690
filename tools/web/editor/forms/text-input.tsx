// A text field that shows what is being typed, even while that is not yet a good value.

import { useState } from "preact/hooks";

interface TextInputProps {
  value: string;
  label: string;
  /** Takes the text, or tells what is wrong with it. */
  accept: (text: string) => string | undefined;
  /** Offers the text when the field is left, and not at each key. */
  patient?: boolean;
  rows?: number;
  id?: string;
  placeholder?: string;
  disabled?: boolean;
  code?: boolean;
}

export function TextInput({ value, label, accept, patient, rows, id, placeholder, disabled, code }: TextInputProps) {
  const [typing, setTyping] = useState<{ text: string; problem: string | undefined }>();
  const finish = () => {
    const problem = patient && typing && typing.text !== value ? accept(typing.text) : typing?.problem;
    setTyping(typing && problem !== undefined ? { ...typing, problem } : undefined);
  };
  const shared = {
    id,
    placeholder,
    disabled,
    class: code ? "code" : undefined,
    spellcheck: rows !== undefined && !code,
    value: typing?.text ?? value,
    "aria-label": label,
    "aria-invalid": typing?.problem !== undefined,
    onBlur: finish,
    onInput: ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) =>
      setTyping({ text, problem: patient ? undefined : accept(text) }),
    onKeyDown: ({ key }: KeyboardEvent) => {
      if (key === "Escape") {
        setTyping(undefined);
      } else if (key === "Enter" && rows === undefined) {
        finish();
      }
    },
  };
  return (
    <>
      {rows === undefined ? <input autocomplete="off" {...shared} /> : <textarea rows={rows} {...shared} />}
      {typing?.problem !== undefined && <small class="problem error">{typing.problem}</small>}
    </>
  );
}
