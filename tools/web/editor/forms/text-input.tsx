// A text field that shows what is being typed, even while that is not yet a good value.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Typing } from "../shell/typing.js";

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
  const visit = useRef(new Typing());
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  // Refused text gives way to a value that comes from elsewhere, such as an undo.
  useLayoutEffect(() => {
    if (document.activeElement !== field.current) {
      setTyping(undefined);
    }
  }, [value]);
  const leave = () => {
    if (patient && typing && typing.text !== value) {
      const problem = visit.current.offer(typing.text, accept);
      setTyping(problem === undefined ? undefined : { ...typing, problem });
    } else if (typing?.problem === undefined) {
      setTyping(undefined);
    }
    visit.current = new Typing();
  };
  const shared = {
    id,
    ref: field,
    placeholder,
    disabled,
    class: code ? "code" : undefined,
    spellcheck: rows !== undefined && !code,
    value: typing?.text ?? value,
    "aria-label": label,
    "aria-invalid": typing?.problem !== undefined,
    onBlur: leave,
    onInput: ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) =>
      setTyping({ text, problem: patient ? undefined : visit.current.offer(text, accept) }),
    onKeyDown: ({ key }: KeyboardEvent) => {
      if (key === "Escape") {
        setTyping(undefined);
      } else if (key === "Enter" && rows === undefined) {
        leave();
      }
    },
  };
  return (
    <>
      {rows === undefined ? <input autocomplete="off" {...shared} /> : <textarea rows={rows} {...shared} />}
      {typing?.problem !== undefined && (
        <small class="problem error">
          {typing.problem}
          {value !== "" && rows === undefined && ` It stays ${value}.`}
        </small>
      )}
    </>
  );
}
